package org.tidewatch.research.learning;

import java.util.Arrays;
import org.ejml.data.DMatrixSparseCSC;

/** A column for each example. They are not centred, which would fill in the zeros. */
final class SparseFeatures extends Features {
    private final DMatrixSparseCSC matrix;

    SparseFeatures(DMatrixSparseCSC matrix) {
        this.matrix = matrix;
    }

    @Override
    public int examples() {
        return matrix.numCols;
    }

    @Override
    public int dimensions() {
        return matrix.numRows;
    }

    @Override
    public Features select(int[] examples) {
        var chosen = new DMatrixSparseCSC(
                dimensions(),
                examples.length,
                Arrays.stream(examples).map(this::entriesOf).sum());
        for (int i = 0; i < examples.length; i++) {
            int from = matrix.col_idx[examples[i]];
            int entries = entriesOf(examples[i]);
            System.arraycopy(matrix.nz_rows, from, chosen.nz_rows, chosen.nz_length, entries);
            System.arraycopy(matrix.nz_values, from, chosen.nz_values, chosen.nz_length, entries);
            chosen.nz_length += entries;
            chosen.col_idx[i + 1] = chosen.nz_length;
        }
        return new SparseFeatures(chosen);
    }

    private int entriesOf(int example) {
        return matrix.col_idx[example + 1] - matrix.col_idx[example];
    }

    @Override
    float[] centre() {
        return new float[dimensions()];
    }

    @Override
    double spread() {
        double squares = 0;
        for (int entry = 0; entry < matrix.nz_length; entry++) {
            squares += matrix.nz_values[entry] * matrix.nz_values[entry];
        }
        return squares / examples();
    }

    @Override
    float[][] project(float[][] vectors) {
        var products = new float[vectors.length][examples()];
        for (int i = 0; i < vectors.length; i++) {
            for (int example = 0; example < matrix.numCols; example++) {
                products[i][example] = dot(example, vectors[i]);
            }
        }
        return products;
    }

    private float dot(int example, float[] vector) {
        double sum = 0;
        for (int entry = matrix.col_idx[example]; entry < matrix.col_idx[example + 1]; entry++) {
            sum += matrix.nz_values[entry] * vector[matrix.nz_rows[entry]];
        }
        return (float) sum;
    }

    @Override
    float[][] combine(float[][] factors) {
        var sums = new float[factors.length][dimensions()];
        for (int i = 0; i < factors.length; i++) {
            for (int example = 0; example < matrix.numCols; example++) {
                add(sums[i], factors[i][example], example);
            }
        }
        return sums;
    }

    private void add(float[] sum, float factor, int example) {
        for (int entry = matrix.col_idx[example]; entry < matrix.col_idx[example + 1]; entry++) {
            sum[matrix.nz_rows[entry]] += factor * (float) matrix.nz_values[entry];
        }
    }
}
