package org.tidewatch.research.heads;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.tidewatch.core.topic.Words;
import org.tidewatch.research.learning.Folds;

/** Examples with the copies of each text known, in an order that does not depend on the file's. */
public final class ExampleSet {
    private record Keyed(String key, TrainingExample example) {}

    private static final Comparator<Keyed> ORDER = Comparator.comparing(Keyed::key)
            .thenComparing(row -> row.example().text())
            .thenComparing(row -> new TreeSet<>(row.example().labels()).toString())
            .thenComparingDouble(row -> row.example().weight());

    private final List<Keyed> keyed;
    private final List<TrainingExample> examples;
    private final int[] groups;

    private ExampleSet(List<Keyed> keyed) {
        this.keyed = keyed;
        examples = keyed.stream().map(Keyed::example).toList();
        groups = new int[keyed.size()];
        for (int i = 1; i < groups.length; i++) {
            groups[i] =
                    groups[i - 1] + (keyed.get(i).key().equals(keyed.get(i - 1).key()) ? 0 : 1);
        }
    }

    static ExampleSet of(List<TrainingExample> examples) {
        return new ExampleSet(examples.stream()
                .map(example -> new Keyed(keyOf(example.text()), example))
                .sorted(ORDER)
                .toList());
    }

    /** Copies may differ in case, punctuation, links, mentions and a leading RT. */
    public static String keyOf(String text) {
        String words = String.join(" ", Words.of(text));
        return words.isEmpty() ? text : words.startsWith("rt ") ? words.substring(3) : words;
    }

    public List<TrainingExample> examples() {
        return examples;
    }

    public int size() {
        return groups.length;
    }

    List<String> texts() {
        return examples.stream().map(TrainingExample::text).toList();
    }

    double[] weights() {
        return examples.stream().mapToDouble(TrainingExample::weight).toArray();
    }

    /** The same for copies, and numbered from 0. */
    int groupOf(int row) {
        return groups[row];
    }

    ExampleSet select(int[] rows) {
        return new ExampleSet(IntStream.of(rows).mapToObj(keyed::get).toList());
    }

    /** Keeps copies together, and shares out the rarest label of each text evenly. */
    Folds divide(double[] shares, long seed) {
        Map<String, Integer> counts = new HashMap<>();
        examples.forEach(row -> row.labels().forEach(label -> counts.merge(label, 1, Integer::sum)));
        var rarestFirst = new ArrayList<>(new TreeSet<>(counts.keySet()));
        rarestFirst.sort(Comparator.comparingInt(label -> counts.getOrDefault(label, 0)));
        int[] strata = examples.stream()
                .mapToInt(row -> row.labels().stream()
                        .mapToInt(rarestFirst::indexOf)
                        .min()
                        .orElse(rarestFirst.size()))
                .toArray();
        return Folds.inShares(strata, groups, shares, seed);
    }
}
