package org.tidewatch.ingest.authors;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.Texts;

/**
 * Decides which copy of each post stands, by a replay's rules: the highest version wins, then the fuller copy, and a
 * deletion beats all. It keeps no text.
 */
final class StandingPosts {
    private record Revision(long version, long rank) {
        static final Revision DELETED = new Revision(Long.MAX_VALUE, Long.MAX_VALUE);

        /** The attribute comes last, so that it never chooses between texts. */
        static Revision of(Item.RawPost post) {
            long rank = (post.author() == null ? 0 : 1L << 20) + post.text().length();
            long content = Integer.toUnsignedLong(
                    Objects.hash(post.text(), post.time(), post.author(), post.repost(), post.ties()));
            return new Revision(
                    post.version(), (rank << 40) | (content << 8) | (Objects.hashCode(post.split()) & 0xFF));
        }

        boolean beats(Revision other) {
            return version == other.version ? rank > other.rank : version > other.version;
        }
    }

    private final Map<Long, Revision> best = new HashMap<>();
    private final Map<Long, Long> ownersDeletedUntil = new HashMap<>();
    private boolean overturned;

    /** Returns whether this is the first that is heard of the post. */
    boolean note(Item.RawPost post) {
        return offer(post.identity(), Revision.of(post));
    }

    /** Passes over an item that deletes nothing. */
    void noteDeletion(Item item) {
        if (item instanceof Item.RawDeletion deletion) {
            offer(deletion.identity(), Revision.DELETED);
        } else if (item instanceof Item.RawPost post && post.version() > 0 && Texts.isPlaceholder(post.text())) {
            offer(post.identity(), Revision.DELETED);
        } else if (item instanceof Item.RawOwnerDeletion deletion) {
            long until =
                    deletion.time() == null ? Long.MAX_VALUE : deletion.time().toEpochMilli();
            ownersDeletedUntil.merge(Names.digestOf(deletion.owner()), until, Math::max);
            overturned = true;
        }
    }

    /** Whether a first copy may since have been replaced or deleted. */
    boolean overturned() {
        return overturned;
    }

    /** Once all is noted, this is true of one copy of each post that stands, and only once. */
    boolean take(Item.RawPost post) {
        long time = AuthorReader.timeOf(post);
        return best.remove(Names.exactDigestOf(post.identity()), Revision.of(post))
                && !isDeleted(post.author(), time)
                && !isDeleted(post.alias(), time);
    }

    private boolean isDeleted(@Nullable String owner, long time) {
        return owner != null && time <= ownersDeletedUntil.getOrDefault(Names.digestOf(owner), Long.MIN_VALUE);
    }

    private boolean offer(String identity, Revision revision) {
        long digest = Names.exactDigestOf(identity);
        Revision before = best.putIfAbsent(digest, revision);
        if (before != null && revision.beats(before)) {
            best.put(digest, revision);
            overturned = true;
        }
        return before == null;
    }
}
