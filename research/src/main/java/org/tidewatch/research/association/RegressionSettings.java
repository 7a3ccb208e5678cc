package org.tidewatch.research.association;

import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.time.Period;

/**
 * What to estimate, and how. Null leaves a choice to the data.
 *
 * @param lags in periods of the outcome; a positive lag takes an earlier signal
 * @param per the rise of the signal for which effects are given
 * @param byWeek whether to pool a daily outcome into ISO weeks
 * @param harmonics pairs of yearly waves
 */
public record RegressionSettings(
        List<Integer> lags,
        @Nullable Double per,
        @Nullable Event event,
        Period dates,
        @Nullable Dated dated,
        boolean byWeek,
        boolean log,
        boolean trend,
        boolean weekdays,
        @Nullable Integer harmonics,
        @Nullable Arma arma) {
    /** With a last day, a passing change of level. Without, a lasting change of level and slope. */
    public record Event(LocalDate first, @Nullable LocalDate last) {}

    /** Which day of its period a date names. */
    public enum Dated {
        START,
        END
    }

    /** The orders of an error model. {@code weekly} counts autoregressive terms seven periods apart. */
    public record Arma(int ar, int ma, int weekly) {
        int size() {
            return ar + ma + weekly;
        }

        @Override
        public String toString() {
            return "ARMA(%d,%d)".formatted(ar, ma) + (weekly == 0 ? "" : " with a weekly AR(%d)".formatted(weekly));
        }
    }
}
