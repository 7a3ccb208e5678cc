package org.tidewatch.research.association;

import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tidewatch.research.association.AssociationRequest.Arma;

/**
 * The default fit. A series seldom shows how persistent its errors are, and trusting the one best guess gives intervals
 * that are too narrow. So the regression is averaged over a grid of two ARMA parameters and the size of the drift, each
 * cell weighted by its restricted likelihood. The grid is even in the angles of {@link ErrorModel}, in which the data say about
 * as much at every point.
 */
final class Averaging {
    /** A cell's width, in rough standard errors of an angle. */
    private static final double CELL = 2;
    /** Cells whose log weight is this far below the best add nothing to speak of. */
    private static final double DEPTH = 7;
    /** In log likelihood. Without a margin, noise would often get two terms that cancel, along a ridge of many cells. */
    private static final double MIXED_MARGIN = 1;
    /** The chi-squared above which Akaike's criterion keeps a term. */
    private static final double WORTH_A_TERM = 2;

    private static final double TOLERANCE = 0.05;
    private static final int ROWS_PER_TERM = 15;

    private record Cell(int first, int second, int drift) {
        Stream<Cell> neighbours() {
            return Stream.of(-1, 1)
                    .flatMap(by -> Stream.of(
                            new Cell(first + by, second, drift),
                            new Cell(first, second + by, drift),
                            new Cell(first, second, drift + by)));
        }
    }

    private record Visit(Cell cell, LeastSquares fit, double logWeight) {}

    private final Design design;
    private final ErrorModel shape;
    /** In a quarter turn. */
    private final int cells;

    private Averaging(Design design, ErrorModel shape) {
        this.design = design;
        this.shape = shape;
        this.cells = (int) Math.ceil(Math.PI / 2 * Math.sqrt(design.rows()) / CELL);
    }

    static Fit fit(Design design, boolean daily) {
        return Fit.averaged(new Averaging(design, shapeOfErrors(design, daily)).explore());
    }

    /** Climbs from the best guess and spreads over the peak, so that a long series needs no more cells than a short one. */
    private Map<LeastSquares, Double> explore() {
        double[] angles = shape.angles();
        var start = new Cell(
                indexOf(Math.asin(Math.sin(angles[0]))),
                indexOf(Math.asin(Math.sin(angles[1]))),
                indexOf(Math.atan(Math.sqrt(shape.drift()))));
        var logWeights = new LinkedHashMap<LeastSquares, Double>();
        var seen = new HashSet<>(Set.of(start));
        var edge =
                new PriorityQueue<>(Comparator.comparingDouble(Visit::logWeight).reversed());
        edge.add(visit(start));
        double peak = Double.NEGATIVE_INFINITY;
        for (Visit next = edge.poll(); next != null; next = edge.poll()) {
            if (Double.isFinite(next.logWeight())) {
                logWeights.put(next.fit(), next.logWeight());
                peak = Math.max(peak, next.logWeight());
                if (next.logWeight() > peak - DEPTH) {
                    next.cell()
                            .neighbours()
                            .filter(this::holds)
                            .filter(seen::add)
                            .map(this::visit)
                            .forEach(edge::add);
                }
            }
        }
        return logWeights;
    }

    /** The prior leans towards drift, since a random walk can pass for a trend with little error around it. */
    private Visit visit(Cell cell) {
        double drift = angleOf(cell.drift());
        var fit = new LeastSquares(
                design,
                shape.with(0, angleOf(cell.first()))
                        .with(1, angleOf(cell.second()))
                        .with(shape.arma.size(), drift));
        return new Visit(cell, fit, fit.restrictedLogLikelihood() + Math.log(Math.sin(drift)));
    }

    private boolean holds(Cell cell) {
        return cell.drift() >= 0
                && IntStream.of(cell.first(), cell.second(), cell.drift())
                        .allMatch(index -> index >= -cells && index < cells);
    }

    private double angleOf(int index) {
        return (index + 0.5) * Math.PI / 2 / cells;
    }

    private int indexOf(double angle) {
        return Math.min(cells - 1, (int) Math.floor(angle / (Math.PI / 2) * cells));
    }

    /** AR(2), or ARMA(1,1) where that is better, with a weekly term where the residuals call for one. */
    private static ErrorModel shapeOfErrors(Design design, boolean daily) {
        Design rough = design.residuals(LeastSquares.ordinary(design).coefficients);
        ErrorModel first = search(rough, new ErrorModel(new Arma(1, 0, 0), 0.4, 0.2)).errors;
        // Residuals are quicker, but those of a short series have patterns that the regression itself put there.
        Design searched = design.rows() < ROWS_PER_TERM * design.terms.size()
                ? design
                : design.residuals(new LeastSquares(design, first).coefficients);
        double[] angles = first.angles();
        LeastSquares plain = search(searched, new ErrorModel(new Arma(2, 0, 0), angles[0], 0, angles[1]));
        LeastSquares mixed = search(searched, new ErrorModel(new Arma(1, 1, 0), angles[0], 0, angles[1]));
        LeastSquares chosen =
                mixed.restrictedLogLikelihood() > plain.restrictedLogLikelihood() + MIXED_MARGIN ? mixed : plain;
        if (daily) {
            var weekly = Autocorrelation.of(chosen.surprises(searched), design.steps, 7);
            if (weekly.value() > 0 && weekly.chiSquared() > WORTH_A_TERM) {
                return chosen.errors.withWeekly(Math.min(weekly.value(), 0.95));
            }
        }
        return chosen.errors;
    }

    private static LeastSquares search(Design design, ErrorModel start) {
        return ErrorSearch.best(design, start, start.arma.size() + 1, LeastSquares::restrictedLogLikelihood, TOLERANCE);
    }
}
