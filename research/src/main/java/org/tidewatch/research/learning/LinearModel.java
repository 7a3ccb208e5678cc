package org.tidewatch.research.learning;

/**
 * A fitted logistic regression.
 *
 * @param weights a row for each class, whose scores go through a softmax; of two classes only the second has a row,
 *     which goes through a sigmoid
 */
@SuppressWarnings("ArrayRecordComponent")
public record LinearModel(float[][] weights, float[] biases) {
    /** A row for each example, with a probability for each class. */
    public double[][] probabilities(Features features) {
        float[][] scores = features.project(weights);
        float[] centre = features.centre();
        var offsets = new double[weights.length];
        for (int output = 0; output < weights.length; output++) {
            offsets[output] = biases[output] + dot(weights[output], centre);
        }
        int classes = Math.max(2, weights.length);
        var rows = new double[features.examples()][classes];
        for (int example = 0; example < rows.length; example++) {
            for (int output = 0; output < weights.length; output++) {
                rows[example][classes - weights.length + output] = scores[output][example] + offsets[output];
            }
            softmax(rows[example]);
        }
        return rows;
    }

    /** The place of the highest value, and of equal ones the first. */
    public static int mostProbable(double[] probabilities) {
        int best = 0;
        for (int i = 1; i < probabilities.length; i++) {
            best = probabilities[i] > probabilities[best] ? i : best;
        }
        return best;
    }

    /** Turns scores into probabilities, in place, and returns the logarithm of the sum of their exponentials. */
    public static double softmax(double[] scores) {
        double highest = scores[mostProbable(scores)];
        double sum = 0;
        for (int i = 0; i < scores.length; i++) {
            scores[i] = Math.exp(scores[i] - highest);
            sum += scores[i];
        }
        for (int i = 0; i < scores.length; i++) {
            scores[i] /= sum;
        }
        return highest + Math.log(sum);
    }

    static double dot(float[] left, float[] right) {
        double sum = 0;
        for (int i = 0; i < left.length; i++) {
            sum += (double) left[i] * right[i];
        }
        return sum;
    }
}
