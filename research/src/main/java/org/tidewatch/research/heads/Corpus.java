package org.tidewatch.research.heads;

import static org.tidewatch.research.ResearchSettings.FOLDS;
import static org.tidewatch.research.ResearchSettings.MAP;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.research.evaluation.Omissions;
import org.tidewatch.research.learning.Folds;

/**
 * Labelled texts in two parts, which have no text in common.
 *
 * @param exclusive whether every text has exactly one label
 * @param test may be empty
 */
public record Corpus(List<String> labels, boolean exclusive, ExampleSet training, ExampleSet test) {
    /**
     * Splits examples.
     *
     * @param independent keeps the labels independent even if each text happens to have one
     * @param testShare of the examples, to draw if none is set aside already
     */
    public static Corpus of(
            List<TrainingExample> examples, boolean independent, double testShare, long seed, Omissions omissions) {
        List<String> labels = examples.stream()
                .flatMap(row -> row.labels().stream())
                .distinct()
                .sorted()
                .toList();
        boolean exclusive = !independent
                && labels.size() > 1
                && examples.stream().allMatch(row -> row.labels().size() == 1);
        ExampleSet all = ExampleSet.of(examples);
        if (testShare > 0 && examples.stream().noneMatch(TrainingExample::test)) {
            Folds split = all.divide(new double[] {1 - testShare, testShare}, seed);
            return new Corpus(labels, exclusive, all.select(split.inside(0)), all.select(split.inside(1)));
        }
        int[] test = rows(all, TrainingExample::test).toArray();
        Set<Integer> tested = IntStream.of(test).mapToObj(all::groupOf).collect(Collectors.toSet());
        rows(all, row -> !row.test())
                .filter(row -> tested.contains(all.groupOf(row)))
                .forEach(row -> omissions.add(
                        "a copy of a text in the test part",
                        all.examples().get(row).line()));
        int[] training = IntStream.range(0, all.size())
                .filter(row -> !tested.contains(all.groupOf(row)))
                .toArray();
        return new Corpus(labels, exclusive, all.select(training), all.select(test));
    }

    /** Each once, the longest first: texts of one length share a run of the encoder. */
    public List<String> texts() {
        return Stream.concat(training.texts().stream(), test.texts().stream())
                .distinct()
                .sorted(Comparator.comparingInt(text -> -text.length()))
                .toList();
    }

    /** Each fold must be able to hold a text with each label, and one without. Says, by label, where it cannot. */
    Map<String, String> shortagesFor(int folds) {
        var shortages = new LinkedHashMap<String, String>();
        for (String label : labels) {
            long with = different(row -> row.labels().contains(label));
            long without = different(row -> !row.labels().contains(label));
            if (Math.min(with, without) < folds) {
                shortages.put(
                        label,
                        "The training part has %d different texts with the label %s and %d without, and %d folds need %d of each."
                                .formatted(with, label, without, folds, folds));
            }
        }
        return shortages;
    }

    void requireEnoughFor(int folds) {
        shortagesFor(folds).forEach((label, shortage) -> {
            throw new TidewatchException(shortage + " Label more, lower " + FOLDS + ", or merge it into another with "
                    + MAP + " " + label + "=OTHER.");
        });
    }

    /** Whether the training texts that were drawn at random are enough to set the thresholds by themselves. */
    public boolean hasEnoughAtRandom(int folds) {
        return new Corpus(
                        labels,
                        exclusive,
                        training.select(rows(training, row -> !row.picked()).toArray()),
                        test)
                .shortagesFor(folds)
                .isEmpty();
    }

    /** Thresholds match counts, and picked texts have other shares than the posts that will be counted. */
    int[] rowsForThresholds(int folds) {
        boolean randomOnly = hasEnoughAtRandom(folds);
        return rows(training, row -> !(randomOnly && row.picked())).toArray();
    }

    /** For each example of a part, a bit for each of its labels. */
    long[] masksOf(ExampleSet part) {
        return part.examples().stream()
                .mapToLong(row -> row.labels().stream()
                        .mapToLong(label -> 1L << labels.indexOf(label))
                        .sum())
                .toArray();
    }

    private long different(Predicate<TrainingExample> condition) {
        return rows(training, condition).map(training::groupOf).distinct().count();
    }

    private static IntStream rows(ExampleSet part, Predicate<TrainingExample> condition) {
        return IntStream.range(0, part.size())
                .filter(row -> condition.test(part.examples().get(row)));
    }
}
