package org.tidewatch.research.learning;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** A seeded division of examples that gives each part its share of every stratum, as nearly as can be. */
public final class Folds {
    private final int[] foldOf;
    private final int count;

    private Folds(int[] foldOf, int count) {
        this.foldOf = foldOf;
        this.count = count;
    }

    /** Equal folds. The strata are numbered from 0, and are usually the classes. */
    public static Folds stratified(int[] strata, int count, long seed) {
        return grouped(strata, IntStream.range(0, strata.length).toArray(), count, seed);
    }

    /** Equal folds in which examples of one group, such as the copies of a text, stay together. */
    public static Folds grouped(int[] strata, int[] groups, int count, long seed) {
        var shares = new double[count];
        Arrays.fill(shares, 1);
        return inShares(strata, groups, shares, seed);
    }

    /** A part for each share. A group belongs to the stratum of its first example. */
    public static Folds inShares(int[] strata, int[] groups, double[] shares, long seed) {
        var byGroup = new LinkedHashMap<Integer, List<Integer>>();
        for (int example = 0; example < groups.length; example++) {
            byGroup.computeIfAbsent(groups[example], group -> new ArrayList<>()).add(example);
        }
        var order = new ArrayList<>(byGroup.values());
        Collections.shuffle(order, new Random(seed));
        // Large groups go first, so that the small ones can even out the parts.
        order.sort(Comparator.<List<Integer>>comparingInt(members -> strata[members.get(0)])
                .thenComparingInt(members -> -members.size()));
        var foldOf = new int[strata.length];
        var sizes = new int[shares.length];
        var ofStrata = new int[Arrays.stream(strata).max().orElse(0) + 1][shares.length];
        for (List<Integer> members : order) {
            int[] ofStratum = ofStrata[strata[members.get(0)]];
            int emptiest = IntStream.range(0, shares.length)
                    .boxed()
                    .min(Comparator.<Integer>comparingDouble(fold -> (ofStratum[fold] + 0.5) / shares[fold])
                            .thenComparingDouble(fold -> sizes[fold] / shares[fold]))
                    .orElseThrow();
            members.forEach(example -> foldOf[example] = emptiest);
            ofStratum[emptiest] += members.size();
            sizes[emptiest] += members.size();
        }
        return new Folds(foldOf, shares.length);
    }

    public int count() {
        return count;
    }

    /** The examples of a fold, in their order. */
    public int[] inside(int fold) {
        return IntStream.range(0, foldOf.length)
                .filter(example -> foldOf[example] == fold)
                .toArray();
    }

    /** The examples of all the other folds. */
    public int[] outside(int fold) {
        return IntStream.range(0, foldOf.length)
                .filter(example -> foldOf[example] != fold)
                .toArray();
    }
}
