package org.tidewatch.app.cli.research;

import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.tidewatch.app.cli.io.ConsoleProgress;
import org.tidewatch.app.cli.io.Flags;
import org.tidewatch.app.cli.options.DataOption;
import org.tidewatch.app.cli.options.LabelOptions;
import org.tidewatch.app.cli.options.ModelOptions;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.work.LabelTableRequest;
import org.tidewatch.ingest.table.TextTableFile;
import org.tidewatch.research.evaluation.Evaluation;
import org.tidewatch.research.evaluation.EvaluationJson;
import org.tidewatch.research.evaluation.EvaluationRequest;
import org.tidewatch.research.evaluation.EvaluationResult;
import org.tidewatch.research.evaluation.EvaluationSettings;
import org.tidewatch.research.evaluation.EvaluationText;
import org.tidewatch.research.labels.LabelledFile;
import org.tidewatch.scorer.Scorers;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "evaluate", description = "Measures a model against a table of labelled texts.")
public final class EvaluateCommand implements Callable<Integer> {

    @Spec
    private CommandSpec spec;

    @Parameters(
            paramLabel = "FILE",
            description = "A table with a text column, and a label column or a 0/1 column for each signal.")
    private Path file;

    @Mixin
    private LabelOptions labels;

    @Option(
            names = "--forced-choice",
            description = "Gives each text the most probable of the file's labels, in place of the thresholds.")
    private boolean forcedChoice;

    @Option(names = "--seed", paramLabel = "N", description = "For the bootstrap intervals. Default: 1.")
    private long seed = 1;

    @Option(names = "--json", description = "Prints the report as JSON.")
    private boolean json;

    @Mixin
    private ModelOptions model;

    @Mixin
    @SuppressWarnings("UnusedVariable") // Every command takes --data; this one keeps no state.
    private DataOption data;

    @Override
    public Integer call() {
        LabelTableRequest.Reading reading = labels.reading();
        var request = new EvaluationRequest(
                reading.task(),
                reading.mapping(),
                new EvaluationSettings(forcedChoice, EvaluationSettings.USUAL_RESAMPLES, seed));
        var texts = new LabelledFile(
                new TextTableFile(file, reading.textColumn(), reading.encoding()),
                Stream.ofNullable(reading.labelColumn()).toList(),
                reading.weightColumn(),
                null);
        try (Scorer scorer = Scorers.open(model.settings())) {
            EvaluationResult result = Evaluation.run(
                    request,
                    texts,
                    scorer,
                    new ConsoleProgress(spec.commandLine().getErr()));
            spec.commandLine().getOut().println(Flags.in(json ? EvaluationJson.of(result) : EvaluationText.of(result)));
        }
        return ExitCode.OK;
    }
}
