package org.tidewatch.research.evaluation;

import static org.tidewatch.research.ResearchSettings.MAP;

import java.text.Normalizer;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.signal.LabelSet;
import org.tidewatch.core.signal.Task;
import org.tidewatch.scorer.custom.CustomSignal;

/** What the names in a file mean: each is a signal, {@code none}, or unknown. */
public final class LabelNames {
    private static final String ANY_OTHER = "*";
    private static final Pattern WORD_BREAKS = Pattern.compile("(?<=\\S)[\\s_.-]+");
    private static final Pattern WHOLE_DECIMAL = Pattern.compile("^(-?\\d+)[.,]0+$");

    private final Map<String, String> usual = new HashMap<>(Map.of(DecidedSignals.NONE, DecidedSignals.NONE));
    private final Map<String, String> mapped = new HashMap<>();
    private final Map<String, String> mapping;
    private final @Nullable LabelSet task;

    /**
     * Takes the user's word on names.
     *
     * @param mapping from a file's name, or {@code *} for any unknown one, to a signal or {@code none}
     * @param task if given, a bare name is read only as that task's: an emotion corpus's "neutral" is no sentiment
     */
    public LabelNames(Map<String, String> mapping, @Nullable LabelSet task) {
        this.mapping = mapping;
        this.task = task;
        for (String signal : DecidedSignals.beside(task)) {
            usual.put(normalize(signal), signal);
            // Tables have columns named "method" or "help" for other reasons.
            if (isChosen(signal) && (task != null || !Task.REPORTING.signals().contains(signal))) {
                usual.put(DecidedSignals.labelOf(signal), signal);
            }
        }
        mapping.forEach((name, target) -> {
            String meaning = usual.get(normalize(target));
            if (meaning == null) {
                throw new TidewatchException((MAP + " %s=%s: the right side must be none or one of %s")
                        .formatted(name, target, String.join(", ", DecidedSignals.beside(task))));
            }
            mapped.put(normalize(name), meaning);
        });
    }

    /** Case, spacing and the {@code .0} that spreadsheets add do not make another name. */
    public static String normalize(String name) {
        String plain = Normalizer.normalize(name, Normalizer.Form.NFKC).strip().toLowerCase(Locale.ROOT);
        return WORD_BREAKS
                .matcher(WHOLE_DECIMAL.matcher(plain).replaceAll("$1"))
                .replaceAll("_");
    }

    @Nullable
    LabelSet task() {
        return task;
    }

    /** Whether a signal is of the task that was chosen, if any was. */
    boolean isChosen(String signal) {
        return task == null || DecidedSignals.taskOf(signal, task).equals(task);
    }

    /** For a column of only 0 and 1 whose 1 is mapped, 0 needs no mapping. */
    LabelNames withZeroAsNone() {
        if (!mapped.containsKey("1") || mapped.containsKey("0") || mapped.containsKey(ANY_OTHER)) {
            return this;
        }
        var wider = new HashMap<>(mapping);
        wider.put("0", DecidedSignals.NONE);
        return new LabelNames(wider, task);
    }

    /** Whether each label has a meaning of its own, which tells a table's row from a line of a long text. */
    public boolean knowsAll(List<String> labels) {
        return labels.stream().allMatch(label -> ofColumn(label).isPresent() || label.equals("0"));
    }

    Optional<String> ofColumn(String name) {
        String key = normalize(name);
        return Optional.ofNullable(mapped.getOrDefault(key, usual.get(key)))
                // As the label was named when the signal was trained on such a file.
                .or(() -> Optional.ofNullable(
                        task instanceof CustomTask ? usual.get(CustomSignal.Label.nameFor(key)) : null));
    }

    Optional<String> ofLabel(String name) {
        return ofColumn(name).or(() -> Optional.ofNullable(name.isEmpty() ? null : mapped.get(ANY_OTHER)));
    }
}
