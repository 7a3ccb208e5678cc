package org.tidewatch.scorer.steering;

import java.util.Arrays;
import java.util.Comparator;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.tidewatch.scorer.model.Tensor;

/**
 * The choice of one text's next token from a shortlist. The loss is the KL divergence from the unsteered distribution,
 * times its weight, less each attribute's objective, times its strength.
 */
final class NextToken {
    private final Guidance guidance;
    private final int[] tokens;
    private final IntPredicate written;
    private final float[][] rows;
    private final double[] unsteered;

    /**
     * @param written whether the model has put a token into this text before
     * @param state the last hidden state before any steering
     */
    NextToken(Guidance guidance, Tensor predictions, int[] tokens, IntPredicate written, float[] state) {
        this.guidance = guidance;
        this.tokens = tokens;
        this.written = written;
        rows = new float[tokens.length][state.length];
        for (int i = 0; i < tokens.length; i++) {
            predictions.readRow(tokens[i], rows[i]);
        }
        unsteered = logProbabilitiesAt(state);
    }

    /** The loss's gradient with respect to the last hidden state. */
    float[] gradientAt(float[] state) {
        double[] steered = logProbabilitiesAt(state);
        double[] toLogits = gradientOfPenalty(steered);
        var gradient = new float[state.length];
        for (Attribute attribute : guidance.attributes()) {
            if (attribute instanceof Attribute.Bag bag) {
                addGradientOf(bag, steered, toLogits);
            } else if (attribute instanceof Attribute.Layer layer) {
                Vectors.add(gradient, layer.weights(), -layer.strength());
            }
        }
        for (int i = 0; i < rows.length; i++) {
            if (toLogits[i] != 0) {
                Vectors.add(gradient, rows[i], toLogits[i]);
            }
        }
        return gradient;
    }

    /** The logarithms of the shortlist's probabilities: a geometric mean of the steered and the unsteered ones. */
    double[] fusedAt(float[] state) {
        double[] fused = logProbabilitiesAt(state);
        for (int i = 0; i < fused.length; i++) {
            fused[i] = guidance.fusion() * fused[i] + (1 - guidance.fusion()) * unsteered[i];
        }
        return Vectors.logSoftmax(fused);
    }

    int drawAt(float[] state, SplittableRandom random) {
        double[] fused = fusedAt(state);
        int[] best = IntStream.range(0, fused.length)
                .boxed()
                .sorted(Comparator.comparingDouble(i -> -fused[i]))
                .limit(guidance.topK())
                .mapToInt(Integer::intValue)
                .toArray();
        double left = random.nextDouble()
                * Arrays.stream(best).mapToDouble(i -> Math.exp(fused[i])).sum();
        for (int i : best) {
            left -= Math.exp(fused[i]);
            if (left < 0) {
                return tokens[i];
            }
        }
        return tokens[best[0]];
    }

    private double[] gradientOfPenalty(double[] steered) {
        double divergence = 0;
        for (int i = 0; i < steered.length; i++) {
            divergence += Math.exp(steered[i]) * (steered[i] - unsteered[i]);
        }
        var toLogits = new double[steered.length];
        for (int i = 0; i < steered.length; i++) {
            toLogits[i] = guidance.klWeight() * Math.exp(steered[i]) * (steered[i] - unsteered[i] - divergence);
        }
        return toLogits;
    }

    /** A word that is already written stops pulling, or the text would repeat it. */
    private void addGradientOf(Attribute.Bag bag, double[] steered, double[] toLogits) {
        int[] members = IntStream.range(0, tokens.length)
                .filter(i -> Arrays.binarySearch(bag.tokens(), tokens[i]) >= 0)
                .filter(i -> bag.strength() < 0 || !written.test(tokens[i]))
                .toArray();
        if (members.length == 0) {
            return;
        }
        double[] withinBag = Vectors.logSoftmax(
                Arrays.stream(members).mapToDouble(i -> steered[i]).toArray());
        for (int i = 0; i < steered.length; i++) {
            toLogits[i] += bag.strength() * Math.exp(steered[i]);
        }
        for (int member = 0; member < members.length; member++) {
            toLogits[members[member]] -= bag.strength() * Math.exp(withinBag[member]);
        }
    }

    private double[] logProbabilitiesAt(float[] state) {
        var logits = new double[rows.length];
        Arrays.setAll(logits, i -> Vectors.dot(rows[i], state));
        return Vectors.logSoftmax(logits);
    }
}
