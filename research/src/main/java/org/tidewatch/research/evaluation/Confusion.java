package org.tidewatch.research.evaluation;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Texts by their true class, in rows, and their predicted class, in columns. A text with no signal is in the class
 * {@code none}, and one with more than one in {@code several}.
 */
public record Confusion(List<String> classes, List<List<Integer>> counts) {
    private static final String SEVERAL = "several";

    static Confusion of(OutcomeCounts sample, List<String> signals) {
        Stream<String> occurring = Stream.of(Signals.NONE, SEVERAL)
                .filter(name ->
                        sample.count(outcome -> is(name, outcome.actual()) || is(name, outcome.predicted())) > 0);
        List<String> classes = Stream.concat(signals.stream(), occurring).toList();
        return new Confusion(
                classes,
                classes.stream().map(actual -> row(sample, actual, classes)).toList());
    }

    private static List<Integer> row(OutcomeCounts sample, String actual, List<String> classes) {
        return classes.stream()
                .map(predicted ->
                        sample.count(outcome -> is(actual, outcome.actual()) && is(predicted, outcome.predicted())))
                .toList();
    }

    private static boolean is(String name, Set<String> signals) {
        return signals.size() > 1 ? name.equals(SEVERAL) : Outcome.has(signals, name);
    }
}
