package org.tidewatch.research.concepts;

import org.tidewatch.scorer.custom.EncoderId;
import org.tidewatch.scorer.custom.Method;
import org.tidewatch.scorer.model.Activations;

/** A linear measure of embeddings. */
public final class Scale {
    private final float[] weights;
    private final float offset;

    Scale(double[] weights, double offset) {
        this.weights = new float[weights.length];
        for (int i = 0; i < weights.length; i++) {
            this.weights[i] = (float) weights[i];
        }
        this.offset = (float) offset;
    }

    public double of(float[] embedding) {
        return offset + Activations.dot(weights, embedding);
    }

    /** As a signal's method, with a label for each sign: a label of -1 scores the reverse. */
    Method.Linear method(EncoderId encoder, int... signs) {
        var rows = new float[signs.length][weights.length];
        var biases = new float[signs.length];
        for (int label = 0; label < signs.length; label++) {
            biases[label] = signs[label] * offset;
            for (int i = 0; i < weights.length; i++) {
                rows[label][i] = signs[label] * weights[i];
            }
        }
        return Method.Linear.of(encoder, rows, biases);
    }
}
