package org.tidewatch.research.association;

import java.util.Arrays;
import org.apache.commons.math3.util.MathArrays;
import org.tidewatch.research.association.AssociationRequest.Arma;

/**
 * An ARMA process plus a random walk, the drift. Each parameter is an angle, so that every value is allowed: its sine is a
 * partial autocorrelation, and for the drift, which comes last, its squared tangent is the size of a step.
 */
final class ErrorModel {
    private static final double SHORT_OF_ONE = 0.99999;
    private static final double LARGEST_STEP = 100;
    private static final int WEEK = 7;

    final Arma arma;
    private final double[] angles;

    /** Angles that are not given are zero. */
    ErrorModel(Arma arma, double... angles) {
        this.arma = arma;
        this.angles = Arrays.copyOf(angles, arma.size() + 1);
    }

    static ErrorModel independent() {
        return new ErrorModel(new Arma(0, 0, 0));
    }

    double[] angles() {
        return angles.clone();
    }

    ErrorModel with(int at, double angle) {
        double[] changed = angles();
        changed[at] = angle;
        return new ErrorModel(arma, changed);
    }

    /** The same with one weekly term, for a model that has none. */
    ErrorModel withWeekly(double correlation) {
        return new ErrorModel(new Arma(arma.ar(), arma.ma(), 1), angles)
                .with(arma.size(), Math.asin(correlation))
                .with(arma.size() + 1, angles[arma.size()]);
    }

    /** The coefficients from lag one on, with the weekly terms multiplied out. */
    double[] autoregression() {
        double[] daily = coefficients(0, arma.ar());
        double[] weekly = coefficients(arma.ar() + arma.ma(), arma.weekly());
        double[] product = Arrays.copyOf(daily, daily.length + WEEK * weekly.length);
        for (int week = 0; week < weekly.length; week++) {
            int at = WEEK * (week + 1) - 1;
            product[at] += weekly[week];
            for (int day = 0; day < daily.length; day++) {
                product[at + day + 1] -= weekly[week] * daily[day];
            }
        }
        return product;
    }

    double[] movingAverage() {
        return MathArrays.scale(-1, coefficients(arma.ar(), arma.ma()));
    }

    /** The standard deviation of a step, over that of the ARMA process's shocks. */
    double drift() {
        return Math.min(LARGEST_STEP, Math.pow(Math.tan(angles[arma.size()]), 2));
    }

    /** The recursion of Durbin and Levinson. */
    private double[] coefficients(int from, int order) {
        var result = new double[order];
        for (int lag = 0; lag < order; lag++) {
            double partial = SHORT_OF_ONE * Math.sin(angles[from + lag]);
            double[] shorter = result.clone();
            for (int i = 0; i < lag; i++) {
                result[i] -= partial * shorter[lag - 1 - i];
            }
            result[lag] = partial;
        }
        return result;
    }
}
