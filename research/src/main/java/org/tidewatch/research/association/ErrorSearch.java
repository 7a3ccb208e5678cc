package org.tidewatch.research.association;

import java.util.Arrays;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.optim.InitialGuess;
import org.apache.commons.math3.optim.MaxEval;
import org.apache.commons.math3.optim.SimpleValueChecker;
import org.apache.commons.math3.optim.nonlinear.scalar.GoalType;
import org.apache.commons.math3.optim.nonlinear.scalar.ObjectiveFunction;
import org.apache.commons.math3.optim.nonlinear.scalar.noderiv.NelderMeadSimplex;
import org.apache.commons.math3.optim.nonlinear.scalar.noderiv.SimplexOptimizer;

/** Finds the errors that fit best. On residuals, with one column to filter, a try costs a fraction of a whole regression. */
final class ErrorSearch {
    private static final int MOST_STEPS = 2000;

    private ErrorSearch() {}

    /**
     * @param free how many of the angles may move; the last, which is the drift's, may be held at zero
     * @param tolerance in log likelihood
     */
    static LeastSquares best(
            Design design, ErrorModel start, int free, ToDoubleFunction<LeastSquares> likelihood, double tolerance) {
        double[] angles = new SimplexOptimizer(new SimpleValueChecker(-1, tolerance, MOST_STEPS))
                .optimize(
                        MaxEval.unlimited(),
                        GoalType.MAXIMIZE,
                        new ObjectiveFunction(point -> {
                            double fit = likelihood.applyAsDouble(
                                    new LeastSquares(design, new ErrorModel(start.arma, point)));
                            return Double.isNaN(fit) ? -Double.MAX_VALUE : fit;
                        }),
                        new InitialGuess(Arrays.copyOf(start.angles(), free)),
                        new NelderMeadSimplex(free, Math.min(0.2, 10 * Math.sqrt(tolerance) + 0.01)))
                .getPoint();
        return new LeastSquares(design, new ErrorModel(start.arma, angles));
    }
}
