package org.tidewatch.research.association;

import static org.tidewatch.research.ResearchSettings.COUNTS;
import static org.tidewatch.research.ResearchSettings.WEEKLY;

import java.util.Arrays;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.analysis.solvers.BrentSolver;
import org.apache.commons.math3.special.Gamma;
import org.apache.commons.math3.stat.StatUtils;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.tidewatch.core.TidewatchException;

/**
 * Regression of counts on a logarithmic scale, with the variance {@code mean + dispersion * mean²}, by maximum likelihood.
 * It takes the periods as independent. Its {@link #linearised} form lets the usual models of the errors correct that.
 */
final class NegativeBinomial {
    private static final int MOST_ROUNDS = 100;
    private static final double SETTLED = 1e-8;
    private static final double LEAST_DISPERSION = 1e-5;
    private static final double MOST_DISPERSION = 1e3;
    private static final double LARGEST_STEP = 2;

    private final Map<String, double[]> columns;
    private final double[] counts;
    private final double[] exposures;
    private final int[] steps;

    /** Of each period's count for one unit of its exposure. */
    private final double[] logRates;

    private double dispersion;

    /** @param exposures what each count is out of, such as its days or its total */
    NegativeBinomial(Map<String, double[]> columns, double[] counts, double[] exposures, int[] steps) {
        this.columns = columns;
        this.counts = counts;
        this.exposures = exposures;
        this.steps = steps;
        logRates = new double[counts.length];
        Arrays.fill(logRates, Math.log(StatUtils.sum(counts) / StatUtils.sum(exposures)));
        for (int round = 0; !improve(round); round++) {
            if (round == MOST_ROUNDS) {
                throw new TidewatchException("The counts are too few for " + COUNTS
                        + " to estimate every term. Give fewer terms, or pool the days with " + WEEKLY);
            }
        }
    }

    /** The regression whose least squares are this fit, with each row weighted by its precision. */
    Design linearised() {
        return new Design(
                columns,
                each(row -> logRates[row] + counts[row] / mean(row) - 1),
                steps,
                each(row -> Math.sqrt(mean(row) / (1 + dispersion * mean(row)))));
    }

    /** With the observed information, in which the dispersion is one more parameter unless it is zero. */
    Fit independent() {
        DMatrixRMaj plain = new Design(columns, counts, steps).data;
        int terms = plain.numCols - 1;
        int size = dispersion == 0 ? terms : terms + 1;
        var information = new DMatrixRMaj(size, size);
        for (int row = 0; row < counts.length; row++) {
            double mean = mean(row);
            double spread = Math.pow(1 + dispersion * mean, 2);
            for (int i = 0; i < terms; i++) {
                for (int j = 0; j < terms; j++) {
                    information.add(
                            i,
                            j,
                            plain.get(row, i) * plain.get(row, j) * mean * (1 + dispersion * counts[row]) / spread);
                }
                if (size > terms) {
                    double across = plain.get(row, i) * mean * (counts[row] - mean) / spread;
                    information.add(i, terms, across);
                    information.add(terms, i, across);
                }
            }
        }
        if (size > terms) {
            double nudge = dispersion * 1e-3;
            information.set(terms, terms, (slope(dispersion - nudge) - slope(dispersion + nudge)) / (2 * nudge));
        }
        CommonOps_DDRM.invert(information);
        return Fit.normal(LeastSquares.ordinary(linearised()), CommonOps_DDRM.extract(information, 0, terms, 0, terms));
    }

    /** One step of reweighted least squares, and then the best dispersion. Tells whether nothing moved. */
    private boolean improve(int round) {
        Design design = linearised();
        var fit = round == 0 ? LeastSquares.ordinary(design) : new LeastSquares(design, ErrorModel.independent());
        double[] left = Design.lastLessTheRest(design.data, fit.coefficients);
        // The first column holds each row's weight.
        double[] moves = each(row -> counts[row] / mean(row) - 1 - left[row] / design.data.get(row, 0));
        double largest = Math.max(StatUtils.max(moves), -StatUtils.min(moves));
        double share = Math.min(1, LARGEST_STEP / largest);
        Arrays.setAll(logRates, row -> logRates[row] + share * moves[row]);
        double before = dispersion;
        dispersion = bestDispersion();
        return largest < SETTLED && Math.abs(dispersion - before) < 100 * SETTLED * (1 + before);
    }

    private double bestDispersion() {
        if (!(slope(LEAST_DISPERSION) > 0)) {
            return 0;
        }
        if (slope(MOST_DISPERSION) > 0) {
            return MOST_DISPERSION;
        }
        return Math.exp(new BrentSolver(1e-9)
                .solve(500, log -> slope(Math.exp(log)), Math.log(LEAST_DISPERSION), Math.log(MOST_DISPERSION)));
    }

    /** Of the log likelihood, as the dispersion changes. */
    private double slope(double at) {
        double size = 1 / at;
        double sum = 0;
        for (int row = 0; row < counts.length; row++) {
            double mean = mean(row);
            sum += Math.log1p(at * mean) + (counts[row] - mean) / (size + mean) - digammaRise(size, counts[row]);
        }
        return sum * size * size;
    }

    /** The library's digamma has nine digits, which are too few for the difference over a small count. */
    private static double digammaRise(double from, double count) {
        if (count > 200) {
            return Gamma.digamma(from + count) - Gamma.digamma(from);
        }
        double sum = 0;
        for (int i = 0; i < count; i++) {
            sum += 1 / (from + i);
        }
        return sum;
    }

    private double mean(int row) {
        return Math.exp(logRates[row]) * exposures[row];
    }

    private double[] each(IntToDoubleFunction ofRow) {
        return IntStream.range(0, counts.length).mapToDouble(ofRow).toArray();
    }
}
