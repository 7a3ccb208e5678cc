package org.tidewatch.research.evaluation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Whether one signal's probabilities mean what they say.
 *
 * @param ece the expected calibration error: the gap between probability and frequency, averaged over the texts
 * @param baselineBrier the Brier score of giving every text the signal's true share
 * @param bins tenths of the range of probabilities, the empty ones left out
 */
public record Calibration(double ece, double brier, double baselineBrier, List<Bin> bins) {
    static final int BINS = 10;

    /** The texts with a probability above {@code from} and up to {@code to}; the first bin also holds 0. */
    public record Bin(double from, double to, int rows, double meanProbability, double frequency) {}

    static final class Builder {
        private final int[] rows = new int[BINS];
        private final double[] weights = new double[BINS];
        private final double[] positives = new double[BINS];
        private final double[] sums = new double[BINS];
        private double squaredError;

        /** The truth is the share of the text's coders who gave it the signal. */
        void add(double probability, double truth, double weight) {
            int bin = Math.max(0, (int) Math.ceil(probability * BINS) - 1);
            rows[bin]++;
            weights[bin] += weight;
            positives[bin] += weight * truth;
            sums[bin] += weight * probability;
            squaredError +=
                    weight * (truth * (1 - probability) * (1 - probability) + (1 - truth) * probability * probability);
        }

        /** Null if no text had a probability. */
        @Nullable
        Calibration build() {
            var bins = new ArrayList<Bin>();
            double gaps = 0;
            for (int i = 0; i < BINS; i++) {
                if (rows[i] > 0) {
                    bins.add(new Bin(
                            (double) i / BINS,
                            (i + 1.0) / BINS,
                            rows[i],
                            sums[i] / weights[i],
                            positives[i] / weights[i]));
                    gaps += Math.abs(sums[i] - positives[i]);
                }
            }
            double total = Arrays.stream(weights).sum();
            double share = Arrays.stream(positives).sum() / total;
            return bins.isEmpty()
                    ? null
                    : new Calibration(gaps / total, squaredError / total, share * (1 - share), bins);
        }
    }
}
