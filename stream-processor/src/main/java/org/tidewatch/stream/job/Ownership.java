package org.tidewatch.stream.job;

import java.util.stream.Stream;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Records;
import org.tidewatch.core.post.Deletion;
import org.tidewatch.core.post.Post;
import org.tidewatch.core.post.PostEvent;

/**
 * Says that a post belongs to an author or an alias, or that the owner's posts up to a time are deleted.
 *
 * @param post null for a deletion
 */
public record Ownership(String owner, @Nullable String post, long time, long arrival) {
    static void of(EncodedInput input, Collector<Ownership> out) {
        PostEvent event = Records.read(input.json(), PostEvent.class);
        if (event instanceof Post post) {
            Stream.concat(Stream.ofNullable(post.author()), Stream.ofNullable(post.alias()))
                    .forEach(owner -> out.collect(new Ownership(owner, post.id(), post.time(), post.arrival())));
        } else if (event instanceof Deletion deletion && deletion.scope() == Deletion.Scope.OWNER) {
            out.collect(new Ownership(deletion.id(), null, deletion.until(), deletion.arrival()));
        }
    }
}
