package org.tidewatch.research.heads;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * Turns probabilities into labels. An independent label is given from its threshold up; of exclusive ones, the one
 * that is highest for its threshold.
 */
@SuppressWarnings("ArrayRecordComponent")
public record Thresholds(boolean exclusive, double[] values) {
    private static final int MAX_ROUNDS = 30;
    private static final double SETTLED = 1e-3;
    private static final double LOWEST = 1e-6;

    /** Those that give each label as much weight as truly has it. Both texts' labels and the result are masks. */
    static Thresholds matchingCounts(boolean exclusive, double[][] probabilities, long[] actual, double[] weights) {
        var values = new double[probabilities[0].length];
        Arrays.fill(values, 1);
        // Exclusive labels take texts from each other, so they are set in turn until none moves.
        boolean moved = true;
        for (int round = 0; moved && round < (exclusive ? MAX_ROUNDS : 1); round++) {
            moved = false;
            for (int label = 0; label < values.length; label++) {
                var claims = new double[actual.length];
                double wanted = 0;
                for (int row = 0; row < actual.length; row++) {
                    double[] own = probabilities[row];
                    claims[row] = own[label] / (exclusive ? strongestRival(own, values, label) : 1);
                    wanted += (actual[row] >> label & 1) * weights[row];
                }
                double cut = Math.max(LOWEST, cut(claims, weights, wanted));
                moved |= Math.abs(cut / values[label] - 1) > SETTLED;
                values[label] = cut;
            }
        }
        // Only the ratios of exclusive thresholds matter.
        double scale = exclusive ? Arrays.stream(values).sum() : 1;
        return new Thresholds(
                exclusive,
                Arrays.stream(values).map(value -> (float) (value / scale)).toArray());
    }

    /** A bit for each label that is given. */
    long decide(double[] probabilities) {
        long given = 0;
        int best = 0;
        for (int label = 0; label < values.length; label++) {
            given |= probabilities[label] >= values[label] ? 1L << label : 0;
            best = probabilities[label] / values[label] > probabilities[best] / values[best] ? label : best;
        }
        return exclusive ? 1L << best : given;
    }

    private static double strongestRival(double[] probabilities, double[] thresholds, int label) {
        double strongest = Float.MIN_NORMAL;
        for (int rival = 0; rival < thresholds.length; rival++) {
            strongest = rival == label ? strongest : Math.max(strongest, probabilities[rival] / thresholds[rival]);
        }
        return strongest;
    }

    /** Halfway between two claims, such that the weight above it is nearest to what is wanted. */
    private static double cut(double[] claims, double[] weights, double wanted) {
        int[] strongestFirst = IntStream.range(0, claims.length)
                .boxed()
                .sorted(Comparator.comparingDouble(row -> -claims[row]))
                .mapToInt(row -> row)
                .toArray();
        int last = 0;
        double taken = weights[strongestFirst[0]];
        while (last + 2 < claims.length && taken + weights[strongestFirst[last + 1]] / 2 < wanted) {
            taken += weights[strongestFirst[++last]];
        }
        return Math.sqrt(claims[strongestFirst[last]] * claims[strongestFirst[last + 1]]);
    }
}
