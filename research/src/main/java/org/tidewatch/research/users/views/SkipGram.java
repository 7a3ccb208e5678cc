package org.tidewatch.research.users.views;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.tidewatch.research.users.algebra.Vectors;

/**
 * Skip-gram with negative sampling (Mikolov et al. 2013), over the nodes of a network. The contexts of one position
 * share their negatives, which are weighted to match: the same objective, for a third of the arithmetic.
 */
final class SkipGram {
    private static final int NEGATIVES = 5;
    private static final double POWER_OF_NOISE = 0.75;
    private static final int NOISE_PER_NODE = 32;
    private static final int STEPS_PER_LOGIT = 64;
    private static final int MAX_LOGIT = 8;
    private static final float[] SIGMOID = new float[2 * MAX_LOGIT * STEPS_PER_LOGIT];

    static {
        for (int i = 0; i < SIGMOID.length; i++) {
            SIGMOID[i] = (float) (1 / (1 + Math.exp(MAX_LOGIT - (i + 0.5) / STEPS_PER_LOGIT)));
        }
    }

    private final float[][] contexts;
    private final int[] noise;
    private final float[] change;
    private final SplittableRandom random;
    private boolean frozen;

    SkipGram(Network network, int dimensions, SplittableRandom random) {
        this.random = random;
        contexts = new float[network.size()][dimensions];
        change = new float[dimensions];
        // Walks visit a node in proportion to its weight.
        var shares = new double[network.size()];
        Arrays.setAll(shares, node -> Math.pow(network.edgesOf(node).weight(), POWER_OF_NOISE));
        double scale =
                (double) NOISE_PER_NODE * shares.length / Arrays.stream(shares).sum();
        noise = IntStream.range(0, shares.length)
                .flatMap(node -> IntStream.range(0, (int) Math.ceil(scale * shares[node]))
                        .map(unused -> node))
                .toArray();
    }

    /** From now on only the given vectors learn, so that they land in the space as it is. */
    void freeze() {
        frozen = true;
    }

    /** Moves a vector toward the nodes of a walk from {@code from} until {@code to}, but for that at {@code own}. */
    void learn(float[] vector, int[] walk, int from, int to, int own, float rate) {
        Arrays.fill(change, 0);
        int positives = 0;
        for (int at = from; at < to; at++) {
            if (at != own) {
                step(vector, contexts[walk[at]], 1, rate);
                positives++;
            }
        }
        for (int i = 0; i < NEGATIVES; i++) {
            step(vector, contexts[noise[random.nextInt(noise.length)]], 0, rate * positives);
        }
        Vectors.add(vector, 1, change);
    }

    private void step(float[] vector, float[] context, float truth, float rate) {
        int place = (int) ((Vectors.dot(vector, context) + MAX_LOGIT) * STEPS_PER_LOGIT);
        float gradient = rate * (truth - SIGMOID[Math.max(0, Math.min(SIGMOID.length - 1, place))]);
        Vectors.add(change, gradient, context);
        if (!frozen) {
            Vectors.add(context, gradient, vector);
        }
    }
}
