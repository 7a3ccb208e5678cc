package org.tidewatch.research.evaluation;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.tidewatch.core.signal.Measures;

/**
 * Texts by their true class, in rows, and their predicted class, in columns. A text with no signal is in the class
 * {@code none}, and one with more than one in {@code several}.
 */
public record Confusion(List<String> classes, List<List<Integer>> counts) {
    private static final String SEVERAL = "several";

    static Confusion of(OutcomeCounts sample, List<String> signals) {
        Stream<String> occurring = Stream.of(DecidedSignals.NONE, SEVERAL)
                .filter(name ->
                        sample.count(outcome -> is(name, outcome.actual()) || is(name, outcome.predicted())) > 0);
        List<String> classes =
                Stream.concat(withoutUmbrella(signals).stream(), occurring).toList();
        return new Confusion(
                classes,
                classes.stream().map(actual -> row(sample, actual, classes)).toList());
    }

    private static List<Integer> row(OutcomeCounts sample, String actual, List<String> classes) {
        return classes.stream()
                .map(predicted -> (int) Math.round(
                        sample.count(outcome -> is(actual, outcome.actual()) && is(predicted, outcome.predicted()))))
                .toList();
    }

    private static boolean is(String name, Set<String> signals) {
        Set<String> classes = Set.copyOf(withoutUmbrella(signals));
        return classes.size() > 1 ? name.equals(SEVERAL) : TextOutcome.has(classes, name);
    }

    /** Beside a category of suicide content, {@code suicide.related} is no second class. */
    private static List<String> withoutUmbrella(Collection<String> signals) {
        return signals.stream()
                .filter(signal -> !signal.equals(Measures.SUICIDE_RELATED)
                        || signals.stream()
                                .allMatch(other -> other.equals(signal) || other.equals(DecidedSignals.OFF_TOPIC)))
                .toList();
    }
}
