package org.tidewatch.research.concepts;

import java.util.Arrays;

/** A linear measure of embeddings. */
public final class Scale {
    private final float[] weights;
    private final double offset;

    Scale(double[] weights, double offset) {
        this.weights = new float[weights.length];
        for (int i = 0; i < weights.length; i++) {
            this.weights[i] = (float) weights[i];
        }
        this.offset = offset;
    }

    public double of(float[] embedding) {
        double sum = offset;
        for (int i = 0; i < weights.length; i++) {
            sum += (double) weights[i] * embedding[i];
        }
        return sum;
    }

    public double[] ofAll(float[][] embeddings) {
        return Arrays.stream(embeddings).mapToDouble(this::of).toArray();
    }
}
