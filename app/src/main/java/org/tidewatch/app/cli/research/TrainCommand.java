package org.tidewatch.app.cli.research;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.tidewatch.app.cli.io.ConsoleProgress;
import org.tidewatch.app.cli.io.FileFormat;
import org.tidewatch.app.cli.io.Flags;
import org.tidewatch.app.cli.io.OutputFile;
import org.tidewatch.app.cli.io.TidyCsv;
import org.tidewatch.app.cli.options.DataOption;
import org.tidewatch.app.cli.options.EncoderOptions;
import org.tidewatch.core.signal.ModelChoice;
import org.tidewatch.research.heads.HeadTrainer;
import org.tidewatch.research.heads.TrainingReport;
import org.tidewatch.research.heads.TrainingRequest;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "train",
        description = "Trains a new signal on labelled texts, and reports its quality beside a bag of words.")
public final class TrainCommand implements Callable<Integer> {

    @Spec
    private CommandSpec spec;

    @Mixin
    private LabelledFileOptions labelled;

    @Option(names = "--folds", paramLabel = "N", description = "Of the cross-validation, 2 to 20. Default: 5.")
    private int folds = TrainingRequest.USUAL_FOLDS;

    @Option(names = "--seed", paramLabel = "N", description = "For the split, the folds and the intervals. Default: 1.")
    private long seed = 1;

    @Mixin
    private NewSignalOptions signal;

    @Option(names = "--out", paramLabel = "FILE", description = "Writes every figure with its interval, as CSV.")
    private @Nullable Path figuresPath;

    @Option(
            names = "--predictions",
            paramLabel = "FILE",
            description = "Writes a CSV row for each text and label, from a model that did not see the text.")
    private @Nullable Path predictionsPath;

    @Option(names = "--plot", paramLabel = "FILE", description = "Draws the figures into an HTML file.")
    private @Nullable Path plotPath;

    @Mixin
    private EncoderOptions encoder;

    @Mixin
    @SuppressWarnings("UnusedVariable") // Every command takes --data; this one keeps no state.
    private DataOption data;

    @Override
    public Integer call() {
        Remake remake = labelled.remake()
                .option("--folds", folds, TrainingRequest.USUAL_FOLDS)
                .option("--seed", seed, 1L)
                .option("--encoder", encoder.name(), ModelChoice.BUNDLED);
        TrainingRequest request = labelled.request(signal.signal(remake), folds, seed);
        OutputFile figures = OutputFile.ifNamed("--out", figuresPath, FileFormat.CSV);
        OutputFile predictions = OutputFile.ifNamed("--predictions", predictionsPath, FileFormat.CSV);
        OutputFile plot = OutputFile.ifNamed("--plot", plotPath, FileFormat.HTML);
        OutputFile.requireWritable(labelled.files(), signal.file(), figures, predictions, plot);
        HeadTrainer.Result result = HeadTrainer.run(
                request,
                labelled.texts(),
                labelled.testTexts(),
                encoder.choice(),
                new ConsoleProgress(spec.commandLine().getErr()));
        TrainingReport report = result.report();
        PrintWriter out = spec.commandLine().getOut();
        out.println(Flags.in(report.text()));
        signal.save(result.signal());
        var tables = new TrainingTables(report.training());
        if (figures != null) {
            TidyCsv.write(figures, out, TrainingTables.FIGURES, tables::figures);
        }
        if (predictions != null) {
            TidyCsv.write(predictions, out, TrainingTables.PREDICTIONS, tables::predictions);
        }
        if (plot != null) {
            plot.write(report.plot(signal.name())::writeTo);
        }
        return ExitCode.OK;
    }
}
