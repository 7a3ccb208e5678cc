package org.tidewatch.research.heads;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.tidewatch.research.learning.CrossValidation;
import org.tidewatch.research.learning.Features;
import org.tidewatch.research.learning.Folds;
import org.tidewatch.research.learning.LinearModel;
import org.tidewatch.research.learning.LogisticRegression;
import org.tidewatch.research.learning.Targets;

/**
 * One regression for exclusive labels, or one for each independent label, with thresholds. Penalties and thresholds
 * are chosen on held-out folds of the training part.
 */
public final class Classifier {
    private record Regression(LinearModel model, CrossValidation.Choice choice) {
        static Regression fit(Features features, Targets targets, Folds folds) {
            CrossValidation.Choice choice = CrossValidation.choosePenalty(features, targets, folds);
            // The same penalty for each example shrinks the scores alike, so the folds' thresholds carry over.
            double penalty = choice.penalty() * folds.count() / (folds.count() - 1);
            return new Regression(new LogisticRegression(features, targets).fit(penalty), choice);
        }
    }

    private final boolean exclusive;
    private final List<Regression> regressions;
    private final double[][] heldOut;
    private final Thresholds thresholds;

    /** @param features those of the corpus's training part */
    Classifier(Corpus corpus, Features features, Folds folds) {
        exclusive = corpus.exclusive();
        long[] masks = corpus.masksOf(corpus.training());
        double[] weights = corpus.training().weights();
        regressions = targetsOf(corpus, masks, weights).parallelStream()
                .map(targets -> Regression.fit(features, targets, folds))
                .toList();
        heldOut = byLabel(
                regressions.stream().map(fitted -> fitted.choice().heldOut()).toList());
        int[] rows = corpus.rowsForThresholds(folds.count());
        thresholds = Thresholds.matchingCounts(
                exclusive,
                IntStream.of(rows).mapToObj(row -> heldOut[row]).toArray(double[][]::new),
                IntStream.of(rows).mapToLong(row -> masks[row]).toArray(),
                IntStream.of(rows).mapToDouble(row -> weights[row]).toArray());
    }

    private static List<Targets> targetsOf(Corpus corpus, long[] masks, double[] weights) {
        int labels = corpus.labels().size();
        if (corpus.exclusive()) {
            int[] classes =
                    Arrays.stream(masks).mapToInt(Long::numberOfTrailingZeros).toArray();
            return List.of(new Targets(classes, labels, weights));
        }
        return IntStream.range(0, labels)
                .mapToObj(label -> Arrays.stream(masks)
                        .mapToInt(mask -> (int) (mask >> label & 1))
                        .toArray())
                .map(classes -> new Targets(classes, 2, weights))
                .toList();
    }

    /** A row for each label, whose scores go through a softmax if they are exclusive, and a sigmoid each if not. */
    public LinearModel model() {
        if (exclusive) {
            LinearModel model = regressions.get(0).model();
            return model.weights().length > 1
                    ? model
                    : new LinearModel(
                            new float[][] {new float[model.weights()[0].length], model.weights()[0]},
                            new float[] {0, model.biases()[0]});
        }
        var weights = new float[regressions.size()][];
        var biases = new float[regressions.size()];
        for (int label = 0; label < weights.length; label++) {
            weights[label] = regressions.get(label).model().weights()[0];
            biases[label] = regressions.get(label).model().biases()[0];
        }
        return new LinearModel(weights, biases);
    }

    public Thresholds thresholds() {
        return thresholds;
    }

    double penaltyOf(int label) {
        return regressions.get(exclusive ? 0 : label).choice().penalty();
    }

    /** For each text of the training part, from a model that did not see it. */
    double[][] heldOut() {
        return heldOut;
    }

    double[][] probabilities(Features features) {
        return byLabel(regressions.stream()
                .map(fitted -> fitted.model().probabilities(features))
                .toList());
    }

    private double[][] byLabel(List<double[][]> byRegression) {
        return exclusive
                ? byRegression.get(0)
                : IntStream.range(0, byRegression.get(0).length)
                        .mapToObj(row -> byRegression.stream()
                                .mapToDouble(rows -> rows[row][1])
                                .toArray())
                        .toArray(double[][]::new);
    }
}
