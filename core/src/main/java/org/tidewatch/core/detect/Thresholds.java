package org.tidewatch.core.detect;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.math3.distribution.TDistribution;

/** Turns a false-alarm rate into a score. The scores of simulated quiet buckets have the upper tail of Student's t. */
enum Thresholds {
    DAYS_WITH_TOTALS(25),
    /** Swings in all traffic cannot be told from events here. */
    DAYS_WITHOUT_TOTALS(7.5),
    /** An hour's forecast allows for its own errors, which leaves its score close to normal. */
    HOURS_WITH_TOTALS(100),
    HOURS_WITHOUT_TOTALS(50);

    private final double freedom;

    @SuppressWarnings("ImmutableEnumChecker") // Only saves a search.
    private final Map<Double, Double> known = new ConcurrentHashMap<>();

    Thresholds(double freedom) {
        this.freedom = freedom;
    }

    static double ofDay(double rate, boolean hasTotal) {
        return (hasTotal ? DAYS_WITH_TOTALS : DAYS_WITHOUT_TOTALS).at(rate);
    }

    static double ofHour(double rate, boolean hasTotal) {
        return (hasTotal ? HOURS_WITH_TOTALS : HOURS_WITHOUT_TOTALS).at(rate);
    }

    /** The score that this share of quiet buckets pass, between 0 and 0.5. */
    private double at(double rate) {
        return known.computeIfAbsent(
                rate, unused -> new TDistribution(null, freedom).inverseCumulativeProbability(1 - rate));
    }
}
