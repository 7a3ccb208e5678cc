package org.tidewatch.research.concepts;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.CombinatoricsUtils;
import org.apache.commons.math3.util.MathArrays;

/**
 * How two groups of words differ along an axis, after the association test of Caliskan et al. (2017).
 *
 * @param effectSize the difference of the means, in standard deviations of both groups' words together
 * @param p two-sided: how often dealing the words out anew gives as large a difference
 * @param exact whether every way to deal them was tried
 */
public record Contrast(double firstMean, double secondMean, double effectSize, double p, boolean exact) {
    /** A sum that is taken in another order must still tie with itself. */
    private static final double ROUNDING = 1e-9;

    public static Contrast of(double[] first, double[] second, int permutations, long seed) {
        double[] pooled = MathArrays.concatenate(first, second);
        double mean = StatUtils.mean(pooled);
        double deviation = Math.sqrt(StatUtils.variance(pooled));
        double firstMean = StatUtils.mean(first);
        double secondMean = StatUtils.mean(second);

        // About the pooled mean, one group's sum decides the difference, so only the smaller is dealt.
        double[] centred = Arrays.stream(pooled).map(score -> score - mean).toArray();
        int dealt = Math.min(first.length, second.length);
        double observed = Math.abs(StatUtils.sum(centred, 0, first.length)) - ROUNDING;
        double ways = CombinatoricsUtils.binomialCoefficientDouble(pooled.length, dealt);
        boolean exact = ways <= permutations;
        // Counting the observed deal among the random ones keeps the test from rejecting too often.
        double p = exact
                ? reachedByAll(centred, dealt, observed) / ways
                : (1.0 + reachedAtRandom(centred, dealt, observed, permutations, seed)) / (1.0 + permutations);
        return new Contrast(firstMean, secondMean, deviation > 0 ? (firstMean - secondMean) / deviation : 0, p, exact);
    }

    private static int reachedByAll(double[] scores, int dealt, double observed) {
        int reached = 0;
        for (var deals = CombinatoricsUtils.combinationsIterator(scores.length, dealt); deals.hasNext(); ) {
            double sum = 0;
            for (int word : deals.next()) {
                sum += scores[word];
            }
            reached += Math.abs(sum) >= observed ? 1 : 0;
        }
        return reached;
    }

    private static int reachedAtRandom(double[] scores, int dealt, double observed, int permutations, long seed) {
        var random = new SplittableRandom(seed);
        int reached = 0;
        for (int deal = 0; deal < permutations; deal++) {
            double sum = 0;
            for (int i = 0; i < dealt; i++) {
                int other = random.nextInt(i, scores.length);
                double drawn = scores[other];
                scores[other] = scores[i];
                scores[i] = drawn;
                sum += drawn;
            }
            reached += Math.abs(sum) >= observed ? 1 : 0;
        }
        return reached;
    }
}
