package org.tidewatch.core.detect;

/**
 * A negative-binomial forecast of a bucket's count.
 *
 * @param dispersion the variance is {@code mean + dispersion * mean * mean}
 */
record Forecast(double mean, double dispersion) {
    /** The signed deviance residual, with a correction for skew that brings it close to a standard normal. */
    double score(double observed) {
        double size = 1 / dispersion;
        double deviance = 2
                * ((observed > 0 ? observed * Math.log(observed / mean) : 0)
                        - (observed + size) * Math.log((observed + size) / (mean + size)));
        // The correction grows without limit as the mean nears zero, where it no longer holds.
        double skew = Math.min(0.5, (1 + 2 * dispersion * mean) / (6 * deviation()));
        return Math.signum(observed - mean) * Math.sqrt(Math.max(0, deviance)) + skew;
    }

    /** The highest whole count that, with more to come, scores no more than the threshold; zero if there is none. */
    long upper(double threshold, double toCome) {
        long exceeding = CountSearch.lowest(count -> score(count + toCome) > threshold, quantile(threshold) - toCome);
        return Math.max(0, exceeding - 1);
    }

    /** Roughly the count that has this score, by Cornish and Fisher's correction for skew. */
    double quantile(double score) {
        return mean + score * deviation() + (score * score - 1) * (1 + 2 * dispersion * mean) / 6;
    }

    Forecast widenedBy(double relativeVariance) {
        return new Forecast(mean, dispersion + relativeVariance);
    }

    double deviation() {
        return Math.sqrt(mean + dispersion * mean * mean);
    }
}
