package org.tidewatch.web.validation;

import static org.tidewatch.web.validation.Summary.count;

import java.util.List;
import org.tidewatch.sink.evidence.SamplePost;

/** How far one coder is. */
record Progress(String coder, long labelled, long skipped, long left) {
    static Progress of(String coder, List<SamplePost> posts) {
        return new Progress(
                coder,
                count(posts, post -> post.labels().containsKey(coder)),
                count(posts, post -> post.skippers().contains(coder)),
                count(posts, post -> Coding.awaits(post, coder)));
    }
}
