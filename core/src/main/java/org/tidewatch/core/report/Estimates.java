package org.tidewatch.core.report;

import org.jspecify.annotations.Nullable;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.validation.Interval;

/**
 * What follows from a signal's counts in one bucket. Each rests on the signal's total, and is null where that is zero
 * or unknown.
 *
 * @param shareLow with {@code shareHigh}, the share's 95% interval. It takes posts for independent draws, and knows nothing of the model's errors
 */
public record Estimates(
        @Nullable Double share,
        @Nullable Double shareLow,
        @Nullable Double shareHigh,
        @Nullable Double meanScore) {
    private static final Estimates NONE = new Estimates(null, null, null, null);

    /** The row must measure the signal. */
    public static Estimates of(SignalRow row, String signal) {
        Amount total = row.totalOf(signal);
        if (total == null || total.count() == 0) {
            return NONE;
        }
        double posts = (double) total.count();
        Interval share = Interval.ofShare(Math.min(1, row.amountOf(signal).count() / posts), posts);
        return new Estimates(share.value(), share.low(), share.high(), row.meanScoreOf(signal));
    }
}
