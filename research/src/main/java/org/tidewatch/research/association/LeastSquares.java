package org.tidewatch.research.association;

import org.apache.commons.math3.util.MathArrays;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.tidewatch.core.TidewatchException;

/** Generalised least squares, for errors that are known but for their size. */
final class LeastSquares {
    /** The least share of a column's square that the columns before it may leave unexplained. */
    private static final double DISTINCT = 1e-11;

    final Errors errors;
    final DMatrixRMaj coefficients;

    private final DMatrixRMaj inverse;
    private final int rows;
    private final double squares;
    private final double logDeterminant;
    private final double logInformation;

    LeastSquares(Design design, Errors errors) {
        this.errors = errors;
        var whitened = new Whitening(design, errors);
        rows = design.rows();
        logDeterminant = whitened.logDeterminant;
        int terms = design.terms.size();
        DMatrixRMaj products = CommonOps_DDRM.multInner(whitened.surprises, null);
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
        DMatrixRMaj products = CommonOps_DDRM.multInner(design.data, null);
        for (int at = 1; at < products.numCols; at++) {
            double own = factorOf(CommonOps_DDRM.extract(products, 0, at + 1, 0, at + 1)).get(at, at);
            if (!(own * own > DISTINCT * products.get(at, at))) {
                throw new TidewatchException(at == design.terms.size()
                        ? "The outcome is constant, or follows exactly from the model's terms, so there is nothing to estimate"
                        : "The term '%s' is constant, or follows from the other terms; check the series, or lower --season"
                                .formatted(design.terms.get(at)));
            }
        }
        return new LeastSquares(design, Errors.independent());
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

    /** The Cholesky factor, or NaN where there is none. */
    private static DMatrixRMaj factorOf(DMatrixRMaj products) {
        DMatrixRMaj factor = products.copy();
        if (!DecompositionFactory_DDRM.chol(1, true).decompose(factor)) {
            CommonOps_DDRM.fill(factor, Double.NaN);
        }
        return factor;
    }
}
