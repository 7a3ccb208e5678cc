package org.tidewatch.core.count;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Digests;
import org.tidewatch.core.count.LedgerEntry.Revision;
import org.tidewatch.core.post.Post;
import org.tidewatch.core.post.PostEvent;
import org.tidewatch.core.post.Undrawn;
import org.tidewatch.core.series.DimensionValue;
import org.tidewatch.core.signal.Passage;

/**
 * Decides which copy of a post wins: the one with the highest {@link Revision}. That is the highest version and, of
 * equal versions, the copy with an author, then the one with the longer masked text, and only then a hash of the
 * content. Saved ledgers hold revisions, so the rule must not change. Not thread-safe.
 */
public final class CopyRule {
    private static final int LENGTH_BITS = 17;
    private static final int HASH_BITS = 29;
    private static final int AUTHOR_BITS = 16;

    private final MessageDigest sha256 = Digests.sha256();

    /** Leaves out the time of a live post, which may be that of its arrival, and so differ between deliveries. */
    Revision revisionOf(Post post) {
        if (post.undrawn() != null && post.undrawn().textDropped()) {
            return new Revision(post.version(), post.undrawn().rank());
        }
        long time = post.arrival() == PostEvent.ARCHIVED ? post.time() : 0;
        var passage = new Passage(post.text(), post.language());
        return revisionOf(post.version(), post.author(), time, post.repost(), passage, post.split(), post.dimensions());
    }

    /** An undrawn post without its text, which wins and loses against other copies as it would with it. */
    public Post withoutText(Post post) {
        return post.with(new Undrawn(true, revisionOf(post).digest()));
    }

    /** For a copy in an archive, as a replay that is split by nothing ranks it. */
    public Revision revisionOf(long version, @Nullable String author, long time, boolean repost, Passage passage) {
        return revisionOf(version, author, time, repost, passage, null, List.of());
    }

    /** An author's pseudonym differs between installations, so it only decides between copies that are otherwise alike. */
    private Revision revisionOf(
            long version,
            @Nullable String author,
            long time,
            boolean repost,
            Passage passage,
            @Nullable String split,
            List<DimensionValue> dimensions) {
        String content = time + " " + repost + (author == null) + passage.language() + " " + split + " "
                + passage.text() + (dimensions.isEmpty() ? "" : dimensions);
        long hash = ByteBuffer.wrap(sha256.digest(content.getBytes(UTF_8))).getLong();
        long rank = author == null ? 0 : 1;
        rank = append(rank, Math.min(passage.text().length(), (1 << LENGTH_BITS) - 1), LENGTH_BITS);
        rank = append(rank, hash, HASH_BITS);
        return new Revision(version, append(rank, Objects.hashCode(author), AUTHOR_BITS));
    }

    private static long append(long rank, long value, int bits) {
        return (rank << bits) | (value & ((1L << bits) - 1));
    }
}
