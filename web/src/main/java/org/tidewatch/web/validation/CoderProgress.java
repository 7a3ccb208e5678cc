package org.tidewatch.web.validation;

import static org.tidewatch.web.validation.SampleSummary.count;

import java.util.List;
import org.tidewatch.sink.evidence.SamplePost;

/** How far one coder is. */
record CoderProgress(String coder, long labelled, long skipped, long left) {
    static CoderProgress of(String coder, List<SamplePost> posts) {
        return new CoderProgress(
                coder,
                count(posts, post -> post.labels().containsKey(coder)),
                count(posts, post -> post.skippers().contains(coder)),
                count(posts, post -> LabelEndpoints.awaits(post, coder)));
    }

    CoderProgress as(String name) {
        return new CoderProgress(name, labelled, skipped, left);
    }
}
