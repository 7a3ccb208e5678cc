package org.tidewatch.core.report;

import java.util.Arrays;
import java.util.Optional;
import org.apache.commons.math3.stat.StatUtils;

/**
 * What a rate was in earlier weeks, and how far from that it must be to be called higher or lower. It is built on
 * medians, so that one past event does not hide the next. It describes, and raises no alert.
 */
public record Usual(double median, double margin, int weeks) {
    public static final int FEWEST_WEEKS = 4;
    public static final int MOST_WEEKS = 12;

    /** Makes the median absolute deviation of normal data its standard deviation. */
    private static final double TO_STANDARD_DEVIATION = 1.4826;

    private static final double DEVIATIONS = 3;

    public enum Direction {
        LOWER,
        SIMILAR,
        HIGHER
    }

    /**
     * Empty with too few weeks.
     *
     * @param exposure the denominator of the rate that will be compared, which sets the least noise that it has
     */
    public static Optional<Usual> of(double[] earlier, double exposure) {
        if (earlier.length < FEWEST_WEEKS || exposure <= 0) {
            return Optional.empty();
        }
        double median = StatUtils.percentile(earlier, 50);
        double spread = TO_STANDARD_DEVIATION
                * StatUtils.percentile(
                        Arrays.stream(earlier)
                                .map(rate -> Math.abs(rate - median))
                                .toArray(),
                        50);
        double noise = Math.sqrt(median * exposure + 1) / exposure;
        // A spread from few weeks is often too small.
        double caution = 1 + 3.0 / earlier.length;
        return Optional.of(new Usual(median, DEVIATIONS * Math.max(caution * spread, noise), earlier.length));
    }

    public Direction directionOf(double rate) {
        if (Math.abs(rate - median) <= margin) {
            return Direction.SIMILAR;
        }
        return rate > median ? Direction.HIGHER : Direction.LOWER;
    }
}
