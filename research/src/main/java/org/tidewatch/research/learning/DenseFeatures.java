package org.tidewatch.research.learning;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Kept by row and by column, so that both products are sums of scaled arrays: the form that Java 17 vectorises. A
 * selection shares the arrays of the whole, and its centre and spread.
 */
final class DenseFeatures extends Features {
    private final Whole whole;
    private final int[] chosen;
    private final float[][] rows;

    DenseFeatures(float[][] rows) {
        this(new Whole(rows), IntStream.range(0, rows.length).toArray());
    }

    private DenseFeatures(Whole whole, int[] chosen) {
        this.whole = whole;
        this.chosen = chosen;
        rows = Arrays.stream(chosen).mapToObj(example -> whole.rows[example]).toArray(float[][]::new);
    }

    @Override
    public int examples() {
        return chosen.length;
    }

    @Override
    public int dimensions() {
        return whole.centre.length;
    }

    @Override
    public Features select(int[] examples) {
        return new DenseFeatures(
                whole, Arrays.stream(examples).map(example -> chosen[example]).toArray());
    }

    @Override
    float[] centre() {
        return whole.centre;
    }

    @Override
    double spread() {
        return whole.squares / whole.rows.length;
    }

    @Override
    float[][] project(float[][] vectors) {
        float[][] ofAll = scaledSums(whole.columns, vectors, whole.rows.length);
        var products = new float[vectors.length][chosen.length];
        for (int vector = 0; vector < vectors.length; vector++) {
            for (int example = 0; example < chosen.length; example++) {
                products[vector][example] = ofAll[vector][chosen[example]];
            }
        }
        return products;
    }

    @Override
    float[][] combine(float[][] factors) {
        return scaledSums(rows, factors, dimensions());
    }

    /** Takes the arrays two at a time, for all the sums while they are in the cache. */
    private static float[][] scaledSums(float[][] arrays, float[][] factors, int length) {
        var sums = new float[factors.length][length];
        for (int first = 0; first < arrays.length; first += 2) {
            int second = Math.min(first + 1, arrays.length - 1);
            for (int sum = 0; sum < sums.length; sum++) {
                float[] by = factors[sum];
                add(sums[sum], by[first], arrays[first], second > first ? by[second] : 0, arrays[second]);
            }
        }
        return sums;
    }

    private static void add(float[] sum, float a, float[] first, float b, float[] second) {
        for (int i = 0; i < sum.length; i++) {
            sum[i] += a * first[i] + b * second[i];
        }
    }

    private static final class Whole {
        final float[] centre;
        final float[][] rows;
        final float[][] columns;
        double squares;

        Whole(float[][] given) {
            var evenly = new float[1][given.length];
            Arrays.fill(evenly[0], 1f / given.length);
            centre = scaledSums(given, evenly, given[0].length)[0];
            rows = new float[given.length][centre.length];
            columns = new float[centre.length][given.length];
            for (int example = 0; example < given.length; example++) {
                place(example, given[example]);
            }
        }

        private void place(int example, float[] row) {
            for (int dimension = 0; dimension < centre.length; dimension++) {
                float value = row[dimension] - centre[dimension];
                rows[example][dimension] = value;
                columns[dimension][example] = value;
                squares += value * value;
            }
        }
    }
}
