package org.tidewatch.research.evaluation;

import static org.tidewatch.research.ResearchSettings.MAP;
import static org.tidewatch.research.ResearchSettings.TASK;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.InvalidRequest;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.signal.LabelSet;
import org.tidewatch.core.signal.Task;
import org.tidewatch.research.Checks;

/**
 * What to evaluate.
 *
 * @param task its id; null to take the scorer's only custom task, or else the one that the labels fit
 * @param mapping from a label as it is spelled, or {@code *} for any unknown one, to a signal or {@code none}
 */
public record EvaluationRequest(@Nullable String task, Map<String, String> mapping, EvaluationSettings settings) {
    LabelNames labelNames(List<CustomTask> custom) {
        LabelSet chosen = taskAmong(custom);
        return Checks.parsed(MAP, () -> new LabelNames(mapping, chosen));
    }

    private @Nullable LabelSet taskAmong(List<CustomTask> custom) {
        if (task == null && custom.size() < 2) {
            return custom.isEmpty() ? null : custom.get(0);
        }
        List<LabelSet> tasks = Stream.<LabelSet>concat(Stream.of(Task.values()), custom.stream())
                .toList();
        return tasks.stream()
                .filter(known -> known.id().equalsIgnoreCase(task))
                .findFirst()
                .orElseThrow(() -> new InvalidRequest(
                        TASK,
                        TASK + " must be one of "
                                + tasks.stream().map(LabelSet::id).collect(Collectors.joining(", "))));
    }
}
