package org.tidewatch.core.work;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.tidewatch.core.signal.ModelChoice;
import org.tidewatch.core.signal.Task;

/**
 * What to score with.
 *
 * @param models those that replace the bundled model, task by task
 * @param precision {@code auto}, {@code int8}, {@code fp16} or {@code fp32}
 * @param device {@code cpu} or {@code cuda}
 * @param threads the most to score on
 * @param signals the texts of signal files
 */
public record ScoringChoices(
        Map<Task, List<ModelChoice>> models, String precision, String device, int threads, List<String> signals) {
    /** The bundled model on all cores. */
    public static final ScoringChoices USUAL =
            new ScoringChoices(Map.of(), "auto", "cpu", Runtime.getRuntime().availableProcessors(), List.of());

    /** With the texts of further signal files. */
    public ScoringChoices withSignals(List<String> more) {
        return new ScoringChoices(
                models,
                precision,
                device,
                threads,
                Stream.concat(signals.stream(), more.stream()).toList());
    }
}
