package org.tidewatch.research.evaluation;

import static org.tidewatch.research.ResearchSettings.TASK;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.signal.LabelSet;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.research.labels.LabelledText;

/**
 * Texts and their true signals, for one task.
 *
 * @param signals those that the file uses; it says nothing of the task's others
 */
public record GoldStandard(LabelSet task, List<String> signals, List<Example> examples) {
    private static final int MAX_QUOTED = 40;

    /** Has one set of true signals, or one for each coder where they did not agree. */
    public record Example(LabelledText text, List<Set<String>> codings) {}

    /**
     * Resolves the texts' labels. A text with a label that cannot be resolved goes to the omissions.
     *
     * @param declared signals to evaluate even if no text has them
     */
    public static GoldStandard of(
            List<LabelledText> texts, List<String> declared, LabelNames given, Omissions omissions) {
        Set<String> spellings = texts.stream()
                .flatMap(text -> text.codings().stream())
                .flatMap(List::stream)
                .collect(Collectors.toSet());
        boolean binary = spellings.stream().map(LabelNames::normalize).allMatch(Set.of("0", "1", "")::contains);
        LabelNames names = binary ? given.withZeroAsNone() : given;
        var used = new HashSet<>(declared);

        spellings.forEach(spelling -> names.ofLabel(spelling).ifPresent(used::add));

        List<String> signals = DecidedSignals.beside(names.task()).stream()
                .filter(signal -> used.contains(signal) && names.isChosen(signal))
                .toList();

        var examples = new ArrayList<Example>();
        for (LabelledText text : texts) {
            var codings = new ArrayList<Set<String>>();
            for (List<String> labels : text.codings()) {
                Optional<Set<String>> resolved = resolve(labels, text.line(), names, signals, omissions);
                if (resolved.isEmpty()) {
                    break;
                }
                codings.add(resolved.get());
            }
            if (codings.size() == text.codings().size()) {
                examples.add(new Example(text, codings));
            }
        }
        if (examples.isEmpty() || (signals.isEmpty() && examples.size() < texts.size())) {
            throw omissions.nothingLeft();
        }
        return new GoldStandard(onlyTask(signals, names), signals, examples);
    }

    private static LabelSet onlyTask(List<String> signals, LabelNames names) {
        List<LabelSet> tasks = signals.stream()
                .map(signal -> DecidedSignals.taskOf(signal, names.task()))
                .distinct()
                .toList();
        if (tasks.isEmpty()) {
            throw new TidewatchException("No row has a signal to evaluate. To test for false alarms alone, use a column"
                    + " of 0s that is named after the signal.");
        } else if (tasks.size() > 1) {
            throw new TidewatchException("The labels belong to several tasks (" + String.join(", ", signals)
                    + "). Choose one with " + TASK + ".");
        }
        return tasks.get(0);
    }

    private static Optional<Set<String>> resolve(
            List<String> labels, long line, LabelNames names, List<String> signals, Omissions omissions) {
        var found = new HashSet<String>();
        for (String label : labels) {
            Optional<String> meaning = names.ofLabel(label);
            if (meaning.isEmpty()) {
                omissions.add(label.isEmpty() ? "empty label" : "unknown label '" + quotable(label) + "'", line);
                return Optional.empty();
            }
            meaning.filter(signals::contains).ifPresent(found::add);
        }
        List<String> exclusive = found.stream()
                .filter(signal -> DecidedSignals.taskOf(signal, names.task()).exclusive()
                        && !signal.equals(Measures.SUICIDE_RELATED))
                .toList();
        if (exclusive.size() > 1) {
            omissions.add("labels that exclude each other", line);
            return Optional.empty();
        }
        if (signals.contains(Measures.SUICIDE_RELATED)
                && !exclusive.isEmpty()
                && !found.contains(DecidedSignals.OFF_TOPIC)) {
            found.add(Measures.SUICIDE_RELATED);
        }
        return Optional.of(Set.copyOf(found));
    }

    private static String quotable(String label) {
        String plain = label.replaceAll("\\p{Cntrl}", " ");
        return plain.length() > MAX_QUOTED ? plain.substring(0, MAX_QUOTED) + "..." : plain;
    }
}
