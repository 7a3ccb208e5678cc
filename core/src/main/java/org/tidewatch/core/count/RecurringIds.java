package org.tidewatch.core.count;

import java.io.Serializable;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.post.Deletion;
import org.tidewatch.core.post.Post;
import org.tidewatch.core.post.PostEvent;
import org.tidewatch.core.post.Withdrawal;

/**
 * The ids that a second input may name: posts that are repeated, edited, deleted or reposted, and owners with a notice.
 * The job keeps state for these alone, which spares it most of an archive. Ids are held as bits by their hash, so a few
 * others pass for recurring too. That costs time and changes no count.
 */
public final class RecurringIds implements Serializable {
    /** For a stream, and for an archive that is not known. */
    public static final RecurringIds ANY = new RecurringIds(new BitSet(), 0, true);

    private static final long serialVersionUID = 1L;

    private final BitSet hashes;
    private final int size;
    private final boolean owners;

    private RecurringIds(BitSet hashes, int size, boolean owners) {
        this.hashes = hashes;
        this.size = size;
        this.owners = owners;
    }

    /** Whether another input may be a copy, a deletion, a withdrawal or a repost of this post. */
    public boolean hasPost(String id) {
        return size == 0 || hashes.get(hashOf(id) & (size - 1));
    }

    public boolean hasOwners() {
        return owners;
    }

    /** Whether a notice may name this author or alias. */
    public boolean hasOwner(@Nullable String id) {
        return owners && id != null && hasPost(id);
    }

    /** Whether the event's ledger entry may be needed again. */
    public boolean concern(PostEvent event) {
        return !(event instanceof Post post) || hasPost(post.id()) || hasOwner(post.author()) || hasOwner(post.alias());
    }

    private static int hashOf(String id) {
        return (int) ((id.hashCode() * 0x9E3779B97F4A7C15L) >>> Integer.SIZE);
    }

    /** Is shown every event of an archive, in any order. Not thread-safe. */
    public static final class Finder {
        /** The result travels with the job. */
        private static final int RECURRING_BITS = 1 << 23;

        private static final int BITS_FOR_AN_ID = 128;
        private final BitSet recurring = new BitSet();
        private final SeenIds seen = new SeenIds();
        private boolean owners;

        public void note(PostEvent event) {
            if (event instanceof Post post) {
                if (seen.add(post.id())) {
                    recurs(post.id());
                }
                if (post.original() != null) {
                    recurs(post.original());
                }
            } else {
                recurs(event.id());
                owners |= (event instanceof Deletion deletion && deletion.scope() == Deletion.Scope.OWNER)
                        || (event instanceof Withdrawal withdrawal && withdrawal.ofOwner());
            }
        }

        public RecurringIds result() {
            long wanted = (long) Integer.highestOneBit(recurring.cardinality() + 1) * BITS_FOR_AN_ID;
            int size = (int) Math.min(RECURRING_BITS, wanted);
            var folded = new BitSet(size);
            recurring.stream().forEach(hash -> folded.set(hash & (size - 1)));
            return new RecurringIds(folded, size, owners);
        }

        private void recurs(String id) {
            recurring.set(hashOf(id) & (RECURRING_BITS - 1));
        }
    }
}
