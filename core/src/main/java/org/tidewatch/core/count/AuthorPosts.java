package org.tidewatch.core.count;

import java.util.Arrays;
import org.tidewatch.core.PackedInput;
import org.tidewatch.core.PackedOutput;

/**
 * One author in one week. For each series in each of the week's buckets, it counts the author's posts with each measure.
 * So the author leaves a signal's distinct count only when the last of their posts with that signal is retracted. A
 * series in a bucket is named by its {@link KnownSeries#idIn}.
 */
public final class AuthorPosts {
    private static final int[] NONE = {};

    /** A hash table, in which a taken place sends an id on to the next. */
    private long[] ids;
    /** Each up to its last measure that has had a post. Null where the place is free. */
    private int[][] posts;

    private int size;

    public AuthorPosts() {
        this(4);
    }

    private AuthorPosts(int room) {
        ids = new long[4 * Integer.highestOneBit(room)];
        posts = new int[ids.length][];
    }

    /** Reverses {@link #toBytes}. */
    public static AuthorPosts of(byte[] saved) {
        var in = new PackedInput(saved);
        int size = in.readSize();
        var author = new AuthorPosts(size + 4);
        while (author.size < size) {
            int[] counts = author.countsOf(in.readLong(), in.readSize());
            for (int measure = 0; measure < counts.length; measure++) {
                counts[measure] = in.readCount();
            }
        }
        return author;
    }

    /** Checkpoints hold these bytes, so their layout must not change. */
    public byte[] toBytes() {
        var out = new PackedOutput(size * (Long.BYTES + 2));
        out.writeCount(size);
        for (int at = 0; at < ids.length; at++) {
            int[] counts = posts[at];
            if (counts != null) {
                out.writeLong(ids[at]);
                out.writeCount(counts.length);
                for (int count : counts) {
                    out.writeCount(count);
                }
            }
        }
        return out.toBytes();
    }

    /** How many series in buckets it has. */
    public int size() {
        return size;
    }

    /** Whether the id's first measure has a post. */
    boolean hasPosts(long id) {
        int[] counts = posts[placeOf(id)];
        return counts != null && counts.length > 0 && counts[0] > 0;
    }

    /** Counts a post in or out, and returns the measures in which the author thereby appears or disappears. */
    long shift(long id, long measures, int sign) {
        int[] counts = countsOf(id, Long.SIZE - Long.numberOfLeadingZeros(measures));
        long crossed = 0;
        for (long rest = measures; rest != 0; rest &= rest - 1) {
            int measure = Long.numberOfTrailingZeros(rest);
            counts[measure] += sign;
            if (counts[measure] == (sign > 0 ? 1 : 0)) {
                crossed |= 1L << measure;
            }
        }
        return crossed;
    }

    /** The id's own array, with room for at least so many measures. */
    int[] countsOf(long id, int measures) {
        if (2 * size >= ids.length) {
            grow();
        }
        int at = placeOf(id);
        int[] counts = posts[at];
        if (counts == null) {
            ids[at] = id;
            counts = NONE;
            size++;
        }
        if (counts.length < measures) {
            counts = Arrays.copyOf(counts, measures);
        }
        posts[at] = counts;
        return counts;
    }

    private int placeOf(long id) {
        int at = Long.hashCode(id) & (ids.length - 1);
        while (posts[at] != null && ids[at] != id) {
            at = (at + 1) & (ids.length - 1);
        }
        return at;
    }

    private void grow() {
        long[] oldIds = ids;
        int[][] oldPosts = posts;
        ids = new long[2 * oldIds.length];
        posts = new int[ids.length][];
        for (int old = 0; old < oldIds.length; old++) {
            if (oldPosts[old] != null) {
                int at = placeOf(oldIds[old]);
                ids[at] = oldIds[old];
                posts[at] = oldPosts[old];
            }
        }
    }
}
