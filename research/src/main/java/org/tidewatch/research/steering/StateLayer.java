package org.tidewatch.research.steering;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.tidewatch.research.learning.Features;
import org.tidewatch.research.learning.LinearModel;
import org.tidewatch.research.learning.LogisticRegression;
import org.tidewatch.research.learning.Targets;

/**
 * One linear layer on the language model's mean hidden state.
 *
 * @param spread the standard deviation of its logits over the texts that it was fitted on
 */
@SuppressWarnings("ArrayRecordComponent") // Layers are never compared.
public record StateLayer(float[] weights, double bias, double spread) {
    /** For each text. It is strong, because a layer that leans on faint directions steers toward noise. */
    private static final double PENALTY = 0.2;

    /** Both classes count the same, however rare one is. */
    static StateLayer fit(float[][] states, boolean[] has) {
        int width = states[0].length;
        var scales = new double[width];
        Arrays.setAll(
                scales,
                i -> 1
                        / deviationOf(
                                Arrays.stream(states).mapToDouble(row -> row[i]).toArray()));
        var scaled = new float[states.length][width];
        for (int text = 0; text < states.length; text++) {
            for (int i = 0; i < width; i++) {
                scaled[text][i] = (float) (states[text][i] * scales[i]);
            }
        }
        int[] labels = IntStream.range(0, has.length).map(i -> has[i] ? 1 : 0).toArray();
        double share = Arrays.stream(labels).average().orElseThrow();
        double[] counts = Arrays.stream(labels)
                .mapToDouble(label -> 0.5 / (label == 1 ? share : 1 - share))
                .toArray();
        LinearModel model = new LogisticRegression(Features.dense(scaled), new Targets(labels, 2, counts))
                .fit(PENALTY * states.length);
        var weights = new float[width];
        for (int i = 0; i < width; i++) {
            weights[i] = (float) (model.weights()[0][i] * scales[i]);
        }
        var layer = new StateLayer(weights, model.biases()[0], 1);
        return new StateLayer(weights, layer.bias(), deviationOf(layer.logitsOf(states)));
    }

    double[] logitsOf(float[][] states) {
        return Arrays.stream(states).mapToDouble(this::logitOf).toArray();
    }

    double probabilityOf(float[] state) {
        return 1 / (1 + Math.exp(-logitOf(state)));
    }

    /** The weights in standard deviations, so that a strength means the same for every layer. */
    public float[] direction() {
        var direction = new float[weights.length];
        for (int i = 0; i < direction.length; i++) {
            direction[i] = (float) (weights[i] / spread);
        }
        return direction;
    }

    private double logitOf(float[] state) {
        double logit = bias;
        for (int i = 0; i < weights.length; i++) {
            logit += (double) weights[i] * state[i];
        }
        return logit;
    }

    /** Never 0. */
    private static double deviationOf(double[] values) {
        return Math.max(1e-6, Math.sqrt(StatUtils.populationVariance(values)));
    }
}
