package org.tidewatch.app.cli.options;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.signal.ModelChoice;
import org.tidewatch.core.signal.Task;
import org.tidewatch.runtime.provenance.Manifest;
import org.tidewatch.scorer.ScorerSettings;
import org.tidewatch.scorer.Scorers;
import org.tidewatch.scorer.custom.CustomSignal;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

public final class ModelOptions {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Mixin
    private ModelChoiceOptions models;

    @Mixin
    private SignalOptions signals;

    @Mixin
    private ComputeOptions compute;

    /** Fetches and checks the models, which may take minutes the first time. */
    public ScorerSettings settings() {
        return settings(Map.of());
    }

    /** A model or a signal may be limited to one of these topics, which are queries by name. */
    public ScorerSettings settings(Map<String, String> topics) {
        return prepared(choices(Map.of(), topics), signals.over(List.of(), topics));
    }

    /** With a choice among the files' signals, made before any of their models is fetched. */
    public ScorerSettings settingsWith(UnaryOperator<List<CustomSignal>> choice) {
        return prepared(choices(Map.of(), Map.of()), choice.apply(signals.over(List.of(), Map.of())));
    }

    /** A recorded model, with whatever the options change. */
    public ScorerSettings settingsOver(Manifest.Model recorded) {
        compute.defaultTo(recorded);
        return prepared(choices(recorded.choices(), Map.of()), signals.over(recorded.signals(), Map.of()));
    }

    /** Inputs, which no output may overwrite. */
    public List<Path> signalFiles() {
        return signals.files();
    }

    private Map<Task, List<ModelChoice>> choices(Map<Task, List<ModelChoice>> earlier, Map<String, String> topics) {
        try {
            return models.over(earlier, topics);
        } catch (TidewatchException e) {
            throw new ParameterException(command.commandLine(), e.getMessage(), e);
        }
    }

    private ScorerSettings prepared(Map<Task, List<ModelChoice>> choices, List<CustomSignal> custom) {
        return Scorers.prepare(compute.settings(choices).withSignals(custom), compute.access());
    }
}
