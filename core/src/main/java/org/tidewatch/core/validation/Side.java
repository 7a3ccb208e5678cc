package org.tidewatch.core.validation;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** The labels on one side of the model's decision: of the posts that it flagged with a signal, or of the others. */
final class Side {
    /** One stratum's labels on this side, each weighted by the inverse of its inclusion probability. */
    private static final class Cell {
        double weights;
        double squares;
        double trueWeights;
        /** Makes the stratum's labels stand for all of its posts, however many of those drawn are labelled. */
        double scale;

        double posts() {
            return weights * scale;
        }

        Interval share() {
            return Interval.ofShare(Math.min(1, trueWeights / weights), weights * weights / squares);
        }
    }

    private final List<Cell> cells;
    private int labelled;
    private int skipped;

    Side(Frame frame, List<Coded> posts, String signal, boolean flagged) {
        this(posts, signal, flagged, frame.scalesOf(posts));
    }

    Side(List<Coded> posts, String signal, boolean flagged, ToDoubleFunction<String> scaleOfStratum) {
        var byStratum = new LinkedHashMap<String, Cell>();

        for (Coded post : posts) {
            boolean here = post.signals().contains(signal) == flagged;
            if (post.skipped()) {
                skipped += here ? 1 : 0;
                continue;
            }
            double weight = 1 / post.inclusion();

            if (here) {
                Cell cell = byStratum.computeIfAbsent(post.stratum(), unused -> new Cell());
                cell.weights += weight;
                cell.squares += weight * weight;
                cell.trueWeights += weight * post.truth(signal);
                labelled++;
            }
        }
        byStratum.forEach((name, cell) -> cell.scale = scaleOfStratum.applyAsDouble(name));
        cells = List.copyOf(byStratum.values());
    }

    int labelled() {
        return labelled;
    }

    int skipped() {
        return skipped;
    }

    /** How many equally weighted labels these are worth. */
    double worth() {
        double squares = cells.stream()
                .mapToDouble(cell -> cell.squares * cell.scale * cell.scale)
                .sum();
        return posts() * posts() / squares;
    }

    /** The share that truly has the signal. Each stratum has its own limits, for what a large one may hold unseen. */
    Interval share() {
        double posts = posts();
        return Interval.of(cells.stream().map(Cell::share).toList(), shares -> {
                    double sum = 0;
                    for (int i = 0; i < shares.length; i++) {
                        sum += shares[i] * cells.get(i).posts();
                    }
                    return sum / posts;
                })
                .within(0, 1);
    }

    double posts() {
        return cells.stream().mapToDouble(Cell::posts).sum();
    }
}
