package org.tidewatch.research.statistics;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Holm's step-down adjustment of p-values, which bounds the chance of any false finding among several tests. */
public final class Holm {
    private Holm() {}

    /** Returns the adjusted p-values in the order given. */
    public static double[] adjust(double... p) {
        List<Integer> smallestFirst = IntStream.range(0, p.length)
                .boxed()
                .sorted(Comparator.comparingDouble(test -> p[test]))
                .toList();
        var adjusted = new double[p.length];
        double highest = 0;
        int remaining = p.length;
        for (int test : smallestFirst) {
            highest = Math.min(1, Math.max(highest, remaining-- * p[test]));
            adjusted[test] = highest;
        }
        return adjusted;
    }
}
