package org.tidewatch.research.learning;

import java.util.Arrays;

/** Kept by row and by column, so that both products are sums of scaled arrays: the form that Java 17 vectorises. */
final class DenseFeatures extends Features {
    private final float[][] given;
    private final float[] centre;
    private final float[][] rows;
    private final float[][] columns;
    private final double spread;

    DenseFeatures(float[][] given) {
        this.given = given;
        var evenly = new float[1][given.length];
        Arrays.fill(evenly[0], 1f / given.length);
        centre = scaledSums(given, evenly, given[0].length)[0];
        rows = new float[given.length][centre.length];
        columns = new float[centre.length][given.length];
        double squares = 0;
        for (int example = 0; example < given.length; example++) {
            squares += place(example);
        }
        spread = squares / given.length;
    }

    private double place(int example) {
        double squares = 0;
        for (int dimension = 0; dimension < centre.length; dimension++) {
            float value = given[example][dimension] - centre[dimension];
            rows[example][dimension] = value;
            columns[dimension][example] = value;
            squares += value * value;
        }
        return squares;
    }

    @Override
    public int examples() {
        return rows.length;
    }

    @Override
    public int dimensions() {
        return columns.length;
    }

    @Override
    public Features select(int[] examples) {
        return new DenseFeatures(
                Arrays.stream(examples).mapToObj(example -> given[example]).toArray(float[][]::new));
    }

    @Override
    float[] centre() {
        return centre;
    }

    @Override
    double spread() {
        return spread;
    }

    @Override
    float[][] project(float[][] vectors) {
        return scaledSums(columns, vectors, examples());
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
}
