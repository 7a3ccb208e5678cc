package org.tidewatch.research.evaluation;

import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** One label's hits and misses. A ratio with nothing to divide by is NaN. */
public record Counts(int truePositives, int falsePositives, int falseNegatives, int trueNegatives) {
    /** The mean over the labels for which the metric is defined. */
    static double macro(Stream<Counts> labels, ToDoubleFunction<Counts> metric) {
        return labels.mapToDouble(metric)
                .filter(value -> !Double.isNaN(value))
                .average()
                .orElse(Double.NaN);
    }

    int actual() {
        return truePositives + falseNegatives;
    }

    int predicted() {
        return truePositives + falsePositives;
    }

    int rows() {
        return actual() + falsePositives + trueNegatives;
    }

    double precision() {
        return (double) truePositives / predicted();
    }

    double recall() {
        return (double) truePositives / actual();
    }

    double f1() {
        return 2.0 * truePositives / (actual() + predicted());
    }

    /** How far the share of texts that are counted lies above the true share. */
    double prevalenceError() {
        return (double) (predicted() - actual()) / rows();
    }
}
