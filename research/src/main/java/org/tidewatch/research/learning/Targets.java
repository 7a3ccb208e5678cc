package org.tidewatch.research.learning;

import java.util.Arrays;

/**
 * What a model should say.
 *
 * @param labels each example's class, from 0
 * @param classes two or more
 * @param weights how much each example counts; only their ratios matter
 */
@SuppressWarnings("ArrayRecordComponent")
public record Targets(int[] labels, int classes, double[] weights) {
    /** Examples that all count the same. */
    public static Targets of(int[] labels, int classes) {
        var weights = new double[labels.length];
        Arrays.fill(weights, 1);
        return new Targets(labels, classes, weights);
    }

    public Targets select(int[] examples) {
        return new Targets(
                Arrays.stream(examples).map(example -> labels[example]).toArray(),
                classes,
                Arrays.stream(examples).mapToDouble(example -> weights[example]).toArray());
    }

    /** The weighted mean of how surprising the true classes are, given a row of probabilities for each example. */
    double logLoss(double[][] probabilities) {
        double sum = 0;
        for (int example = 0; example < labels.length; example++) {
            sum -= weights[example] * Math.log(Math.max(probabilities[example][labels[example]], Double.MIN_NORMAL));
        }
        return sum / Arrays.stream(weights).sum();
    }
}
