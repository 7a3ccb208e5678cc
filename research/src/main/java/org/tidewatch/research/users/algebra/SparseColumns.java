package org.tidewatch.research.users.algebra;

import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import org.ejml.data.DMatrixSparseCSC;

/** Sparse matrices with a column for each profile. Both products add whole rows of floats, which Java vectorises. */
public final class SparseColumns {
    private SparseColumns() {}

    /** Each map gives a column's values by row. */
    public static DMatrixSparseCSC ofUnitLength(List<? extends SortedMap<Integer, Double>> columns, int rows) {
        var matrix = new DMatrixSparseCSC(
                rows, columns.size(), columns.stream().mapToInt(Map::size).sum());
        for (int column = 0; column < columns.size(); column++) {
            double length = Math.sqrt(columns.get(column).values().stream()
                    .mapToDouble(value -> value * value)
                    .sum());
            columns.get(column).forEach((row, value) -> {
                matrix.nz_rows[matrix.nz_length] = row;
                matrix.nz_values[matrix.nz_length++] = value / length;
            });
            matrix.col_idx[column + 1] = matrix.nz_length;
        }
        matrix.indicesSorted = true;
        return matrix;
    }

    /** The matrix's first columns times the factors, which have a row for each of those. */
    static float[][] scatter(DMatrixSparseCSC matrix, float[][] factors) {
        var sums = new float[matrix.numRows][factors[0].length];
        for (int column = 0; column < factors.length; column++) {
            for (int entry = matrix.col_idx[column]; entry < matrix.col_idx[column + 1]; entry++) {
                Vectors.add(sums[matrix.nz_rows[entry]], (float) matrix.nz_values[entry], factors[column]);
            }
        }
        return sums;
    }

    /** The transpose of the matrix's first columns times the factors. */
    static float[][] gather(DMatrixSparseCSC matrix, int columns, float[][] factors) {
        var sums = new float[columns][factors[0].length];
        for (int column = 0; column < columns; column++) {
            for (int entry = matrix.col_idx[column]; entry < matrix.col_idx[column + 1]; entry++) {
                Vectors.add(sums[column], (float) matrix.nz_values[entry], factors[matrix.nz_rows[entry]]);
            }
        }
        return sums;
    }
}
