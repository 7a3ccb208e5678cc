package org.tidewatch.scorer;

import java.io.Serializable;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.signal.ModelChoice;
import org.tidewatch.core.signal.Task;
import org.tidewatch.scorer.custom.CustomSignal;
import org.tidewatch.scorer.custom.Method;

/**
 * What to score with.
 *
 * @param models those that replace the bundled model, task by task
 * @param signals those of the user's own, beside the built-in ones
 * @param threads the workers that all callers of one scorer share
 */
public record ScorerSettings(
        Map<Task, List<ModelChoice>> models,
        Precision precision,
        Device device,
        int threads,
        List<CustomSignal> signals)
        implements Serializable {
    public ScorerSettings {
        models = Map.copyOf(models);
        signals = List.copyOf(signals);
        var names = new HashSet<String>();
        for (CustomSignal signal : signals) {
            if (!names.add(signal.name())) {
                throw new TidewatchException(
                        "Two signals have the name " + signal.name() + ". Rename one in its file.");
            }
        }
        if (threads < 1) {
            throw new TidewatchException("Scoring needs at least 1 thread, not " + threads + ".");
        }
    }

    public ScorerSettings(Map<Task, List<ModelChoice>> models, Precision precision, Device device, int threads) {
        this(models, precision, device, threads, List.of());
    }

    public ScorerSettings withThreads(int count) {
        return new ScorerSettings(models, precision, device, count, signals);
    }

    public ScorerSettings withSignals(List<CustomSignal> newSignals) {
        return new ScorerSettings(models, precision, device, threads, newSignals);
    }

    /** Names the given model wherever the default one is meant, so that it means the same in a later release. */
    public ScorerSettings withBundledAs(String model) {
        return new ScorerSettings(ModelChoice.withBundledAs(models, model), precision, device, threads, signals);
    }

    /** Those that ask a chat or entailment model about each post. */
    public List<CustomSignal> slowSignals() {
        return signals.stream()
                .filter(signal -> signal.method() instanceof Method.Asked)
                .toList();
    }

    /** For a live job, which scores them apart, and for a dashboard, where one explanation would ask hundreds of times. */
    public ScorerSettings withoutSlowSignals() {
        return withSignals(signals.stream()
                .filter(signal -> signal.method() instanceof Method.Linear)
                .toList());
    }

    /** Refuses more signals than a data set counts. */
    public void requireCountable() {
        CustomTask.requireCountable(
                signals.size(),
                signals.stream().mapToInt(signal -> signal.labels().size()).sum());
    }

    /** The bundled model on all cores. */
    public static ScorerSettings defaults() {
        return new ScorerSettings(
                Map.of(), Precision.AUTO, Device.CPU, Runtime.getRuntime().availableProcessors());
    }
}
