package org.tidewatch.stream.job;

import java.util.stream.Stream;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Json;
import org.tidewatch.core.Records;
import org.tidewatch.core.count.RecurringIds;
import org.tidewatch.core.post.Deletion;
import org.tidewatch.core.post.Post;
import org.tidewatch.core.post.PostEvent;
import org.tidewatch.core.post.Withdrawal;

/**
 * Says that a post belongs to an author or an alias, or that the owner's posts up to a time are deleted or withdrawn.
 *
 * @param post null for a deletion and a withdrawal
 * @param withdrawal a {@link Withdrawal} as JSON, or null
 */
public record Ownership(
        String owner,
        @Nullable String post,
        long time,
        long arrival,
        @Nullable String withdrawal) {
    static void of(EncodedInput input, RecurringIds recurring, Collector<Ownership> out) {
        if (!recurring.hasOwners()) {
            return;
        }
        PostEvent event = Records.read(input.bytes(), PostEvent.class);
        if (event instanceof Post post) {
            Stream.concat(Stream.ofNullable(post.author()), Stream.ofNullable(post.alias()))
                    .filter(recurring::hasOwner)
                    .forEach(owner -> out.collect(new Ownership(owner, post.id(), post.time(), post.arrival(), null)));
        } else if (event instanceof Deletion deletion && deletion.scope() == Deletion.Scope.OWNER) {
            out.collect(new Ownership(deletion.id(), null, deletion.until(), deletion.arrival(), null));
        } else if (event instanceof Withdrawal notice && notice.ofOwner()) {
            out.collect(new Ownership(notice.id(), null, notice.until(), notice.arrival(), Json.text(notice)));
        }
    }
}
