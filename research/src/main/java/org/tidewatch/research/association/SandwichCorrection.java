package org.tidewatch.research.association;

import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;
import org.ejml.data.DMatrixRMaj;

/**
 * Widens an interval for what the model of the errors has missed, as a sandwich estimator does, and never narrows one. An
 * estimate is a weighted sum of the rows' surprises. It varies more than the model says if the rows with most weight are
 * also the noisiest, or if weights and surprises keep the same autocorrelation.
 */
final class SandwichCorrection {
    private static final int MOST_LAGS = 14;

    private SandwichCorrection() {}

    /** The factor for the standard error of this weighted sum of the coefficients. */
    static double of(Design design, LeastSquares fit, DMatrixRMaj weights) {
        double[] surprises = fit.surprises(design);
        double[] influence = fit.influence(design, weights);
        double noise = StatUtils.sumSq(MathArrays.ebeMultiply(influence, surprises)) / surprises.length;
        return Math.sqrt(Math.max(1, noise) * pattern(design, influence, surprises));
    }

    /**
     * The same for a passing event, whose few rows cannot show how noisy they are. It comes to how much the estimate would
     * vary if the event were moved to the other dates.
     */
    static double ofShortEvent(Design design, LeastSquares fit, DMatrixRMaj weights) {
        return Math.sqrt(pattern(design, fit.influence(design, weights), fit.surprises(design)));
    }

    private static double pattern(Design design, double[] influence, double[] surprises) {
        double pattern = 1;
        for (int lag = 1; lag <= Math.min(MOST_LAGS, surprises.length / 4); lag++) {
            pattern += 2
                    * Autocorrelation.of(influence, design.steps, lag).value()
                    * Autocorrelation.of(surprises, design.steps, lag).value();
        }
        return Math.max(1, pattern);
    }
}
