package org.tidewatch.research.learning;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Gives each group of columns a penalty of its own, in proportion to the one that is best for that group alone. A group
 * that says little is thereby shrunk, and does not drown one that says much.
 */
public final class GroupPenalties implements CrossValidation.Preparation {
    private record Group(int from, int to, Features alone) {}

    private final float[][] rows;
    private final List<Group> groups = new ArrayList<>();

    /** @param widths how many columns each group has, from the left */
    public GroupPenalties(float[][] rows, int[] widths) {
        this.rows = rows;
        int from = 0;
        for (int width : widths) {
            groups.add(groupOf(from, from + width));
            from += width;
        }
    }

    @Override
    public Features featuresFor(int[] examples, Targets known, Folds inner) {
        if (groups.size() == 1) {
            return groups.get(0).alone();
        }
        var scaled = new float[rows.length][rows[0].length];
        for (Group group : groups) {
            double penalty = CrossValidation.choosePenalty(group.alone().select(examples), known, inner)
                    .penalty();
            // Dividing columns by a factor multiplies their penalty by its square.
            float scale = (float) (1 / Math.sqrt(penalty));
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
