package org.tidewatch.research.concepts;

import java.util.ArrayList;
import java.util.List;
import org.apache.commons.math3.util.MathArrays;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.tidewatch.core.TidewatchException;

/**
 * A direction from low poles to high ones, on which they average -1 and +1. It is fitted by ridge regression, which
 * discounts the ways in which the poles differ among themselves; with one pair it is that pair's difference.
 *
 * @param misfits the pairs that an axis from the other pairs puts the wrong way round
 */
public record Axis(Poles poles, Scale scale, List<Poles.Pair> misfits) {
    /** Standard deviations from everyday posts, beyond which a text counts as high or low. */
    public static final double USUAL_DEVIATIONS = 2;

    /** In units of the poles' variance. It was chosen on model-labelled ratings, and matters little from 2 to 10. */
    private static final double RIDGE = 4;

    public static Axis of(Poles poles, TextEncoder encoding) {
        float[][] words = encoding.embed(poles.words());
        var centred = new DMatrixRMaj(words.length, words[0].length);
        var mean = new double[centred.numCols];
        for (float[] word : words) {
            for (int i = 0; i < mean.length; i++) {
                mean[i] += (double) word[i] / words.length;
            }
        }
        var sides = new DMatrixRMaj(words.length, 1);
        for (int word = 0; word < words.length; word++) {
            sides.set(word, word % 2 == 0 ? 1 : -1);
            for (int i = 0; i < mean.length; i++) {
                centred.set(word, i, words[word][i] - mean[i]);
            }
        }
        DMatrixRMaj difference = CommonOps_DDRM.multTransA(centred, sides, null);
        if (CommonOps_DDRM.elementMaxAbs(difference) < 1e-6) {
            throw new TidewatchException("The encoder sees no difference between the high and the low poles of "
                    + poles.name() + ". It may not know their script.");
        }
        DMatrixRMaj inverse = inverseKernel(centred);
        DMatrixRMaj dual = CommonOps_DDRM.mult(inverse, sides, null);
        DMatrixRMaj direction = CommonOps_DDRM.multTransA(centred, dual, null);
        double[] weights = MathArrays.scale(words.length / CommonOps_DDRM.dot(direction, difference), direction.data);
        var scale = new Scale(weights, -MathArrays.linearCombination(weights, mean));
        return new Axis(poles, scale, misfits(poles, inverse, dual));
    }

    public String name() {
        return poles.name();
    }

    private static DMatrixRMaj inverseKernel(DMatrixRMaj centred) {
        var kernel = new DMatrixRMaj(centred.numRows, centred.numRows);
        CommonOps_DDRM.multOuter(centred, kernel);
        double ridge = RIDGE * CommonOps_DDRM.trace(kernel) / kernel.numRows;
        for (int i = 0; i < kernel.numRows; i++) {
            kernel.add(i, i, ridge);
        }
        CommonOps_DDRM.invertSPD(kernel, kernel);
        return kernel;
    }

    /** A left-out pair's residuals follow from its block of the inverse, with no further fit. */
    private static List<Poles.Pair> misfits(Poles poles, DMatrixRMaj inverse, DMatrixRMaj dual) {
        var misfits = new ArrayList<Poles.Pair>();
        for (int high = 0; poles.pairs().size() > 1 && high < dual.numRows; high += 2) {
            var residuals = new DMatrixRMaj(2, 1);
            CommonOps_DDRM.solve(
                    CommonOps_DDRM.extract(inverse, high, high + 2, high, high + 2),
                    CommonOps_DDRM.extract(dual, high, high + 2, 0, 1),
                    residuals);
            if (1 - residuals.get(0) < -1 - residuals.get(1)) {
                misfits.add(poles.pairs().get(high / 2));
            }
        }
        return misfits;
    }
}
