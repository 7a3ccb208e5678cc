package org.tidewatch.research.users.algebra;

import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/** Arithmetic on rows of floats. A row of zeros stands for a vector that is missing. */
public final class Vectors {
    private Vectors() {}

    /** Four sums at once, since Java may not reorder one. */
    public static float dot(float[] left, float[] right) {
        float a = 0;
        float b = 0;
        float c = 0;
        float d = 0;
        int i = 0;
        for (; i < left.length - 3; i += 4) {
            a += left[i] * right[i];
            b += left[i + 1] * right[i + 1];
            c += left[i + 2] * right[i + 2];
            d += left[i + 3] * right[i + 3];
        }
        for (; i < left.length; i++) {
            a += left[i] * right[i];
        }
        return (a + b) + (c + d);
    }

    public static void add(float[] sum, float factor, float[] vector) {
        for (int i = 0; i < sum.length; i++) {
            sum[i] += factor * vector[i];
        }
    }

    public static float[] scaled(float[] vector, double factor) {
        var scaled = new float[vector.length];
        add(scaled, (float) factor, vector);
        return scaled;
    }

    public static float[] unit(float[] vector) {
        return isMissing(vector) ? vector : scaled(vector, 1 / Math.sqrt(dot(vector, vector)));
    }

    public static boolean isMissing(float[] vector) {
        return dot(vector, vector) == 0;
    }

    /** Centres the rows on the first {@code users}, and gives those a total variance of 1. Missing rows stay 0. */
    public static float[][] standardised(float[][] rows, int users) {
        List<float[]> present =
                Arrays.stream(rows, 0, users).filter(row -> !isMissing(row)).toList();
        var mean = new float[rows[0].length];
        present.forEach(row -> add(mean, 1f / present.size(), row));
        var centred = new float[rows.length][mean.length];
        for (int row = 0; row < rows.length; row++) {
            if (!isMissing(rows[row])) {
                add(centred[row], 1, rows[row]);
                add(centred[row], -1, mean);
            }
        }
        double variance = Arrays.stream(centred, 0, users)
                        .mapToDouble(row -> dot(row, row))
                        .sum()
                / present.size();
        // Users who are all alike differ by rounding, which must not be blown up.
        double factor = variance > 1e-8 ? 1 / Math.sqrt(variance) : 0;
        Arrays.setAll(centred, row -> scaled(centred[row], factor));
        return centred;
    }

    public static float[][] sideBySide(List<float[][]> views) {
        var joined = new float[views.get(0).length][];
        Arrays.setAll(joined, row -> views.stream().map(view -> view[row]).reduce(new float[0], ArrayUtils::addAll));
        return joined;
    }

    /** The dot product of each pair of columns, over the first rows. */
    static float[][] gram(float[][] rows, int count) {
        var gram = new float[rows[0].length][rows[0].length];
        for (int row = 0; row < count; row++) {
            for (int column = 0; column < gram.length; column++) {
                if (rows[row][column] != 0) {
                    add(gram[column], rows[row][column], rows[row]);
                }
            }
        }
        return gram;
    }

    /** Of the first rows, which are centred. */
    static DMatrixRMaj covariance(float[][] rows, int count) {
        DMatrixRMaj covariance = matrixOf(gram(rows, count), rows[0].length);
        CommonOps_DDRM.divide(covariance, count);
        return covariance;
    }

    public static double[] doubles(float[] vector) {
        var doubles = new double[vector.length];
        Arrays.setAll(doubles, i -> vector[i]);
        return doubles;
    }

    public static float[] floats(double[] values, int from, int length) {
        var floats = new float[length];
        for (int i = 0; i < length; i++) {
            floats[i] = (float) values[from + i];
        }
        return floats;
    }

    public static DMatrixRMaj matrixOf(float[][] rows, int count) {
        return new DMatrixRMaj(
                Arrays.stream(rows, 0, count).map(Vectors::doubles).toArray(double[][]::new));
    }

    static float[][] rowsOf(DMatrixRMaj matrix) {
        var rows = new float[matrix.numRows][];
        Arrays.setAll(rows, row -> floats(matrix.data, row * matrix.numCols, matrix.numCols));
        return rows;
    }

    static float[][] times(float[][] rows, DMatrixRMaj matrix) {
        float[][] right = rowsOf(matrix);
        var products = new float[rows.length][matrix.numCols];
        for (int row = 0; row < rows.length; row++) {
            for (int i = 0; i < right.length; i++) {
                add(products[row], rows[row][i], right[i]);
            }
        }
        return products;
    }
}
