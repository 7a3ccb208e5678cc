package org.tidewatch.research.users.algebra;

import java.util.Random;
import org.ejml.data.DMatrixRMaj;
import org.ejml.data.DMatrixSparseCSC;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.RandomMatrices_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.ops.DConvertMatrixStruct;

/** The leading singular directions of a sparse matrix, by the randomised method of Halko, Martinsson and Tropp (2011). */
public final class TruncatedSvd {
    private static final int SPARE_DIMENSIONS = 10;
    private static final int POWER_ITERATIONS = 4;

    private TruncatedSvd() {}

    /** Each column's coordinates along the directions that the first {@code fitted} columns give. */
    public static float[][] coordinates(DMatrixSparseCSC matrix, int fitted, int dimensions, long seed) {
        if (matrix.col_idx[fitted] == 0) {
            return new float[matrix.numCols][0];
        }
        int width = Math.min(dimensions + SPARE_DIMENSIONS, Math.min(fitted, matrix.numRows));
        DMatrixRMaj basis = RandomMatrices_DDRM.rectangleGaussian(fitted, width, 0, 1, new Random(seed));
        for (int iteration = 0; iteration <= POWER_ITERATIONS; iteration++) {
            basis = orthonormal(Vectors.matrixOf(
                    SparseColumns.gather(matrix, fitted, SparseColumns.scatter(matrix, Vectors.rowsOf(basis))),
                    fitted));
        }
        float[][] products =
                SparseColumns.gather(matrix, matrix.numCols, SparseColumns.scatter(matrix, Vectors.rowsOf(basis)));
        Eigen squares =
                Eigen.of(CommonOps_DDRM.multTransA(basis, Vectors.matrixOf(products, fitted), null), dimensions);
        CommonOps_DDRM.divideCols(
                squares.vectors(),
                squares.values().stream().mapToDouble(Math::sqrt).toArray());
        return Vectors.times(products, squares.vectors());
    }

    /** The same for dense rows, of which the first {@code fitted} give the directions. */
    public static float[][] coordinates(float[][] rows, int fitted, int dimensions, long seed) {
        DMatrixRMaj columns = CommonOps_DDRM.transpose(Vectors.matrixOf(rows, rows.length), null);
        return coordinates(DConvertMatrixStruct.convert(columns, (DMatrixSparseCSC) null, 0), fitted, dimensions, seed);
    }

    private static DMatrixRMaj orthonormal(DMatrixRMaj columns) {
        var qr = DecompositionFactory_DDRM.qr(columns.numRows, columns.numCols);
        // It reports failure for dependent columns, and its Q is orthonormal all the same.
        qr.decompose(columns);
        return qr.getQ(null, true);
    }
}
