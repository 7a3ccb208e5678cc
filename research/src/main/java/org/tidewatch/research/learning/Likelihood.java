package org.tidewatch.research.learning;

import java.util.Arrays;

/** The log loss of some scores, with its first two derivatives by them. The weights are scaled to a mean of 1. */
final class Likelihood {
    private final Targets targets;
    private final double scale;
    private final float[][] probabilities;
    /** The class of the first output. Of two classes the first has no output, and a score of 0. */
    private final int firstClass;

    private final double loss;

    Likelihood(Targets targets, float[][] scores) {
        this.targets = targets;
        int examples = targets.labels().length;
        scale = examples / Arrays.stream(targets.weights()).sum();
        probabilities = new float[scores.length][examples];
        firstClass = targets.classes() - scores.length;
        var row = new double[targets.classes()];
        double sum = 0;
        for (int example = 0; example < examples; example++) {
            sum += weight(example) * lossOf(example, scores, row);
        }
        loss = sum;
    }

    private double lossOf(int example, float[][] scores, double[] row) {
        row[0] = 0;
        for (int output = 0; output < scores.length; output++) {
            row[firstClass + output] = scores[output][example];
        }
        double ofTruth = row[targets.labels()[example]];
        double ofAll = LinearModel.softmax(row);
        for (int output = 0; output < scores.length; output++) {
            probabilities[output][example] = (float) row[firstClass + output];
        }
        return ofAll - ofTruth;
    }

    double loss() {
        return loss;
    }

    float[][] gradient() {
        var errors = new float[probabilities.length][probabilities[0].length];
        for (int output = 0; output < errors.length; output++) {
            for (int example = 0; example < errors[output].length; example++) {
                int truth = targets.labels()[example] == firstClass + output ? 1 : 0;
                errors[output][example] = weight(example) * (probabilities[output][example] - truth);
            }
        }
        return errors;
    }

    /** Turns a change of the scores into the change of the gradient, in place. */
    float[][] curve(float[][] changes) {
        var means = new float[changes[0].length];
        for (int output = 0; output < changes.length; output++) {
            for (int example = 0; example < means.length; example++) {
                means[example] += probabilities[output][example] * changes[output][example];
            }
        }
        for (int output = 0; output < changes.length; output++) {
            for (int example = 0; example < means.length; example++) {
                changes[output][example] =
                        weight(example) * probabilities[output][example] * (changes[output][example] - means[example]);
            }
        }
        return changes;
    }

    private float weight(int example) {
        return (float) (scale * targets.weights()[example]);
    }
}
