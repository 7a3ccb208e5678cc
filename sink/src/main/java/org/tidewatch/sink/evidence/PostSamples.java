package org.tidewatch.sink.evidence;

import java.util.List;
import org.tidewatch.core.explain.SampledPost;
import org.tidewatch.core.explain.SampledReposts;
import org.tidewatch.sink.evidence.EvidenceSamples.Selection;

/** Where an explanation takes its posts from. */
public interface PostSamples {
    /** All of the posts if they are few, or else a random sample, of about {@code least} or more where that is cheap. */
    List<SampledPost> posts(Selection selection, int least);

    /** The texts of the selection that were reposted most in its span. */
    List<SampledReposts> reposts(Selection selection, int least);
}
