package org.tidewatch.research.association;

import static org.tidewatch.research.ResearchSettings.SEASON;

import java.util.Arrays;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.tidewatch.core.TidewatchException;

/** Generalised least squares, for errors that are known but for their size. */
final class LeastSquares {
    /** The least share of a column's square that the columns before it may leave unexplained. */
    private static final double DISTINCT = 1e-11;

    final ErrorModel errors;
    final DMatrixRMaj coefficients;

    private final DMatrixRMaj inverse;
    private final int rows;
    private final double squares;
    private final double logDeterminant;
    private final double logInformation;

    LeastSquares(Design design, ErrorModel errors) {
        this.errors = errors;
        var whitened = new Whitening(design, errors);
        rows = design.rows();
        logDeterminant = whitened.logDeterminant;
        int terms = design.terms.size();
        DMatrixRMaj products = crossProducts(whitened.surprises);
        inverse = CommonOps_DDRM.extract(products, 0, terms, 0, terms);
        DMatrixRMaj factor = factorOf(products);
        double sum = 0;
        for (int i = 0; i < terms; i++) {
            sum += 2 * Math.log(factor.get(i, i));
        }
        logInformation = sum;
        squares = Math.pow(factor.get(terms, terms), 2);
        CommonOps_DDRM.invertSPD(inverse, inverse);
        coefficients = CommonOps_DDRM.mult(inverse, CommonOps_DDRM.extract(products, 0, terms, terms, terms + 1), null);
    }

    /** Ordinary least squares, after a check that each term, and the outcome, holds something of its own. */
    static LeastSquares ordinary(Design design) {
        DMatrixRMaj products = crossProducts(design.data);
        for (int at = 1; at < products.numCols; at++) {
            double own = factorOf(CommonOps_DDRM.extract(products, 0, at + 1, 0, at + 1))
                    .get(at, at);
            if (!(own * own > DISTINCT * products.get(at, at))) {
                throw new TidewatchException(
                        at == design.terms.size()
                                ? "The outcome is constant, or follows exactly from the model's terms, so there is nothing to estimate"
                                : ("The term '%s' is constant, or follows from the other terms, as the last of shares that add up to 100%% does;"
                                                + " leave a series out, or lower "
                                                + SEASON)
                                        .formatted(design.terms.get(at)));
            }
        }
        return new LeastSquares(design, ErrorModel.independent());
    }

    int freedom() {
        return rows - coefficients.numRows;
    }

    /** Up to a constant. */
    double logLikelihood() {
        return -(rows * Math.log(squares / rows) + logDeterminant) / 2;
    }

    /** With the coefficients integrated out, which spares short series the bias towards weak autocorrelation. */
    double restrictedLogLikelihood() {
        return -(freedom() * Math.log(squares / rows) + logDeterminant + logInformation) / 2;
    }

    /** @param divisor of the sum of squares */
    DMatrixRMaj covariance(int divisor) {
        DMatrixRMaj covariance = inverse.copy();
        CommonOps_DDRM.scale(squares / divisor, covariance);
        return covariance;
    }

    /** What the terms and the past did not foretell of each row, with a mean square of one. */
    double[] surprises(Design design) {
        double[] raw = Design.lastLessTheRest(new Whitening(design, errors).surprises, coefficients);
        return MathArrays.scale(Math.sqrt(rows / squares), raw);
    }

    /** How much each row's surprise moves a weighted sum of the coefficients, with a mean square of one. */
    double[] influence(Design design, DMatrixRMaj weights) {
        var padded = new DMatrixRMaj(design.data.numCols, 1);
        CommonOps_DDRM.insert(CommonOps_DDRM.mult(inverse, weights, null), padded, 0, 0);
        double[] raw = CommonOps_DDRM.mult(new Whitening(design, errors).surprises, padded, null).data;
        return MathArrays.scale(Math.sqrt(rows / StatUtils.sumSq(raw)), raw);
    }

    /** EJML's own walks down each pair of columns, and took most of a fit's time. This reads the rows once, four at a time. */
    private static DMatrixRMaj crossProducts(DMatrixRMaj columns) {
        int width = columns.numCols;
        var sums = new double[width][width];
        var block = new double[4][width];
        for (int row = 0; row < columns.numRows; row += block.length) {
            for (int i = 0; i < block.length; i++) {
                if (row + i < columns.numRows) {
                    System.arraycopy(columns.data, (row + i) * width, block[i], 0, width);
                } else {
                    Arrays.fill(block[i], 0);
                }
            }
            addProducts(sums, block[0], block[1], block[2], block[3]);
        }
        var products = new DMatrixRMaj(sums);
        CommonOps_DDRM.symmLowerToFull(products);
        return products;
    }

    private static void addProducts(double[][] sums, double[] a, double[] b, double[] c, double[] d) {
        for (int i = 0; i < sums.length; i++) {
            double[] sum = sums[i];
            double ai = a[i];
            double bi = b[i];
            double ci = c[i];
            double di = d[i];
            for (int j = 0; j <= i; j++) {
                sum[j] += ai * a[j] + bi * b[j] + ci * c[j] + di * d[j];
            }
        }
    }

    /** The Cholesky factor, or NaN where there is none. */
    private static DMatrixRMaj factorOf(DMatrixRMaj products) {
        DMatrixRMaj factor = products.copy();
        if (!DecompositionFactory_DDRM.chol(1, true).decompose(factor)) {
            CommonOps_DDRM.fill(factor, Double.NaN);
        }
        return factor;
    }
}
