package org.tidewatch.core.alert;

import java.util.Arrays;

/**
 * A figure beside what is usual for it.
 *
 * @param deviation of the usual values; at least that of counting noise
 */
record Level(double observed, double usual, double deviation) {
    private static final double CLEAR = 3;
    private static final double MAD_TO_DEVIATION = 1.48;

    /** Earlier values that stand out are left out, so that earlier events do not count as usual. */
    static Level of(double observed, double[] earlier) {
        double median = medianOf(earlier);
        double spread = medianOf(
                Arrays.stream(earlier).map(value -> Math.abs(value - median)).toArray());
        double deviation = Math.max(MAD_TO_DEVIATION * spread, Math.sqrt(median + 1));
        double usual = Arrays.stream(earlier)
                .filter(value -> value <= median + CLEAR * deviation)
                .average()
                .orElse(0);
        return new Level(observed, usual, deviation);
    }

    double extra() {
        return Math.max(0, observed - usual);
    }

    /** What it has above the usual, or zero if chance could account for that. */
    double clearExtra() {
        return extra() >= CLEAR * deviation ? extra() : 0;
    }

    private static double medianOf(double[] values) {
        return Arrays.stream(values)
                .sorted()
                .skip(values.length / 2)
                .findFirst()
                .orElse(0);
    }
}
