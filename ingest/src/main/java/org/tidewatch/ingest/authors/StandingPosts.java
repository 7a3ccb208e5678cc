package org.tidewatch.ingest.authors;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.count.CopyRule;
import org.tidewatch.core.count.LedgerEntry.Revision;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.Texts;

/**
 * Decides which copy of each post stands, as a replay does: by the {@link CopyRule}, and a
 * deletion beats all. It keeps no text.
 */
final class StandingPosts {
    /** @param extras a hash of what a replay does not look at, which only decides between copies that it finds equal */
    private record Copy(long version, long digest, int extras) {
        static final Copy DELETED = new Copy(Long.MAX_VALUE, Long.MAX_VALUE, Integer.MAX_VALUE);

        boolean beats(Copy other) {
            int order = new Revision(version, digest).compareTo(new Revision(other.version, other.digest));
            return order == 0 ? extras > other.extras : order > 0;
        }
    }

    private final CopyRule rule = new CopyRule();
    private final Map<Long, Copy> best = new HashMap<>();
    private final Map<Long, Long> ownersDeletedUntil = new HashMap<>();
    private boolean overturned;

    /** Returns whether this is the first that is heard of the post. */
    boolean note(Item.RawPost post) {
        return offer(post.identity(), copyOf(post));
    }

    /** Passes over an item that deletes nothing. */
    void noteDeletion(Item item) {
        if (item instanceof Item.RawDeletion deletion) {
            offer(deletion.identity(), Copy.DELETED);
        } else if (item instanceof Item.RawPost post && post.version() > 0 && Texts.isPlaceholder(post.text())) {
            offer(post.identity(), Copy.DELETED);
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
        return best.remove(Names.exactDigestOf(post.identity()), copyOf(post))
                && !isDeleted(post.author(), time)
                && !isDeleted(post.alias(), time);
    }

    private boolean isDeleted(@Nullable String owner, long time) {
        return owner != null && time <= ownersDeletedUntil.getOrDefault(Names.digestOf(owner), Long.MIN_VALUE);
    }

    private Copy copyOf(Item.RawPost post) {
        Revision revision = rule.revisionOf(
                post.version(),
                AuthorReader.authorOf(post),
                AuthorReader.timeOf(post),
                post.repost(),
                Texts.passageOf(post.text(), post.language()));
        return new Copy(revision.number(), revision.digest(), Objects.hash(post.text(), post.ties(), post.split()));
    }

    private boolean offer(String identity, Copy copy) {
        long digest = Names.exactDigestOf(identity);
        Copy before = best.putIfAbsent(digest, copy);
        if (before != null && copy.beats(before)) {
            best.put(digest, copy);
            overturned = true;
        }
        return before == null;
    }
}
