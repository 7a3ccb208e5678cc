package org.tidewatch.research.users.algebra;

import java.util.Arrays;
import java.util.SplittableRandom;

/** A small neural network with bounded hidden layers, which learns a squared error one example at a time. */
final class Perceptron {
    /** For each layer, a row for each input, and a last one of biases. */
    private final float[][][] layers;

    private Perceptron(float[][][] layers) {
        this.layers = layers;
    }

    /** @param widths of the input, whose length should be about 1, of each hidden layer and of the output */
    static Perceptron random(SplittableRandom random, int... widths) {
        var layers = new float[widths.length - 1][][];
        for (int layer = 0; layer < layers.length; layer++) {
            int outputs = widths[layer + 1];
            double reach = Math.sqrt(3.0 / (layer == 0 ? 2 : widths[layer]));
            layers[layer] = new float[widths[layer] + 1][];
            Arrays.setAll(
                    layers[layer],
                    row -> Vectors.floats(random.doubles(outputs, -reach, reach).toArray(), 0, outputs));
        }
        return new Perceptron(layers);
    }

    Perceptron copy() {
        return new Perceptron(Arrays.stream(layers)
                .map(rows -> Arrays.stream(rows).map(float[]::clone).toArray(float[][]::new))
                .toArray(float[][][]::new));
    }

    float[] apply(float[] input) {
        return statesOf(input)[layers.length];
    }

    /** A step of gradient descent. Each layer's rate is divided by its input's squared length, which keeps it stable. */
    void learn(float[] input, float[] target, float rate) {
        float[][] states = statesOf(input);
        float[] error = target.clone();
        Vectors.add(error, -1, states[layers.length]);
        for (int layer = layers.length - 1; layer >= 0; layer--) {
            float[] below = states[layer];
            float step = rate / (1 + Vectors.dot(below, below));
            var errorBelow = new float[below.length];
            for (int i = 0; i < below.length; i++) {
                if (layer > 0) {
                    // The derivative of the activation, from its value.
                    float room = 1 - below[i] * below[i];
                    errorBelow[i] = room * (float) Math.sqrt(Math.max(0, room)) * Vectors.dot(layers[layer][i], error);
                }
                Vectors.add(layers[layer][i], step * below[i], error);
            }
            Vectors.add(layers[layer][below.length], step, error);
            error = errorBelow;
        }
    }

    private float[][] statesOf(float[] input) {
        var states = new float[layers.length + 1][];
        states[0] = input;
        for (int layer = 0; layer < layers.length; layer++) {
            float[] below = states[layer];
            float[] sums = layers[layer][below.length].clone();
            for (int i = 0; i < below.length; i++) {
                Vectors.add(sums, below[i], layers[layer][i]);
            }
            // Shaped like tanh, and many times faster.
            for (int i = 0; i < sums.length && layer < layers.length - 1; i++) {
                sums[i] /= (float) Math.sqrt(1 + sums[i] * sums[i]);
            }
            states[layer + 1] = sums;
        }
        return states;
    }
}
