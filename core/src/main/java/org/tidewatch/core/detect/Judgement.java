package org.tidewatch.core.detect;

/**
 * What a method makes of a day or an hour.
 *
 * @param deviation the standard deviation of a quiet one around {@code expected}
 * @param upper the highest value that raises no alarm
 * @param score higher is more alarming, on the method's own scale
 */
public record Judgement(double expected, double deviation, double upper, double score) {
    private static final double NORMAL_95 = 1.96;

    public boolean alarms(long observed) {
        return observed > upper;
    }

    /** With {@link #high}, the interval that holds about 95% of quiet values. */
    double low() {
        return Math.max(0, Math.min(expected, quantile(-NORMAL_95)));
    }

    double high() {
        return Math.max(expected, quantile(NORMAL_95));
    }

    /** Wilson and Hilferty's approximation for a gamma distribution, which is as skewed as counts are. */
    private double quantile(double normal) {
        double spread = expected == 0 ? 0 : deviation / (3 * expected);
        return expected * Math.pow(1 - spread * spread + normal * spread, 3);
    }
}
