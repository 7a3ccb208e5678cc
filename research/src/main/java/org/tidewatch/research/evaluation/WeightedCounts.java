package org.tidewatch.research.evaluation;

import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** One label's hits and misses, as sums of weights. A ratio with nothing to divide by is NaN. */
record WeightedCounts(double truePositives, double falsePositives, double falseNegatives, double trueNegatives) {
    /** The mean over the labels for which the metric is defined. */
    static double macro(Stream<WeightedCounts> labels, ToDoubleFunction<WeightedCounts> metric) {
        return labels.mapToDouble(metric)
                .filter(value -> !Double.isNaN(value))
                .average()
                .orElse(Double.NaN);
    }

    /** Rescales the flagged texts and the others to a share of flagged posts that is known. */
    WeightedCounts withPredictedShare(double share) {
        if (predicted() == 0 || falseNegatives + trueNegatives == 0) {
            return this;
        }
        double flagged = share / predicted();
        double others = (1 - share) / (falseNegatives + trueNegatives);
        return new WeightedCounts(
                flagged * truePositives, flagged * falsePositives, others * falseNegatives, others * trueNegatives);
    }

    Counts rounded() {
        return new Counts(
                (int) Math.round(truePositives),
                (int) Math.round(falsePositives),
                (int) Math.round(falseNegatives),
                (int) Math.round(trueNegatives));
    }

    double actual() {
        return truePositives + falseNegatives;
    }

    double predicted() {
        return truePositives + falsePositives;
    }

    double actualShare() {
        return actual() / total();
    }

    double predictedShare() {
        return predicted() / total();
    }

    double precision() {
        return truePositives / predicted();
    }

    double recall() {
        return truePositives / actual();
    }

    double f1() {
        return 2 * truePositives / (actual() + predicted());
    }

    /** How far the share of texts that are counted lies above the true share. */
    double prevalenceError() {
        return (predicted() - actual()) / total();
    }

    private double total() {
        return actual() + falsePositives + trueNegatives;
    }
}
