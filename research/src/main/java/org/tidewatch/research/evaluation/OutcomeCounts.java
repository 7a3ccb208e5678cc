package org.tidewatch.research.evaluation;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Outcomes, held as how often each kind occurs, so that nothing depends on the order of a file's rows. */
final class OutcomeCounts {
    private final List<Outcome> kinds;
    private final int[] frequencies;

    private OutcomeCounts(List<Outcome> kinds, int[] frequencies) {
        this.kinds = kinds;
        this.frequencies = frequencies;
    }

    static OutcomeCounts of(List<Outcome> outcomes) {
        var entries =
                outcomes.stream()
                        .collect(Collectors.groupingBy(Function.identity(), Collectors.counting()))
                        .entrySet()
                        .stream()
                        .sorted(Map.Entry.comparingByKey(Comparator.comparing(
                                kind -> Outcome.spell(kind.actual()) + " " + Outcome.spell(kind.predicted()))))
                        .toList();
        return new OutcomeCounts(
                entries.stream().map(Map.Entry::getKey).toList(),
                entries.stream().mapToInt(entry -> entry.getValue().intValue()).toArray());
    }

    /** Samples of the same size, drawn with replacement. */
    List<OutcomeCounts> resample(int times, long seed) {
        int[] kindOfRow = IntStream.range(0, kinds.size())
                .flatMap(kind -> IntStream.range(0, frequencies[kind]).map(row -> kind))
                .toArray();
        var random = new Random(seed);
        var samples = new ArrayList<OutcomeCounts>();
        while (samples.size() < times) {
            var drawn = new int[kinds.size()];
            for (int row = 0; row < kindOfRow.length; row++) {
                drawn[kindOfRow[random.nextInt(kindOfRow.length)]]++;
            }
            samples.add(new OutcomeCounts(kinds, drawn));
        }
        return samples;
    }

    int count(Predicate<Outcome> condition) {
        int count = 0;
        for (int kind = 0; kind < frequencies.length; kind++) {
            if (condition.test(kinds.get(kind))) {
                count += frequencies[kind];
            }
        }
        return count;
    }

    int size() {
        return count(outcome -> true);
    }

    Counts counts(String label) {
        int actual = count(outcome -> Outcome.has(outcome.actual(), label));
        int predicted = count(outcome -> Outcome.has(outcome.predicted(), label));
        int both = count(outcome -> Outcome.has(outcome.actual(), label) && Outcome.has(outcome.predicted(), label));
        return new Counts(both, predicted - both, actual - both, size() - actual - predicted + both);
    }

    /** The share of texts whose signals are all right. */
    double accuracy() {
        return (double) count(outcome -> outcome.actual().equals(outcome.predicted())) / size();
    }

    double macro(List<String> labels, ToDoubleFunction<Counts> metric) {
        return Counts.macro(labels.stream().map(this::counts), metric);
    }

    /** The commonest set of true signals. */
    Set<String> majority() {
        return kinds.stream()
                .map(Outcome::actual)
                .max(Comparator.comparingInt(
                        signals -> count(outcome -> outcome.actual().equals(signals))))
                .orElseThrow();
    }

    OutcomeCounts alwaysPredicting(Set<String> signals) {
        return new OutcomeCounts(
                kinds.stream().map(kind -> new Outcome(kind.actual(), signals)).toList(), frequencies);
    }
}
