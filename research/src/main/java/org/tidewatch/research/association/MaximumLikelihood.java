package org.tidewatch.research.association;

import static org.tidewatch.research.ResearchSettings.ARMA;

import java.util.Comparator;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.research.association.AssociationRequest.Arma;

/** Regression with ARMA errors of given orders, by exact maximum likelihood, with the observed information. */
final class MaximumLikelihood {
    private static final double ROUGH = 1e-3;
    private static final double FINE = 1e-9;
    private static final int MOST_ROUNDS = 200;
    private static final double NUDGE = 1e-3;

    private MaximumLikelihood() {}

    static Fit fit(Design design, Arma arma) {
        LeastSquares best = LeastSquares.ordinary(design);
        if (arma.size() == 0) {
            return Fit.normal(best, best.covariance(design.rows()));
        }
        best = new LeastSquares(design, start(design.residuals(best.coefficients), arma));
        // Each half of a round raises the likelihood: the errors given the coefficients, then the reverse.
        double gain = Double.MAX_VALUE;
        for (int round = 0; round < MOST_ROUNDS && gain > FINE; round++) {
            ErrorModel errors = search(design.residuals(best.coefficients), best.errors, FINE).errors;
            var next = new LeastSquares(design, errors);
            gain = next.logLikelihood() - best.logLikelihood();
            best = next;
        }
        return Fit.normal(best, covariance(design, best));
    }

    /** A mixed model often has one peak for a quick process and another for a slow one under noise. */
    private static ErrorModel start(Design residuals, Arma arma) {
        var quick = new ErrorModel(arma, 0.3);
        Stream<ErrorModel> starts = arma.ar() > 0 && arma.ma() > 0
                ? Stream.of(quick, new ErrorModel(arma, 1.3).with(arma.ar(), 1))
                : Stream.of(quick);
        return starts.map(start -> search(residuals, start, ROUGH))
                .max(Comparator.comparingDouble(LeastSquares::logLikelihood))
                .orElseThrow()
                .errors;
    }

    private static LeastSquares search(Design residuals, ErrorModel start, double tolerance) {
        return ErrorSearch.best(residuals, start, start.arma.size(), LeastSquares::logLikelihood, tolerance);
    }

    /** That for known errors, plus how far the coefficients move with the uncertain parameters of the errors. */
    private static DMatrixRMaj covariance(Design design, LeastSquares best) {
        int size = best.errors.arma.size();
        var information = new DMatrixRMaj(size, size);
        var slopes = new DMatrixRMaj(design.terms.size(), size);
        for (int i = 0; i < size; i++) {
            for (int j = 0; j <= i; j++) {
                LeastSquares up = nudged(design, best, i, 1, j, 1);
                LeastSquares down = nudged(design, best, i, -1, j, -1);
                double across = nudged(design, best, i, 1, j, -1).logLikelihood()
                        + nudged(design, best, i, -1, j, 1).logLikelihood();
                double curvature = (across - up.logLikelihood() - down.logLikelihood()) / (4 * NUDGE * NUDGE);
                information.set(i, j, curvature);
                information.set(j, i, curvature);
                if (i == j) {
                    CommonOps_DDRM.insert(
                            CommonOps_DDRM.subtract(up.coefficients, down.coefficients, null), slopes, 0, i);
                }
            }
        }
        CommonOps_DDRM.divide(slopes, 4 * NUDGE);
        if (!CommonOps_DDRM.invertSPD(information, information)
                || !Double.isFinite(CommonOps_DDRM.elementSum(information))) {
            throw new TidewatchException(
                    "The series cannot tell the terms of " + best.errors.arma + " apart; lower " + ARMA);
        }
        DMatrixRMaj covariance = best.covariance(design.rows());
        CommonOps_DDRM.multAddTransB(CommonOps_DDRM.mult(slopes, information, null), slopes, covariance);
        return covariance;
    }

    private static LeastSquares nudged(Design design, LeastSquares best, int one, int sign, int other, int otherSign) {
        double[] angles = best.errors.angles();
        angles[one] += sign * NUDGE;
        angles[other] += otherSign * NUDGE;
        return new LeastSquares(design, new ErrorModel(best.errors.arma, angles));
    }
}
