package org.tidewatch.research.association;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.analysis.solvers.BrentSolver;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.commons.math3.distribution.RealDistribution;
import org.apache.commons.math3.distribution.TDistribution;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.mult.VectorVectorMult_DDRM;

/** What is known of the coefficients: a weighted mixture of regressions, or a single one. */
final class Fit {
    private static final double TAIL = 0.025;
    private static final double NEGLIGIBLE = 1e-4;

    private record Part(double weight, DMatrixRMaj coefficients, DMatrixRMaj covariance) {}

    /** The part with the most weight, whose residuals are checked. */
    final LeastSquares likeliest;

    private final List<Part> parts;
    private final RealDistribution shape;
    private final DMatrixRMaj mean;
    private final DMatrixRMaj covariance;

    private Fit(LeastSquares likeliest, List<Part> parts, RealDistribution shape) {
        this.likeliest = likeliest;
        this.parts = parts;
        this.shape = shape;
        mean = likeliest.coefficients.createLike();
        covariance = new DMatrixRMaj(mean.numRows, mean.numRows);
        parts.forEach(part -> CommonOps_DDRM.addEquals(mean, part.weight(), part.coefficients()));
        for (Part part : parts) {
            DMatrixRMaj off = CommonOps_DDRM.subtract(part.coefficients(), mean, null);
            CommonOps_DDRM.addEquals(covariance, part.weight(), part.covariance());
            CommonOps_DDRM.multAddTransB(part.weight(), off, off, covariance);
        }
    }

    static Fit normal(LeastSquares fit, DMatrixRMaj covariance) {
        return new Fit(fit, List.of(new Part(1, fit.coefficients, covariance)), new NormalDistribution(null, 0, 1));
    }

    static Fit averaged(Map<LeastSquares, Double> logWeights) {
        Map.Entry<LeastSquares, Double> best = Collections.max(logWeights.entrySet(), Map.Entry.comparingByValue());
        ToDoubleFunction<LeastSquares> odds = fit -> Math.exp(requireNonNull(logWeights.get(fit)) - best.getValue());
        List<LeastSquares> kept = logWeights.keySet().stream()
                .filter(fit -> odds.applyAsDouble(fit) > NEGLIGIBLE)
                .toList();
        double total = kept.stream().mapToDouble(odds).sum();
        List<Part> parts = kept.stream()
                .map(fit -> new Part(odds.applyAsDouble(fit) / total, fit.coefficients, fit.covariance(fit.freedom())))
                .toList();
        return new Fit(
                best.getKey(), parts, new TDistribution(null, best.getKey().freedom()));
    }

    double valueOf(DMatrixRMaj weights) {
        return CommonOps_DDRM.dot(weights, mean);
    }

    double standardErrorOf(DMatrixRMaj weights) {
        return Math.sqrt(VectorVectorMult_DDRM.innerProdA(weights, covariance, weights));
    }

    /** A weighted sum of the coefficients plus an offset, with its errors widened by a {@link SandwichCorrection}. */
    Estimate estimate(DMatrixRMaj weights, double offset, double widening) {
        return new Estimate(weights, offset, widening);
    }

    final class Estimate {
        final double value;
        final double standardError;

        private final double[] centres;
        private final double[] scales;

        private Estimate(DMatrixRMaj weights, double offset, double widening) {
            value = offset + valueOf(weights);
            standardError = widening * standardErrorOf(weights);
            centres = parts.stream()
                    .mapToDouble(part -> offset + CommonOps_DDRM.dot(weights, part.coefficients()))
                    .toArray();
            scales = parts.stream()
                    .mapToDouble(part ->
                            widening * Math.sqrt(VectorVectorMult_DDRM.innerProdA(weights, part.covariance(), weights)))
                    .toArray();
        }

        /** Two-sided, against zero. */
        double p() {
            double beyond = tail(0, value > 0 ? -1 : 1);
            return 2 * Math.min(beyond, 1 - beyond);
        }

        /** An end of the 95% interval: the upper for a side of 1, the lower for -1. */
        double limit(int side) {
            // By Chebyshev's inequality it lies within eight standard errors.
            double errors = new BrentSolver(1e-7)
                    .solve(200, out -> tail(value + side * out * standardError, side) - TAIL, -8, 8, 2);
            return value + side * errors * standardError;
        }

        private double tail(double point, int side) {
            double sum = 0;
            for (int i = 0; i < centres.length; i++) {
                sum += parts.get(i).weight() * shape.cumulativeProbability(side * (centres[i] - point) / scales[i]);
            }
            return sum;
        }
    }
}
