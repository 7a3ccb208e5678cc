package org.tidewatch.scorer.model;

import java.util.Arrays;

/** The last steps from a model's row to probabilities or an embedding. Each gives the same bits on any machine. */
public final class Activations {
    private Activations() {}

    /** Of some logits in a row. StrictMath, because Math.exp may change its last bit once the JIT compiles it. */
    public static float[] probabilities(float[] row, int first, int outputs, boolean softmax) {
        double greatest = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < outputs; i++) {
            greatest = Math.max(greatest, row[first + i]);
        }
        var odds = new double[outputs];
        double sum = 0;
        for (int i = 0; i < outputs; i++) {
            odds[i] = StrictMath.exp(softmax ? row[first + i] - greatest : -row[first + i]);
            sum += odds[i];
        }
        var probabilities = new float[outputs];
        for (int i = 0; i < outputs; i++) {
            probabilities[i] = (float) (softmax ? odds[i] / sum : 1 / (1 + odds[i]));
        }
        return probabilities;
    }

    /** A row from some place to its end, scaled to length 1. */
    public static float[] unit(float[] row, int first) {
        float[] vector = Arrays.copyOfRange(row, first, row.length);
        double length = Math.max(Math.sqrt(dot(vector, vector)), Float.MIN_NORMAL);
        for (int i = 0; i < vector.length; i++) {
            vector[i] = (float) (vector[i] / length);
        }
        return vector;
    }

    public static double dot(float[] left, float[] right) {
        double sum = 0;
        for (int i = 0; i < left.length; i++) {
            sum += (double) left[i] * right[i];
        }
        return sum;
    }
}
