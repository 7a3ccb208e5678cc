package org.tidewatch.research.learning;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GroupPenaltiesTest {
    @Test
    void loudNoiseDoesNotDrownAQuietGroupThatTellsTheClass() {
        var random = new Random(1);
        int[] labels = IntStream.range(0, 100).map(example -> example % 2).toArray();
        var rows = new float[labels.length][81];
        for (int example = 0; example < labels.length; example++) {
            rows[example][0] = (float) (0.1 * labels[example] + 0.02 * random.nextGaussian());
            for (int column = 1; column < 81; column++) {
                rows[example][column] = (float) random.nextGaussian();
            }
        }

        assertThat(rightOf(new GroupPenalties(rows, new int[] {81}), labels)).isLessThan(70);
        assertThat(rightOf(new GroupPenalties(rows, new int[] {1, 80}), labels)).isGreaterThan(90);
    }

    private static long rightOf(GroupPenalties features, int[] labels) {
        double[][] heldOut = CrossValidation.nested(features, Targets.of(labels, 2), Folds.stratified(labels, 5, 1), 1);
        return IntStream.range(0, labels.length)
                .filter(example -> LinearModel.mostProbable(heldOut[example]) == labels[example])
                .count();
    }
}
