package org.tidewatch.app.cli.options;

import java.util.List;
import java.util.Map;
import org.tidewatch.core.signal.ModelChoice;
import org.tidewatch.core.signal.Task;
import org.tidewatch.runtime.provenance.Manifest;
import org.tidewatch.scorer.DeviceChoice;
import org.tidewatch.scorer.ModelAccess;
import org.tidewatch.scorer.Precision;
import org.tidewatch.scorer.ScorerSettings;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** What a model runs on. */
public final class ComputeOptions {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(
            names = "--precision",
            paramLabel = "P",
            description = "int8, fp16 or fp32. Default: int8, or fp16 on CUDA.")
    private Precision precision = Precision.AUTO;

    @Option(
            names = "--device",
            paramLabel = "D",
            description = "cpu, cuda, or auto for cuda if it works. Default: cpu.")
    private DeviceChoice device = DeviceChoice.CPU;

    @Option(names = "--threads", paramLabel = "N", description = "Cores to score on. Default: all.")
    private int threads = Runtime.getRuntime().availableProcessors();

    /** Takes from a recorded model whatever the options leave open. */
    void defaultTo(Manifest.Model recorded) {
        var given = command.commandLine().getParseResult();
        precision = given.hasMatchedOption("--precision") ? precision : recorded.precision();
        device = given.hasMatchedOption("--device")
                ? device
                : DeviceChoice.valueOf(recorded.device().name());
    }

    public ScorerSettings settings(Map<Task, List<ModelChoice>> choices) {
        if (threads < 1) {
            throw new ParameterException(command.commandLine(), "--threads must be at least 1");
        }
        return new ScorerSettings(choices, precision, device.settle(precision, access().notices()), threads);
    }

    public ModelAccess access() {
        return ModelAccess.ofProcess(command.commandLine().getErr()::println);
    }
}
