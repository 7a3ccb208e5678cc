package org.tidewatch.scorer.steering;

import java.util.Arrays;
import java.util.Comparator;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Finds the few tokens that may come next, so that steering need not go through the whole vocabulary again. */
final class Shortlist {
    private Shortlist() {}

    /** The likeliest tokens that are allowed, and the likeliest of each bag. */
    static int[] of(float[] logProbabilities, Guidance guidance, IntPredicate allowed) {
        IntStream tokens = Arrays.stream(likeliest(logProbabilities, guidance.shortlist(), allowed));
        for (Attribute attribute : guidance.attributes()) {
            if (attribute instanceof Attribute.Bag bag) {
                IntStream words = Arrays.stream(bag.tokens())
                        .filter(allowed)
                        .boxed()
                        .sorted(Comparator.comparingDouble(token -> -logProbabilities[token]))
                        .limit(guidance.shortlist())
                        .mapToInt(Integer::intValue);
                tokens = IntStream.concat(tokens, words);
            }
        }
        return tokens.distinct().toArray();
    }

    /** By insertion: the first tokens of a vocabulary are its commonest, so few later ones get in. */
    private static int[] likeliest(float[] scores, int most, IntPredicate allowed) {
        var best = new int[most];
        int count = 0;
        float least = Float.NEGATIVE_INFINITY;
        for (int token = 0; token < scores.length; token++) {
            if (scores[token] > least && allowed.test(token)) {
                int place = count < most ? count++ : most - 1;
                for (; place > 0 && scores[best[place - 1]] < scores[token]; place--) {
                    best[place] = best[place - 1];
                }
                best[place] = token;
                least = count == most ? scores[best[most - 1]] : least;
            }
        }
        return Arrays.copyOf(best, count);
    }
}
