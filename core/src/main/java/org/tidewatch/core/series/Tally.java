package org.tidewatch.core.series;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.signal.Measures;

/**
 * Sums for one series in one bucket, or a change to them. Each array is indexed by {@link Measures#NAMES},
 * unless it is in a {@link CustomTally}.
 *
 * @param counts posts, without reposts
 * @param authors distinct authors of those posts
 * @param anonymous those of the posts that have no known author
 * @param scores for a signal, the sum of the posts' scores in {@link #SCORE_UNITS}; for a task, how many posts are in those sums
 */
@SuppressWarnings("ArrayRecordComponent") // Summed in place for every post; equality is by value below.
public record Tally(long[] counts, long[] authors, long[] anonymous, long[] reposts, long[] scores) {
    /** What a score of 1 adds to a sum. */
    public static final int SCORE_UNITS = 10_000;

    /** What release 0.1.0 saved has no scores. */
    public Tally {
        scores = Objects.requireNonNullElseGet(scores, () -> new long[counts.length]);
    }

    /** With no sums of scores. */
    public Tally(long[] counts, long[] authors, long[] anonymous, long[] reposts) {
        this(counts, authors, anonymous, reposts, new long[counts.length]);
    }

    public static Tally zero() {
        return zero(Measures.COUNT);
    }

    public static Tally zero(int size) {
        return new Tally(new long[size], new long[size], new long[size], new long[size]);
    }

    /** A tally of built-in measures is shorter if it was trimmed or an earlier release stored it. The rest is zero. */
    public Tally withAllMeasures() {
        return counts.length >= Measures.COUNT ? this : ofLength(Measures.COUNT);
    }

    /** Without the measures at its end that are zero, which in an unscored series are all but the first. */
    public Tally trimmed() {
        return ofLength(usedLength());
    }

    /** Whether every measure but the first is zero, as in an unscored series. */
    public boolean hasOnlyPosts() {
        return usedLength() == 1;
    }

    int usedLength() {
        int last = counts.length - 1;
        while (last > 0 && (counts[last] | authors[last] | anonymous[last] | reposts[last] | scores[last]) == 0) {
            last--;
        }
        return last + 1;
    }

    private Tally ofLength(int length) {
        return new Tally(
                Arrays.copyOf(counts, length),
                Arrays.copyOf(authors, length),
                Arrays.copyOf(anonymous, length),
                Arrays.copyOf(reposts, length),
                Arrays.copyOf(scores, length));
    }

    /** Adds in place where it is long enough, and otherwise to a longer copy. Returns the sum. */
    public Tally grownBy(Tally other) {
        Tally sum = counts.length >= other.counts.length ? this : ofLength(other.counts.length);
        sum.add(other);
        return sum;
    }

    /** The other may be trimmed. */
    public void add(Tally other) {
        for (int i = 0; i < other.counts.length; i++) {
            counts[i] += other.counts[i];
            authors[i] += other.authors[i];
            anonymous[i] += other.anonymous[i];
            reposts[i] += other.reposts[i];
            scores[i] += other.scores[i];
        }
    }

    /** All that this tally knows of one built-in measure, which is zero past the end of a short one. */
    public Amount amountOf(String measure) {
        int at = Measures.indexOf(measure);
        return at < counts.length ? at(at) : new Amount(0, 0, 0, 0);
    }

    /** Null unless the task scored posts, and the scores of all of them were summed. */
    @Nullable
    Double meanScore(int signal, int task) {
        return counts[task] > 0 && scores[task] == counts[task]
                ? scores[signal] / ((double) SCORE_UNITS * counts[task])
                : null;
    }

    public Amount at(int i) {
        return new Amount(counts[i], authors[i], anonymous[i], reposts[i]);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Tally tally && Arrays.deepEquals(arrays(), tally.arrays());
    }

    @Override
    public int hashCode() {
        return Arrays.deepHashCode(arrays());
    }

    @Override
    public String toString() {
        return Arrays.deepToString(arrays());
    }

    private long[][] arrays() {
        return new long[][] {counts, authors, anonymous, reposts, scores};
    }
}
