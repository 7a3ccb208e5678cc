package org.tidewatch.core.detect.classic;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * A weighted quasi-Poisson regression with a log link: an offset, a level for each season, and perhaps one slope in
 * time. Each step of its reweighted least squares is a regression within seasons, which needs no matrix.
 */
final class PoissonFit {
    // The start and the stopping rule are those of R's glm. A fit that went on would differ from R's in the fifth
    // digit.
    private static final double START_ABOVE_COUNT = 0.1;
    private static final int MOST_STEPS = 25;
    private static final double TOLERANCE = 1e-8;

    /** An earlier period, {@code age} periods before the one being forecast. */
    record Point(int age, int season, double count, double exposure) {}

    private final Point[] points;
    private final double[] weights;
    private final boolean sloped;
    private final double[] fitted;
    /** The logarithm of each fitted value for a unit of exposure. */
    private final double[] logRates;
    /** Each point's weight in the last step of least squares. */
    private final double[] information;

    private final double[] seasonInformation;
    private final double[] seasonAges;
    private final double[] seasonRates;
    private final int freedom;
    private double slope;
    private double slopeInformation;
    private boolean converged;

    PoissonFit(List<Point> given, int seasons, double[] weights, boolean sloped) {
        this.points = given.toArray(Point[]::new);
        this.weights = weights;
        this.sloped = sloped;
        fitted = new double[points.length];
        logRates = new double[points.length];
        information = new double[points.length];
        seasonInformation = new double[seasons];
        seasonAges = new double[seasons];
        seasonRates = new double[seasons];
        double[] logShares = new double[points.length];
        var used = new BitSet();
        for (int i = 0; i < points.length; i++) {
            Point point = points[i];
            fitted[i] = point.count() + START_ABOVE_COUNT;
            logRates[i] = Math.log(fitted[i] / point.exposure());
            logShares[i] = point.count() > 0 ? Math.log(point.count() / point.exposure()) : 0;
            used.set(point.season());
        }
        freedom = points.length - used.cardinality() - (sloped ? 1 : 0);
        double before = deviance(logShares);
        for (int steps = 0; steps < MOST_STEPS && !converged; steps++) {
            step();
            double after = deviance(logShares);
            converged = Math.abs(after - before) / (Math.abs(after) + 0.1) < TOLERANCE;
            before = after;
        }
    }

    /** False if the fit runs away, or if there are too few points to forecast the present season and its noise. */
    boolean isUsable() {
        return converged && freedom > 0 && seasonInformation[Seasons.PRESENT] > 0;
    }

    int freedom() {
        return freedom;
    }

    /** The forecast for the present period. */
    double mean(double exposure) {
        return seasonRates[Seasons.PRESENT] * exposure;
    }

    /** The variance of the forecast's logarithm, at a scale of one. */
    double logMeanVariance() {
        return logVariance(Seasons.PRESENT, 0);
    }

    /** The size of the slope in standard errors. */
    double slopeStatistic(double scale) {
        return slope == 0 ? 0 : Math.abs(slope) * Math.sqrt(slopeInformation / scale);
    }

    /** Squared errors over the fitted values, for each degree of freedom. */
    double pearsonScale() {
        return scale(information);
    }

    /** Squared errors over the squared fitted values, for each degree of freedom. */
    double relativeScale() {
        return scale(weights);
    }

    /** Weights that average one, and fall with the square of a point's Anscombe residual once that passes a limit. */
    double[] weightsAgainstOutbreaks(double limit) {
        double dispersion = Math.max(1, pearsonScale());
        double[] next = new double[fitted.length];
        double sum = 0;
        for (int i = 0; i < next.length; i++) {
            double residual = points[i].count() > fitted[i] ? anscombeResidual(i, dispersion) : 0;
            next[i] = residual > limit ? 1 / (residual * residual) : 1;
            sum += next[i];
        }
        double average = sum / next.length;
        Arrays.setAll(next, i -> next[i] / average);
        return next;
    }

    private double anscombeResidual(int i, double dispersion) {
        Point point = points[i];
        double unexplained = 1 - information[i] * logVariance(point.season(), point.age());
        double residual = 1.5 * Math.sqrt(fitted[i]) * (Math.pow(point.count() / fitted[i], 2.0 / 3) - 1);
        // A point that is alone in its season is fitted exactly, and says nothing about outbreaks.
        return unexplained < TOLERANCE ? 0 : residual / Math.sqrt(dispersion * unexplained);
    }

    private double logVariance(int season, int age) {
        double distance = age - seasonAges[season];
        return 1 / seasonInformation[season] + (sloped ? distance * distance / slopeInformation : 0);
    }

    private double scale(double[] pointWeights) {
        double sum = 0;
        for (int i = 0; i < points.length; i++) {
            double error = points[i].count() / fitted[i] - 1;
            sum += pointWeights[i] * error * error;
        }
        return sum / freedom;
    }

    private double deviance(double[] logShares) {
        double sum = 0;
        for (int i = 0; i < points.length; i++) {
            sum += weights[i] * (points[i].count() * (logShares[i] - logRates[i] - 1) + fitted[i]);
        }
        return 2 * sum;
    }

    private void step() {
        double[] targets = new double[points.length];
        double[] seasonTargets = new double[seasonAges.length];
        Arrays.fill(seasonInformation, 0);
        Arrays.fill(seasonAges, 0);
        for (int i = 0; i < points.length; i++) {
            int season = points[i].season();
            targets[i] = logRates[i] + points[i].count() / fitted[i] - 1;
            information[i] = weights[i] * fitted[i];
            seasonInformation[season] += information[i];
            seasonAges[season] += information[i] * points[i].age();
            seasonTargets[season] += information[i] * targets[i];
        }
        for (int season = 0; season < seasonAges.length; season++) {
            seasonAges[season] /= seasonInformation[season];
            seasonTargets[season] /= seasonInformation[season];
        }
        if (sloped) {
            fitSlope(targets, seasonTargets);
        }
        Arrays.setAll(seasonRates, season -> Math.exp(seasonTargets[season] - slope * seasonAges[season]));
        for (int i = 0; i < points.length; i++) {
            int season = points[i].season();
            logRates[i] = seasonTargets[season] + slope * (points[i].age() - seasonAges[season]);
            fitted[i] = points[i].exposure() * (sloped ? Math.exp(logRates[i]) : seasonRates[season]);
        }
    }

    private void fitSlope(double[] targets, double[] seasonTargets) {
        double products = 0;
        slopeInformation = 0;
        for (int i = 0; i < points.length; i++) {
            int season = points[i].season();
            double distance = points[i].age() - seasonAges[season];
            products += information[i] * distance * (targets[i] - seasonTargets[season]);
            slopeInformation += information[i] * distance * distance;
        }
        slope = products / slopeInformation;
    }
}
