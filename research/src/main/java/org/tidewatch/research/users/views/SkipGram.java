package org.tidewatch.research.users.views;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.tidewatch.research.users.algebra.Vectors;

/**
 * Skip-gram with negative sampling (Mikolov et al. 2013), over nodes or words. The contexts of one position
 * share their negatives, which are weighted to match: the same objective, for a third of the arithmetic.
 */
final class SkipGram {
    static final int WINDOW = 5;
    private static final float LAST_RATE = 0.0001f;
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

    /** @param frequencies how often each node or word occurs; only their ratios matter */
    SkipGram(double[] frequencies, int dimensions, SplittableRandom random) {
        this.random = random;
        contexts = new float[frequencies.length][dimensions];
        change = new float[dimensions];
        double[] shares = Arrays.stream(frequencies)
                .map(frequency -> Math.pow(frequency, POWER_OF_NOISE))
                .toArray();
        double scale =
                (double) NOISE_PER_NODE * shares.length / Arrays.stream(shares).sum();
        noise = IntStream.range(0, shares.length)
                .flatMap(node -> IntStream.range(0, (int) Math.ceil(scale * shares[node]))
                        .map(unused -> node))
                .toArray();
    }

    /** Falls evenly as the progress runs from 0 to 1. */
    static float rateAt(float first, double progress) {
        return (float) (first + (LAST_RATE - first) * progress);
    }

    /** A short random vector to start from. */
    float[] newVector() {
        var vector = new float[change.length];
        for (int i = 0; i < vector.length; i++) {
            vector[i] = (float) (random.nextDouble(-1, 1) / vector.length);
        }
        return vector;
    }

    /** Moves the vector of each of a sequence's first members toward the members around it. */
    void learnSequence(float[][] vectors, int[] sequence, int length, float rate) {
        for (int at = 0; at < length; at++) {
            int reach = 1 + random.nextInt(WINDOW);
            learn(vectors[sequence[at]], sequence, Math.max(0, at - reach), Math.min(length, at + reach + 1), at, rate);
        }
    }

    /** From now on only the given vectors learn, so that they land in the space as it is. */
    void freeze() {
        frozen = true;
    }

    /** Moves a vector toward the members of a sequence from {@code from} until {@code to}, but for that at {@code own}. */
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
        if (frozen) {
            Vectors.add(change, gradient, context);
        } else {
            exchange(change, context, vector, gradient);
        }
    }

    /** Both updates in one loop, since starting a loop costs as much as running one this short. */
    private static void exchange(float[] change, float[] context, float[] vector, float gradient) {
        for (int i = 0; i < change.length; i++) {
            float before = context[i];
            change[i] += gradient * before;
            context[i] = before + gradient * vector[i];
        }
    }
}
