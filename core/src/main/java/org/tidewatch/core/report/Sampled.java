package org.tidewatch.core.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.validation.Interval;

/**
 * Says that a signal was counted in a sample of a series' posts.
 *
 * @param drawn the posts in the sample, scored or not
 * @param posts all of the series' posts
 * @param low with {@code high}, the 95% interval of the signal's share; null if no post was scored
 */
public record Sampled(
        long drawn,
        long posts,
        @Nullable Double low,
        @Nullable Double high) {
    /** Null for a full count, which that of {@code posts} always is. The row must measure the signal. */
    public static @Nullable Sampled of(SignalRow row, String signal) {
        Amount total = row.totalOf(signal);
        if (signal.equals(Measures.POSTS) || total == null || row.leftOut() == 0) {
            return null;
        }
        long posts = row.amountOf(Measures.POSTS).count();
        return of(posts - row.leftOut(), posts, row.amountOf(signal).count(), total.count());
    }

    static Sampled of(long drawn, long posts, long count, long total) {
        if (total == 0) {
            return new Sampled(drawn, posts, null, null);
        }
        Interval share = Interval.ofShare(Math.min(1, (double) count / total), (double) total);
        return new Sampled(drawn, posts, share.low(), share.high());
    }

    /** The part of the posts that a count rests on, which is 1 where there is no sample. */
    public static double rateOf(@Nullable Sampled sample) {
        return sample == null ? 1 : (double) sample.drawn / sample.posts;
    }

    /** As in "a sample of 300 in 30,000 posts, 95% interval 11.3% to 19.4%". */
    String inWords() {
        return String.format(Locale.ROOT, "a sample of %,d in %,d posts", drawn, posts)
                + (low == null || high == null ? "" : ", 95% interval " + percent(low) + " to " + percent(high));
    }

    private static String percent(double share) {
        return new BigDecimal(100 * share, new MathContext(share < 0.1 ? 2 : 3))
                        .stripTrailingZeros()
                        .toPlainString() + "%";
    }
}
