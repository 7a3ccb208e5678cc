package org.tidewatch.research.users.algebra;

import java.util.Random;
import org.ejml.data.DMatrixRMaj;
import org.ejml.data.DMatrixSparseCSC;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.RandomMatrices_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;

/** The leading singular directions of a sparse matrix, by the randomised method of Halko, Martinsson and Tropp (2011). */
public final class TruncatedSvd {
    private static final int SPARE_DIMENSIONS = 10;
    private static final int POWER_ITERATIONS = 4;

    private TruncatedSvd() {}

    /** Each column's coordinates along the directions that the first {@code fitted} columns give. */
    public static float[][] coordinates(DMatrixSparseCSC matrix, int fitted, int dimensions, long seed) {
        int width = Math.min(dimensions + SPARE_DIMENSIONS, Math.min(fitted, matrix.numRows));
        DMatrixRMaj basis = RandomMatrices_DDRM.rectangleGaussian(fitted, width, 0, 1, new Random(seed));
        for (int iteration = 0; iteration <= POWER_ITERATIONS; iteration++) {
            basis = orthonormal(Vectors.matrixOf(gather(matrix, fitted, scatter(matrix, basis)), fitted));
        }
        float[][] products = gather(matrix, matrix.numCols, scatter(matrix, basis));
        Eigen squares =
                Eigen.of(CommonOps_DDRM.multTransA(basis, Vectors.matrixOf(products, fitted), null), dimensions);
        CommonOps_DDRM.divideCols(
                squares.vectors(),
                squares.values().stream().mapToDouble(Math::sqrt).toArray());
        return Vectors.times(products, squares.vectors());
    }

    /** The matrix's first columns times the factors. Both products add whole rows of floats, which Java vectorises. */
    private static float[][] scatter(DMatrixSparseCSC matrix, DMatrixRMaj factors) {
        float[][] rows = Vectors.rowsOf(factors);
        var sums = new float[matrix.numRows][factors.numCols];
        for (int column = 0; column < rows.length; column++) {
            for (int entry = matrix.col_idx[column]; entry < matrix.col_idx[column + 1]; entry++) {
                Vectors.add(sums[matrix.nz_rows[entry]], (float) matrix.nz_values[entry], rows[column]);
            }
        }
        return sums;
    }

    /** The transpose of the matrix's first columns times the factors. */
    private static float[][] gather(DMatrixSparseCSC matrix, int columns, float[][] factors) {
        var sums = new float[columns][factors[0].length];
        for (int column = 0; column < columns; column++) {
            for (int entry = matrix.col_idx[column]; entry < matrix.col_idx[column + 1]; entry++) {
                Vectors.add(sums[column], (float) matrix.nz_values[entry], factors[matrix.nz_rows[entry]]);
            }
        }
        return sums;
    }

    private static DMatrixRMaj orthonormal(DMatrixRMaj columns) {
        var qr = DecompositionFactory_DDRM.qr(columns.numRows, columns.numCols);
        // It reports failure for dependent columns, and its Q is orthonormal all the same.
        qr.decompose(columns);
        return qr.getQ(null, true);
    }
}
