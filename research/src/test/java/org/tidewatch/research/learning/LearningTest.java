package org.tidewatch.research.learning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixSparseCSC;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LearningTest {
    private static final int EXAMPLES = 301;
    private static final int DIMENSIONS = 21;

    private static int[] labels(int classes) {
        return IntStream.range(0, EXAMPLES).map(i -> i % 7 % classes).toArray();
    }

    /** Noise about 3, in which each class raises one dimension. */
    private static float[][] points(int[] labels, double separation) {
        var random = new Random(1);
        var rows = new float[labels.length][DIMENSIONS];
        for (int i = 0; i < rows.length; i++) {
            for (int j = 0; j < DIMENSIONS; j++) {
                rows[i][j] = (float) (3 + random.nextGaussian() + (j == labels[i] ? separation : 0));
            }
        }
        return rows;
    }

    private static Features asSparse(float[][] rows) {
        var matrix = new DMatrixSparseCSC(DIMENSIONS, rows.length);
        for (int i = 0; i < rows.length; i++) {
            for (int j = 0; j < DIMENSIONS; j++) {
                matrix.set(j, i, rows[i][j]);
            }
        }
        return Features.sparse(matrix);
    }

    private static double accuracy(double[][] probabilities, int[] labels) {
        return IntStream.range(0, labels.length)
                .map(i -> LinearModel.mostProbable(probabilities[i]) == labels[i] ? 1 : 0)
                .average()
                .orElseThrow();
    }

    @ParameterizedTest
    @CsvSource({"2,false", "3,false", "2,true", "3,true"})
    void atTheFitThePenaltyBalancesTheWeightedErrors(int classes, boolean sparse) {
        int[] labels = labels(classes);
        float[][] rows = points(labels, 1.5);
        double[] weights = new Random(2).doubles(EXAMPLES, 1, 9).toArray();
        double meanWeight = Arrays.stream(weights).average().orElseThrow();
        Features features = sparse ? asSparse(rows) : Features.dense(rows);

        LinearModel model = new LogisticRegression(features, new Targets(labels, classes, weights)).fit(20);

        double[][] fitted = model.probabilities(features);
        int last = classes - 1;
        for (int j = 0; j < DIMENSIONS; j++) {
            double pull = 0;
            for (int i = 0; i < EXAMPLES; i++) {
                pull += weights[i] / meanWeight * ((labels[i] == last ? 1 : 0) - fitted[i][last]) * rows[i][j];
            }
            assertThat(pull / 20).isCloseTo(model.weights()[model.weights().length - 1][j], within(0.01));
        }
    }

    @Test
    void nestedValidationFindsWhatIsThereAndNothingElse() {
        int[] labels = labels(3);
        Folds folds = Folds.stratified(labels, 5, 1);
        Targets targets = Targets.of(labels, 3);
        Features apart = Features.dense(points(labels, 4));
        Features mixed = asSparse(points(labels, 0));

        assertThat(accuracy(CrossValidation.nested((seen, known, inner) -> apart, targets, folds, 1), labels))
                .isGreaterThan(0.95);
        assertThat(accuracy(CrossValidation.nested((seen, known, inner) -> mixed, targets, folds, 1), labels))
                .isLessThan(0.48);
    }

    @Test
    void noiseGetsAStrongerPenaltyThanASignal() {
        int[] labels = labels(2);
        Folds folds = Folds.stratified(labels, 5, 1);
        double[] penalties = Arrays.stream(new double[] {0, 3})
                .map(separation -> CrossValidation.choosePenalty(
                                Features.dense(points(labels, separation)), Targets.of(labels, 2), folds)
                        .penalty())
                .toArray();

        assertThat(penalties[0]).isGreaterThan(10 * penalties[1]);
    }

    @Test
    void withNoFeaturesAndAnAbsentClassTheSharesAreLearnt() {
        Features nothing = Features.sparse(new DMatrixSparseCSC(0, 4));

        double[] shares = new LogisticRegression(nothing, Targets.of(new int[] {0, 0, 0, 2}, 3))
                .fit(1)
                .probabilities(nothing)[0];

        assertThat(shares).containsExactly(new double[] {0.75, 0, 0.25}, within(0.01));
    }

    @Test
    void foldsShareOutEachClassAndKeepGroupsWhole() {
        int[] labels = IntStream.range(0, 100).map(i -> i < 20 ? 1 : 0).toArray();
        int[] pairs = IntStream.range(0, 100).map(i -> i / 2).toArray();
        Folds folds = Folds.grouped(labels, pairs, 5, 1);

        for (int fold = 0; fold < 5; fold++) {
            int[] inside = folds.inside(fold);
            assertThat(inside).hasSize(20).doesNotContain(folds.outside(fold));
            assertThat(Arrays.stream(inside).map(i -> labels[i]).sum()).isEqualTo(4);
            assertThat(Arrays.stream(inside).map(i -> pairs[i]).distinct()).hasSize(10);
        }
        assertThat(Folds.grouped(labels, pairs, 5, 2).inside(0)).isNotEqualTo(folds.inside(0));
        assertThat(Folds.inShares(labels, pairs, new double[] {0.8, 0.2}, 1).inside(1))
                .hasSize(20);
    }

    @Test
    void termsAreWeighedByCountAndRarity() {
        List<List<String>> documents = List.of("High tide, high tide", "high wind", "High tide", "calm").stream()
                .map(BagOfWords::wordsAndPairs)
                .toList();
        var bag = new BagOfWords(documents, 2);
        DMatrixSparseCSC matrix = bag.weigh(documents);

        assertThat(bag.terms()).containsExactly("high", "high tide", "tide");
        assertThat(matrix.get(0, 1)).isCloseTo(1, within(1e-9));
        assertThat(matrix.get(2, 0) / matrix.get(0, 0))
                .isCloseTo((1 + Math.log(5 / 3.0)) / (1 + Math.log(5 / 4.0)), within(1e-9));
        assertThat(matrix.col_idx[4]).isEqualTo(matrix.col_idx[3]);
    }
}
