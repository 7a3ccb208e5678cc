package org.tidewatch.research.learning;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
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

    /** The second group is a blurred copy of the first, and the third is as weak but independent. */
    @Test
    void stackingPrefersAGroupThatAddsSomethingToOneThatRepeatsAnother() {
        var random = new Random(1);
        int[] labels = IntStream.range(0, 600).map(example -> example % 2).toArray();
        var rows = new float[labels.length][3];
        for (int example = 0; example < labels.length; example++) {
            rows[example][0] = (float) (2 * labels[example] + random.nextGaussian());
            rows[example][1] = (float) (rows[example][0] + 1.5 * random.nextGaussian());
            rows[example][2] = (float) (2 * labels[example] + 1.8 * random.nextGaussian());
        }
        int[] all = IntStream.range(0, labels.length).toArray();
        Folds folds = Folds.stratified(labels, 5, 1);
        int[] widths = {1, 1, 1};

        double[] plain = new GroupPenalties(rows, widths).weightsFor(all, Targets.of(labels, 2), folds);
        double[] stacked = GroupPenalties.stacked(rows, widths).weightsFor(all, Targets.of(labels, 2), folds);

        assertThat(stacked[1] / plain[1]).isLessThan(0.2);
        assertThat(stacked[2] / plain[2]).isGreaterThan(0.6);
    }

    @Test
    void anExamplesOwnLabelDoesNotReachTheWeightsThatJudgeIt() {
        var random = new Random(1);
        int[] labels = IntStream.range(0, 60).map(example -> example % 2).toArray();
        var rows = new float[labels.length][];
        Arrays.setAll(rows, row ->
                new float[] {labels[row] + 2 * random.nextFloat(), labels[row] + 3 * random.nextFloat()});
        var features = GroupPenalties.stacked(rows, new int[] {1, 1});
        Folds folds = Folds.stratified(labels, 5, 1);
        int[] flipped = labels.clone();
        Arrays.stream(folds.inside(0)).forEach(example -> flipped[example] ^= 1);

        double[][] before = CrossValidation.nested(features, Targets.of(labels, 2), folds, 1);
        double[][] after = CrossValidation.nested(features, Targets.of(flipped, 2), folds, 1);

        Arrays.stream(folds.inside(0))
                .forEach(example -> assertThat(after[example]).isEqualTo(before[example]));
        assertThat(after[folds.inside(1)[0]]).isNotEqualTo(before[folds.inside(1)[0]]);
    }

    private static long rightOf(GroupPenalties features, int[] labels) {
        double[][] heldOut = CrossValidation.nested(features, Targets.of(labels, 2), Folds.stratified(labels, 5, 1), 1);
        return IntStream.range(0, labels.length)
                .filter(example -> LinearModel.mostProbable(heldOut[example]) == labels[example])
                .count();
    }
}
