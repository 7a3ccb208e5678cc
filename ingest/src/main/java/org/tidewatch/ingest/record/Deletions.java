package org.tidewatch.ingest.record;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;
import org.tidewatch.core.post.Deletion;
import org.tidewatch.core.post.Withdrawal;

/** Deleted posts and owners by {@link Keys key}, each with the latest arrival of its deletion, and what owners withdrew. */
final class Deletions {
    private final Map<Long, Long> arrivals = new HashMap<>();

    void add(Deletion deletion) {
        boolean owner = deletion.scope() == Deletion.Scope.OWNER;
        add(owner ? Keys.ofOwner(deletion.id()) : Keys.ofPost(deletion.id()), deletion.until());
    }

    /** A version is kept as a negative number, so that it is never taken for the latest arrival. */
    void add(Withdrawal withdrawal) {
        long owner = Keys.ofOwner(withdrawal.id());
        if (withdrawal.kind() == Withdrawal.Kind.TEXT) {
            add(Keys.ofTexts(owner), withdrawal.until());
        } else {
            add(Keys.ofVersions(owner), Long.MIN_VALUE + withdrawal.version());
        }
    }

    /** What the withdrawals leave of a post: all, a line that says that it is concealed, or nothing. */
    Optional<RecordedPost> leftOf(RecordedPost post) {
        if (post.author() == null) {
            return Optional.of(post);
        }
        long owner = Keys.ofOwner(post.author());
        if (!post.repost() && post.time() <= arrivals.getOrDefault(Keys.ofTexts(owner), Long.MIN_VALUE)) {
            return Optional.of(post.concealedFor(RecordedPost.Reason.WISH));
        }
        Long least = arrivals.get(Keys.ofVersions(owner));
        return least != null && post.version() < least - Long.MIN_VALUE ? Optional.empty() : Optional.of(post);
    }

    void add(long key, long arrival) {
        arrivals.merge(key, arrival, Math::max);
    }

    /**
     * If an owner's deletion takes this post, adds one for its id, which also takes the copies that other sources
     * delivered under other aliases. What an owner posts after the deletion stays.
     */
    void addIfOwnerDeleted(RecordedPost post, Deletions owners) {
        post.ownerKeys()
                .map(owner -> owners.arrivals.getOrDefault(owner, Long.MIN_VALUE))
                .filter(arrival -> post.time() <= arrival)
                .forEach(arrival -> add(post.key(), arrival));
    }

    boolean names(RecordedPost post) {
        return arrivals.containsKey(post.key());
    }

    LongStream postKeys() {
        return keys().filter(key -> !Keys.isOwner(key));
    }

    LongStream ownerKeys() {
        return keys().filter(Keys::isOwner);
    }

    Map<Long, Long> arrivals() {
        return arrivals;
    }

    int size() {
        return arrivals.size();
    }

    private LongStream keys() {
        return arrivals.keySet().stream().mapToLong(Long::longValue);
    }
}
