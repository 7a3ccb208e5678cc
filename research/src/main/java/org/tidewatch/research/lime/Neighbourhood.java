package org.tidewatch.research.lime;

import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.CombinatoricsUtils;

/**
 * The sets of words to delete from a text, and how much each counts in the fit. Every number of deleted words, from
 * none to all but one, has an equal share of the samples. Each sample is then weighted by its nearness to the text.
 */
final class Neighbourhood {
    /** Of the kernel over the cosine distance, as in the authors' own package. */
    private static final double WIDTH = 0.25;

    private Neighbourhood() {}

    /** Each set comes once, and the first is the empty one. */
    static Map<BitSet, Double> of(int words, int samples, long seed) {
        var weights = new LinkedHashMap<BitSet, Double>();
        if (words <= 1) {
            weights.put(new BitSet(), (double) samples);
            weights.put(BitSet.valueOf(new long[] {words}), (double) samples);
            return weights;
        }
        var random = new SplittableRandom(seed);
        int spare = samples;
        // Sizes with few sets go first. They are listed in full, and leave their unused samples to the others.
        for (int turn = 0; turn < words; turn++) {
            int size = turn % 2 == 0 ? turn / 2 : words - (turn + 1) / 2;
            int draws = Math.max(1, spare / (words - turn));
            double share = nearness(size, words) * samples / words;
            double sets = CombinatoricsUtils.binomialCoefficientDouble(words, size);
            int wanted = (int) Math.min(draws, sets);
            if (sets <= draws) {
                CombinatoricsUtils.combinationsIterator(words, size)
                        .forEachRemaining(set -> weights.put(bitsOf(set, size), share / wanted));
            } else {
                int[] order = IntStream.range(0, words).toArray();
                for (int end = weights.size() + wanted; weights.size() < end; ) {
                    weights.put(draw(order, size, random), share / wanted);
                }
            }
            spare -= wanted;
        }
        return weights;
    }

    private static double nearness(int deleted, int words) {
        double distance = 1 - Math.sqrt(1 - (double) deleted / words);
        return StrictMath.exp(-distance * distance / (2 * WIDTH * WIDTH));
    }

    private static BitSet draw(int[] order, int size, SplittableRandom random) {
        for (int i = 0; i < size; i++) {
            int other = random.nextInt(i, order.length);
            int word = order[other];
            order[other] = order[i];
            order[i] = word;
        }
        return bitsOf(order, size);
    }

    private static BitSet bitsOf(int[] words, int count) {
        var bits = new BitSet();
        for (int i = 0; i < count; i++) {
            bits.set(words[i]);
        }
        return bits;
    }
}
