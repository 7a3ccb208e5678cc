package org.tidewatch.research.learning;

import org.apache.commons.math3.exception.MaxCountExceededException;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.ConjugateGradient;
import org.apache.commons.math3.linear.RealLinearOperator;
import org.apache.commons.math3.linear.RealVector;
import org.tidewatch.research.Cancellation;

/**
 * Multinomial logistic regression with a ridge penalty, by Newton's method with conjugate gradients. Each fit starts
 * from the one before, so a path of penalties costs little more than its last. For one thread at a time.
 */
public final class LogisticRegression {
    private static final int MAX_STEPS = 100;
    private static final int MAX_ITERATIONS_OF_A_STEP = 200;
    private static final double RESIDUAL_OF_A_STEP = 0.1;
    /** A step that promises less than this share of the objective is the last. */
    private static final double TOLERANCE = 1e-3;

    private static final double SHORTEST_STEP = 1e-6;

    private final Design design;
    private final Targets targets;
    private ArrayRealVector parameters;
    private Likelihood likelihood;

    public LogisticRegression(Features features, Targets targets) {
        this.targets = targets;
        design = new Design(features, targets.classes() == 2 ? 1 : targets.classes());
        parameters = new ArrayRealVector(design.parameters());
        likelihood = likelihoodAt(parameters);
    }

    /** Minimises the summed log loss plus half the penalty times the squared weights: scikit-learn's C is 1/penalty. */
    public LinearModel fit(double penalty) {
        Cancellation.check();
        int steps = 0;
        while (steps < MAX_STEPS && step(penalty)) {
            steps++;
        }
        return design.model(parameters.getDataRef());
    }

    /** Returns whether another step is worth taking. */
    private boolean step(double penalty) {
        double objective = likelihood.loss() + penalty * design.size(parameters.getDataRef());
        var gradient =
                new ArrayRealVector(design.gradient(likelihood.gradient(), parameters.getDataRef(), penalty), false);
        RealVector direction = solve(gradient, penalty);
        double promised = gradient.dotProduct(direction);
        for (double length = 1; promised > 0 && length > SHORTEST_STEP; length /= 2) {
            ArrayRealVector next = parameters.combine(1, -length, direction);
            Likelihood there = likelihoodAt(next);
            if (there.loss() + penalty * design.size(next.getDataRef()) < objective) {
                parameters = next;
                likelihood = there;
                return promised > TOLERANCE * objective;
            }
        }
        return false;
    }

    private RealVector solve(RealVector gradient, double penalty) {
        var direction = new ArrayRealVector(design.parameters());
        try {
            return new ConjugateGradient(MAX_ITERATIONS_OF_A_STEP, RESIDUAL_OF_A_STEP, false)
                    .solveInPlace(new Hessian(penalty), gradient, direction);
        } catch (MaxCountExceededException e) {
            // Every iterate leads downhill, and the next step goes on from it.
            return direction;
        }
    }

    private Likelihood likelihoodAt(ArrayRealVector point) {
        return new Likelihood(targets, design.scores(point.getDataRef()));
    }

    private final class Hessian extends RealLinearOperator {
        private final double penalty;

        Hessian(double penalty) {
            this.penalty = penalty;
        }

        @Override
        public int getRowDimension() {
            return design.parameters();
        }

        @Override
        public int getColumnDimension() {
            return design.parameters();
        }

        @Override
        public RealVector operate(RealVector vector) {
            double[] change = vector.toArray();
            return new ArrayRealVector(
                    design.gradient(likelihood.curve(design.scores(change)), change, penalty), false);
        }
    }
}
