package org.tidewatch.research.learning;

import java.util.Arrays;
import java.util.List;

/** How much to trust each of several models, when their log odds are added up (Wolpert 1992). */
final class Stacking {
    private static final int ROUNDS = 20;
    private static final double LONGEST_STEP = 0.25;
    /** Draws the weights toward an equal share, which matters where the examples are few. */
    private static final double RIDGE = 5;

    private static final double LEAST_PROBABILITY = 1e-6;

    private Stacking() {}

    /**
     * The weights, none below 0, that give the least log loss.
     *
     * @param heldOut each model's probabilities for examples that it did not see
     */
    static double[] weights(List<double[][]> heldOut, Targets targets) {
        int[] labels = targets.labels();
        var prior = new double[targets.classes()];
        Arrays.stream(labels).forEach(label -> prior[label] += 1.0 / labels.length);
        var scores = new double[labels.length][];
        Arrays.setAll(scores, example -> Arrays.stream(prior).map(Stacking::log).toArray());
        List<double[][]> evidence =
                heldOut.stream().map(rows -> evidenceOf(rows, prior)).toList();
        var weights = new double[heldOut.size()];
        for (int round = 0; round < ROUNDS; round++) {
            for (int model = 0; model < weights.length; model++) {
                double step = newtonStep(scores, evidence.get(model), labels, weights[model] - 1.0 / weights.length);
                step = Math.max(-weights[model], Math.max(-LONGEST_STEP, Math.min(LONGEST_STEP, step)));
                weights[model] += step;
                for (int example = 0; example < scores.length; example++) {
                    for (int label = 0; label < prior.length; label++) {
                        scores[example][label] += step * evidence.get(model)[example][label];
                    }
                }
            }
        }
        return weights;
    }

    private static double newtonStep(double[][] scores, double[][] evidence, int[] labels, double excess) {
        double slope = RIDGE * excess;
        double curvature = RIDGE;
        for (int example = 0; example < scores.length; example++) {
            double[] probabilities = scores[example].clone();
            LinearModel.softmax(probabilities);
            double mean = 0;
            double square = 0;
            for (int label = 0; label < probabilities.length; label++) {
                mean += probabilities[label] * evidence[example][label];
                square += probabilities[label] * evidence[example][label] * evidence[example][label];
            }
            slope += mean - evidence[example][labels[example]];
            curvature += square - mean * mean;
        }
        return -slope / curvature;
    }

    /** What a model says beyond how common each class is. */
    private static double[][] evidenceOf(double[][] probabilities, double[] prior) {
        var evidence = new double[probabilities.length][prior.length];
        for (int example = 0; example < evidence.length; example++) {
            for (int label = 0; label < prior.length; label++) {
                evidence[example][label] = log(probabilities[example][label]) - log(prior[label]);
            }
        }
        return evidence;
    }

    private static double log(double probability) {
        return Math.log(Math.max(probability, LEAST_PROBABILITY));
    }
}
