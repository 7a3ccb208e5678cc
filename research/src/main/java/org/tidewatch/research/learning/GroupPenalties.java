package org.tidewatch.research.learning;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Gives each group of columns a penalty of its own, in proportion to the one that is best for that group alone. A group
 * that says little is thereby shrunk, and does not drown one that says much.
 */
public final class GroupPenalties implements CrossValidation.Preparation {
    /** Keeps a group that adds nothing from vanishing, as it may be all that some example has. */
    private static final double LEAST_TRUST = 0.01;

    private record Group(int from, int to, Features alone) {}

    private final float[][] rows;
    private final boolean stacked;
    private final List<Group> groups = new ArrayList<>();

    /** @param widths how many columns each group has, from the left */
    public GroupPenalties(float[][] rows, int[] widths) {
        this(rows, widths, false);
    }

    private GroupPenalties(float[][] rows, int[] widths, boolean stacked) {
        this.rows = rows;
        this.stacked = stacked;
        int from = 0;
        for (int width : widths) {
            groups.add(groupOf(from, from + width));
            from += width;
        }
    }

    /** Also shrinks a group that only repeats what others say, by {@link Stacking}. */
    public static GroupPenalties stacked(float[][] rows, int[] widths) {
        return new GroupPenalties(rows, widths, true);
    }

    /** The inverse of each group's penalty, but for a common factor. Only these examples' targets are seen. */
    public double[] weightsFor(int[] examples, Targets known, Folds inner) {
        List<CrossValidation.Choice> alone = groups.stream()
                .map(group -> CrossValidation.choosePenalty(group.alone().select(examples), known, inner))
                .toList();
        double[] trust = stacked
                ? Stacking.weights(
                        alone.stream().map(CrossValidation.Choice::heldOut).toList(), known)
                : alone.stream().mapToDouble(choice -> 1).toArray();
        return IntStream.range(0, trust.length)
                .mapToDouble(group ->
                        Math.max(LEAST_TRUST, trust[group]) / alone.get(group).penalty())
                .toArray();
    }

    @Override
    public Features featuresFor(int[] examples, Targets known, Folds inner) {
        if (groups.size() == 1) {
            return groups.get(0).alone();
        }
        double[] weights = weightsFor(examples, known, inner);
        var scaled = new float[rows.length][rows[0].length];
        for (int at = 0; at < weights.length; at++) {
            Group group = groups.get(at);
            // Dividing columns by a factor multiplies their penalty by its square.
            float scale = (float) Math.sqrt(weights[at]);
            for (int row = 0; row < rows.length; row++) {
                for (int column = group.from(); column < group.to(); column++) {
                    scaled[row][column] = scale * rows[row][column];
                }
            }
        }
        return Features.dense(scaled);
    }

    private Group groupOf(int from, int to) {
        return new Group(
                from,
                to,
                Features.dense(Arrays.stream(rows)
                        .map(row -> Arrays.copyOfRange(row, from, to))
                        .toArray(float[][]::new)));
    }
}
