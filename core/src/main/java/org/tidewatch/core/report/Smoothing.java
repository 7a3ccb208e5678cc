package org.tidewatch.core.report;

import java.util.Collection;

/**
 * Draws the rates of small areas towards the rate around them, by empirical Bayes (Marshall 1991, Applied Statistics
 * 40(2)). How much areas really differ is estimated from all of them. An area keeps the part of its own difference that
 * its base can support.
 */
public final class Smoothing {
    /** A count, and what it is divided by, which is above zero. */
    public record Rate(double count, double base) {
        public double value() {
            return count / base;
        }
    }

    private final double centre;
    private final double noiseOfOne;
    private final double realVariance;

    private Smoothing(Collection<Rate> rates, double centre, double noiseOfOne) {
        this.centre = centre;
        this.noiseOfOne = noiseOfOne;
        double bases = rates.stream().mapToDouble(Rate::base).sum();
        double excess = rates.stream()
                .mapToDouble(rate -> rate.base() * Math.pow(rate.value() - centre, 2) - noiseOfOne)
                .sum();
        this.realVariance = excess > 0 ? excess / bases : 0;
    }

    /** For shares of posts, around the share in the area that holds them all. */
    public static Smoothing ofShares(Collection<Rate> shares, double around) {
        return new Smoothing(shares, around, around * (1 - around));
    }

    /** For observed counts over expected ones, around one. */
    public static Smoothing ofRatios(Collection<Rate> ratios) {
        return new Smoothing(ratios, 1, 1);
    }

    public double of(Rate rate) {
        double kept = realVariance == 0 ? 0 : realVariance / (realVariance + noiseOfOne / rate.base());
        return centre + kept * (rate.value() - centre);
    }
}
