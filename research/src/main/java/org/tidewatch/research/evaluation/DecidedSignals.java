package org.tidewatch.research.evaluation;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.signal.LabelSet;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.core.signal.Task;

/** The signals that a model decides, and so those that can be evaluated. */
final class DecidedSignals {
    /** The label of a text that has none of a file's signals. */
    static final String NONE = "none";

    static final String OFF_TOPIC = Task.SUICIDE.signal("off_topic");

    static final List<String> ALL = Measures.SIGNALS.stream()
            .filter(signal -> !signal.equals(Measures.POSTS))
            .toList();

    private DecidedSignals() {}

    /** Those that a file for a task may name. Built-in tasks' files often hold each other's, which are passed over. */
    static List<String> beside(@Nullable LabelSet task) {
        return task instanceof CustomTask ? task.signals() : ALL;
    }

    static LabelSet taskOf(String signal, @Nullable LabelSet chosen) {
        if (chosen instanceof CustomTask) {
            return chosen;
        }
        return Arrays.stream(Task.values())
                .filter(task -> task.id().equals(Measures.denominatorOf(signal)))
                .findFirst()
                .orElseThrow();
    }

    static String labelOf(String signal) {
        return signal.substring(signal.indexOf('.') + 1);
    }

    static boolean scored(LabelSet task, Scores scores) {
        return task.labels().stream().map(task::signal).anyMatch(scores.probabilities()::containsKey)
                || (task.equals(Task.SUICIDE) && scores.probabilities().containsKey(Measures.SUICIDE_RELATED));
    }

    static double probability(String signal, Scores scores) {
        return Objects.requireNonNull(scores.scoreOf(signal));
    }
}
