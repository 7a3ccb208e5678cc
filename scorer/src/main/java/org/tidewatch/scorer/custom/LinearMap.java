package org.tidewatch.scorer.custom;

import java.util.List;
import org.tidewatch.scorer.custom.CustomSignal.Output;
import org.tidewatch.scorer.model.Activations;

/** Scores embeddings as a scorer does, to the last bit. */
public final class LinearMap {
    private final Output output;
    private final float[][] weights;
    private final float[] biases;

    public LinearMap(Method.Linear method, Output output) {
        this.output = output;
        this.weights = method.weights().stream().map(LinearMap::unboxed).toArray(float[][]::new);
        this.biases = unboxed(method.biases());
    }

    /** The length of the embeddings that it takes. */
    public int width() {
        return weights[0].length;
    }

    /** A score for each label, given an embedding of length 1. */
    public float[] scores(float[] embedding) {
        var values = new float[biases.length];
        for (int label = 0; label < values.length; label++) {
            values[label] = (float) (biases[label] + Activations.dot(weights[label], embedding));
        }
        return output == Output.PLAIN
                ? values
                : Activations.probabilities(values, 0, values.length, output == Output.SOFTMAX);
    }

    private static float[] unboxed(List<Float> values) {
        var floats = new float[values.size()];
        for (int i = 0; i < floats.length; i++) {
            floats[i] = values.get(i);
        }
        return floats;
    }
}
