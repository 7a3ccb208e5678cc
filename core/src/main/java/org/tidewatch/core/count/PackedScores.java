package org.tidewatch.core.count;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.series.Tally;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.core.signal.Task;

/**
 * A post's scores in whole units of {@link Tally#SCORE_UNITS}, so that their sums do not depend on the order of posts.
 * Each is a character of a string, because the ledger keeps them for every post, and Flink stores a small one in a byte.
 */
final class PackedScores {
    /** Stands where a custom task has its version. */
    static final String BUILT_IN = "";

    private PackedScores() {}

    /** For the built-in tasks, and by version for each custom one that scored the post with probabilities. */
    static Map<String, String> of(Scores scores, List<CustomTask> custom) {
        if (scores.probabilities().isEmpty()) {
            return Map.of();
        }
        char[] builtIn = new char[Measures.COUNT];
        for (String signal : Measures.SIGNALS) {
            Float score = scores.scoreOf(signal);
            if (score != null) {
                builtIn[Measures.indexOf(signal)] = unitsOf(score);
            }
        }
        long measures = scores.measures();
        for (Task task : Task.values()) {
            int place = Measures.indexOf(task.id());
            builtIn[place] = (char) (measures >> place & 1);
        }
        var packed = new HashMap<>(Map.of(BUILT_IN, new String(builtIn)));
        custom.forEach(task -> put(packed, task, scores));
        return packed;
    }

    static void put(Map<String, String> packed, CustomTask task, Scores scores) {
        if (!task.plain() && task.hasScored(scores)) {
            var units = new StringBuilder().append((char) 1);
            task.signals().forEach(signal -> units.append(unitsOf(Objects.requireNonNull(scores.scoreOf(signal)))));
            packed.put(task.version(), units.toString());
        }
    }

    static void add(@Nullable String packed, int weight, Tally tally) {
        for (int i = 0; packed != null && i < packed.length(); i++) {
            tally.scores()[i] += (long) weight * packed.charAt(i);
        }
    }

    private static char unitsOf(float probability) {
        return (char) Math.round(Math.max(0, Math.min(1, probability)) * Tally.SCORE_UNITS);
    }
}
