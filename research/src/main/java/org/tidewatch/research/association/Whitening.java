package org.tidewatch.research.association;

import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * A Kalman filter that turns every column of a design into standardised one-step surprises, exactly, across gaps too. The
 * state is the ARMA process in Harvey's form, and then the drift. The drift starts at zero, as the constant takes its level.
 */
final class Whitening {
    private static final double SETTLED = 1e-13;

    final DMatrixRMaj surprises;
    /** Of the errors' covariance, for shocks of variance one. */
    final double logDeterminant;

    private final int order;
    private final double[] ar;
    private final double[] shock;
    private final double driftVariance;
    private final double[][] states;
    private final double[] gain;
    private double[][] covariance;
    private double[][] spare;
    private double variance;

    Whitening(Design design, ErrorModel errors) {
        double[] autoregression = errors.autoregression();
        double[] movingAverage = errors.movingAverage();
        order = Math.max(autoregression.length, movingAverage.length + 1);
        ar = Arrays.copyOf(autoregression, order);
        shock = new double[order];
        shock[0] = 1;
        System.arraycopy(movingAverage, 0, shock, 1, movingAverage.length);
        driftVariance = errors.drift() * errors.drift();
        states = new double[order + 1][design.data.numCols];
        gain = new double[order + 1];
        covariance = stationaryCovariance();
        spare = new double[order + 1][order + 1];
        surprises = new DMatrixRMaj(design.rows(), design.data.numCols);
        logDeterminant = filter(design);
    }

    private double filter(Design design) {
        var surprise = new double[design.data.numCols];
        double sum = 0;
        double logVariance = 0;
        boolean settled = false;
        for (int row = 0; row < design.rows(); row++) {
            for (int skipped = 1; skipped < design.steps[row]; skipped++) {
                Arrays.fill(gain, 0);
                advanceCovariance();
                advanceStates(surprise);
                settled = false;
            }
            // Between gaps the gain converges, and then only the states need work.
            if (!settled) {
                findGain();
                logVariance = Math.log(variance);
                settled = advanceCovariance() < SETTLED * variance;
            }
            observe(design.data.data, row * surprise.length, surprise);
            advanceStates(surprise);
            sum += logVariance;
        }
        return sum;
    }

    private void findGain() {
        variance = covariance[0][0] + 2 * covariance[0][order] + covariance[order][order];
        for (int i = 0; i <= order; i++) {
            gain[i] = (covariance[i][0] + covariance[i][order]) / variance;
        }
    }

    private void observe(double[] data, int offset, double[] surprise) {
        double scale = 1 / Math.sqrt(variance);
        double[] process = states[0];
        double[] drift = states[order];
        double[] out = surprises.data;
        for (int column = 0; column < surprise.length; column++) {
            surprise[column] = data[offset + column] - process[column] - drift[column];
            out[offset + column] = surprise[column] * scale;
        }
    }

    /** Learns from the surprise, and moves one period on. */
    private void advanceStates(double[] surprise) {
        double[] oldest = states[0];
        addTo(oldest, gain[0], surprise);
        for (int i = 1; i <= order; i++) {
            addTo(states[i], gain[i], surprise);
        }
        for (int i = 1; i < order; i++) {
            addTo(states[i], ar[i - 1], oldest);
            states[i - 1] = states[i];
        }
        for (int column = 0; column < oldest.length; column++) {
            oldest[column] *= ar[order - 1];
        }
        states[order - 1] = oldest;
    }

    private static void addTo(double[] target, double factor, double[] source) {
        if (factor != 0) {
            for (int i = 0; i < target.length; i++) {
                target[i] += factor * source[i];
            }
        }
    }

    /** The same for the states' covariance. Returns how much it changed. */
    private double advanceCovariance() {
        double first = learnt(0, 0);
        double change = 0;
        for (int i = 0; i < order; i++) {
            double withFirst = i + 1 < order ? learnt(i + 1, 0) : 0;
            for (int j = 0; j <= i; j++) {
                double value = ar[j] * (ar[i] * first + withFirst) + shock[i] * shock[j];
                if (j + 1 < order) {
                    value += ar[i] * learnt(j + 1, 0) + (i + 1 < order ? learnt(i + 1, j + 1) : 0);
                }
                change += put(i, j, value);
            }
            change += put(order, i, ar[i] * learnt(order, 0) + (i + 1 < order ? learnt(order, i + 1) : 0));
        }
        change += put(order, order, learnt(order, order) + driftVariance);
        double[][] next = spare;
        spare = covariance;
        covariance = next;
        return change;
    }

    private double learnt(int i, int j) {
        return covariance[i][j] - gain[i] * gain[j] * variance;
    }

    private double put(int i, int j, double value) {
        spare[i][j] = value;
        spare[j][i] = value;
        return Math.abs(value - covariance[i][j]);
    }

    /** Sums the effects of all past shocks, doubling their number at each step. */
    private double[][] stationaryCovariance() {
        var transition = new DMatrixRMaj(order + 1, order + 1);
        var sum = new DMatrixRMaj(order + 1, order + 1);
        for (int i = 0; i < order; i++) {
            transition.set(i, 0, ar[i]);
            transition.set(i, i + 1, i + 1 < order ? 1 : 0);
            for (int j = 0; j < order; j++) {
                sum.set(i, j, shock[i] * shock[j]);
            }
        }
        for (int doubling = 0; doubling < 40 && CommonOps_DDRM.elementMaxAbs(transition) > 1e-9; doubling++) {
            CommonOps_DDRM.multAddTransB(CommonOps_DDRM.mult(transition, sum, null), transition, sum);
            transition = CommonOps_DDRM.mult(transition, transition, null);
        }
        return sum.get2DData();
    }
}
