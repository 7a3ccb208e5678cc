package org.tidewatch.research.evaluation;

import static org.tidewatch.research.ResearchSettings.LABEL_COLUMN;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.signal.LabelSet;
import org.tidewatch.core.signal.Task;

/** Where a table keeps its labels: in one column of names, or in a 0/1 column for each signal. */
public sealed interface LabelColumns {
    /** A row's labels, as names. */
    List<String> labelsIn(List<String> cells);

    /** The columns that are read. */
    List<String> columns();

    /** Signals that the table labels even if no row has them. */
    List<String> declaredSignals();

    /**
     * Looks through a header, whose names are in lower case.
     *
     * @param chosen the column of names, if the user gave one
     */
    static Optional<LabelColumns> find(List<String> header, @Nullable String chosen, LabelNames names) {
        LabelSet task = names.task();
        List<List<String>> preferences = chosen != null
                ? List.of(List.of(chosen))
                : task != null
                        ? List.of(List.of(task.id()), List.of("label", "labels"))
                        : List.of(
                                List.of("label", "labels"),
                                Task.PRIMARY.stream().map(Task::id).toList());
        for (List<String> wanted : preferences) {
            List<String> found = header.stream().filter(wanted::contains).toList();
            if (found.size() > 1) {
                throw new TidewatchException("The labels could be in any of the columns " + found + ". Choose with "
                        + LABEL_COLUMN + ", or rename all but one.");
            } else if (found.size() == 1) {
                return Optional.of(new Names(found.get(0), header.indexOf(found.get(0))));
            }
        }
        return chosen == null ? Indicators.find(header, names) : Optional.empty();
    }

    /** Names parted by commas, semicolons or bars, perhaps written as a Python or JSON list. */
    record Names(String column, int index) implements LabelColumns {
        private static final Pattern LIST_MARKS = Pattern.compile("[\\[\\]'\"]");
        private static final Pattern SEPARATORS = Pattern.compile("[,;|]");

        @Override
        public List<String> labelsIn(List<String> cells) {
            String cell = cells.get(index).strip();
            List<String> labels = SEPARATORS
                    .splitAsStream(LIST_MARKS.matcher(cell).replaceAll(""))
                    .map(String::strip)
                    .filter(label -> !label.isEmpty())
                    .toList();
            return labels.isEmpty() ? List.of(cell.equals("[]") ? DecidedSignals.NONE : "") : labels;
        }

        @Override
        public List<String> columns() {
            return List.of(column);
        }

        @Override
        public List<String> declaredSignals() {
            return List.of();
        }
    }

    /** A column for each signal. Where several columns map to one signal, any of them sets it. */
    record Indicators(List<String> header, Map<Integer, String> signalsByIndex) implements LabelColumns {
        private static final Set<String> YES = Set.of("1", "true", "yes");
        private static final Set<String> NO = Set.of("0", "false", "no");

        static Optional<LabelColumns> find(List<String> header, LabelNames names) {
            var signals = new LinkedHashMap<Integer, String>();
            for (int i = 0; i < header.size(); i++) {
                String signal = names.ofColumn(header.get(i)).orElse(DecidedSignals.NONE);
                if (!signal.equals(DecidedSignals.NONE) && names.isChosen(signal)) {
                    if (Collections.frequency(header, header.get(i)) > 1) {
                        throw new TidewatchException("Two columns are named '" + header.get(i) + "'; rename one.");
                    }
                    signals.put(i, signal);
                }
            }
            return signals.isEmpty() ? Optional.empty() : Optional.of(new Indicators(header, signals));
        }

        /** Any other value becomes a name such as {@code toxic: 0.4}, to be reported as unknown. */
        @Override
        public List<String> labelsIn(List<String> cells) {
            var labels = new ArrayList<String>();
            signalsByIndex.forEach((index, signal) -> {
                String value = LabelNames.normalize(cells.get(index));
                if (YES.contains(value)) {
                    labels.add(signal);
                } else if (!NO.contains(value)) {
                    labels.add(
                            value.isEmpty()
                                    ? ""
                                    : header.get(index) + ": "
                                            + cells.get(index).strip());
                }
            });
            return labels;
        }

        @Override
        public List<String> columns() {
            return signalsByIndex.keySet().stream().map(header::get).toList();
        }

        @Override
        public List<String> declaredSignals() {
            return List.copyOf(signalsByIndex.values());
        }
    }
}
