package org.tidewatch.research.users.algebra;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;

/**
 * Generalised canonical correlation analysis (Carroll 1968), with a ridge: the directions on which the views agree
 * most. Of two views it is the usual CCA, with each pair of variates added.
 */
public final class Cca {
    private static final double LEAST_RIDGE = 1e-9;
    private static final int MAX_FITTED = 20_000;

    private Cca() {}

    /**
     * Returns each row's coordinates along the directions on which the views agree most.
     *
     * @param joined the centred views side by side, of which the first {@code users} rows, or a sample, give the directions
     * @param widths the dimensions of each view
     */
    public static float[][] variates(float[][] joined, int users, int[] widths, int dimensions) {
        int fitted = Math.min(users, MAX_FITTED);
        DMatrixRMaj data = Vectors.matrixOf(joined, fitted);
        DMatrixRMaj covariance = CommonOps_DDRM.multTransA(1.0 / fitted, data, data, null);
        DMatrixRMaj whitening = whiteningOf(covariance, widths, fitted);
        // Beyond this many, a direction could lie within one view alone.
        int shared = covariance.numRows - Arrays.stream(widths).max().orElseThrow();
        Eigen agreement = Eigen.of(
                CommonOps_DDRM.multTransB(CommonOps_DDRM.mult(whitening, covariance, null), whitening, null),
                Math.min(dimensions, shared));
        return Vectors.times(joined, CommonOps_DDRM.multTransA(whitening, agreement.vectors(), null));
    }

    /**
     * Weighted generalised CCA (Benton et al. 2016): a view of greater weight has more say in the directions. A view that
     * a row lacks has no say for that row, whose other views count for more (Rastogi et al. 2015).
     *
     * @param views each centred, with zeros for a row that is missing from it
     */
    public static float[][] weighted(List<float[][]> views, double[] weights, int users, int dimensions) {
        int fitted = Math.min(users, MAX_FITTED);
        var whitened = new ArrayList<float[][]>();
        var present = new double[views.get(0).length];
        for (int view = 0; view < weights.length; view++) {
            float[][] rows = views.get(view);
            DMatrixRMaj whitening = whiteningOf(Vectors.covariance(rows, fitted), new int[] {rows[0].length}, fitted);
            CommonOps_DDRM.scale(Math.sqrt(weights[view]), whitening);
            whitened.add(Vectors.times(rows, CommonOps_DDRM.transpose(whitening, null)));
            for (int row = 0; row < rows.length; row++) {
                present[row] += Vectors.isMissing(rows[row]) ? 0 : weights[view];
            }
        }
        float[][] joined = Vectors.sideBySide(whitened);
        Arrays.setAll(joined, row -> Vectors.scaled(joined[row], present[row] > 0 ? 1 / Math.sqrt(present[row]) : 0));
        return Vectors.times(
                joined, Eigen.of(Vectors.covariance(joined, fitted), dimensions).vectors());
    }

    /** The ridge is a view's mean variance times its dimensions per user, so it fades as the users grow many. */
    private static DMatrixRMaj whiteningOf(DMatrixRMaj covariance, int[] widths, int users) {
        var whitening = new DMatrixRMaj(covariance.numRows, covariance.numRows);
        int start = 0;
        for (int width : widths) {
            DMatrixRMaj block = CommonOps_DDRM.extract(covariance, start, start + width, start, start + width);
            double ridge = LEAST_RIDGE + CommonOps_DDRM.trace(block) / users;
            CommonOps_DDRM.addEquals(block, ridge, CommonOps_DDRM.identity(width));
            var cholesky = DecompositionFactory_DDRM.chol(width, true);
            if (!cholesky.decompose(block)) {
                throw new IllegalStateException("A covariance with a ridge is positive definite");
            }
            DMatrixRMaj root = cholesky.getT(null);
            CommonOps_DDRM.invert(root);
            CommonOps_DDRM.insert(root, whitening, start, start);
            start += width;
        }
        return whitening;
    }
}
