package org.tidewatch.app.cli.research;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.app.cli.io.OutputFile;
import org.tidewatch.app.cli.io.ProgressBar;
import org.tidewatch.app.cli.io.TidyCsv;
import org.tidewatch.app.cli.options.DataOption;
import org.tidewatch.app.cli.options.EncoderOptions;
import org.tidewatch.research.evaluation.Omissions;
import org.tidewatch.research.heads.Corpus;
import org.tidewatch.research.heads.Training;
import org.tidewatch.research.heads.TrainingReport;
import org.tidewatch.research.learning.LinearModel;
import org.tidewatch.runtime.Resources;
import org.tidewatch.scorer.Embedder;
import org.tidewatch.scorer.custom.CustomSignal;
import org.tidewatch.scorer.custom.CustomSignal.Output;
import org.tidewatch.scorer.custom.EncoderId;
import org.tidewatch.scorer.custom.Method;
import org.tidewatch.scorer.custom.Origin;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
        name = "train",
        description = "Trains a new signal on labelled texts, and reports its quality beside a bag of words.")
public final class TrainCommand implements Callable<Integer> {
    private static final int MOST_FOLDS = 20;
    private static final int TEXTS_PER_CALL = 4096;
    private static final List<String> REPEATED = List.of(
            "--text-column",
            "--label-column",
            "--map",
            "--weight-column",
            "--test-share",
            "--split-column",
            "--test",
            "--folds",
            "--seed",
            "--encoder");

    @Spec
    private CommandSpec spec;

    @Mixin
    private LabelledFileOptions labelled;

    @Option(names = "--folds", paramLabel = "N", description = "Of the cross-validation, 2 to 20. Default: 5.")
    private int folds = 5;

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
        if (folds < 2 || folds > MOST_FOLDS) {
            throw new ParameterException(spec.commandLine(), "--folds must be from 2 to " + MOST_FOLDS);
        }
        signal.check();
        OutputFile figures = OutputFile.ifNamed("--out", figuresPath);
        OutputFile predictions = OutputFile.ifNamed("--predictions", predictionsPath);
        OutputFile plot = OutputFile.ifNamed("--plot", plotPath);
        OutputFile.requireWritable(labelled.files(), signal.file(), figures, predictions, plot);
        var omissions = new Omissions();
        Corpus corpus = labelled.read(signal.languages(encoder.languages()), seed, omissions);
        corpus.requireEnoughFor(folds);

        var embeddings = new HashMap<String, float[]>();
        EncoderId id = embed(corpus.texts(), embeddings);
        Training training = train(corpus, embeddings);
        var report = new TrainingReport(training, id.name(), omissions);
        PrintWriter out = spec.commandLine().getOut();
        out.println(report.text());
        signal.save(signalOf(training, id));
        var tables = new TrainingTables(training);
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

    private EncoderId embed(List<String> texts, Map<String, float[]> into) {
        try (Embedder embedder = encoder.open()) {
            var bar = new ProgressBar(spec.commandLine().getErr(), Boolean.getBoolean("tidewatch.terminal"));
            while (into.size() < texts.size()) {
                List<String> part = texts.subList(into.size(), Math.min(texts.size(), into.size() + TEXTS_PER_CALL));
                float[][] rows = embedder.embed(part);
                IntStream.range(0, rows.length).forEach(i -> into.put(part.get(i), rows[i]));
                bar.show(into.size(), texts.size());
            }
            return embedder.id();
        }
    }

    /** Parallel streams stay within the pool that starts them. */
    private Training train(Corpus corpus, Map<String, float[]> embeddings) {
        var pool = new ForkJoinPool(encoder.threads());
        try {
            return Resources.await(
                    CompletableFuture.supplyAsync(() -> Training.run(corpus, embeddings, folds, seed), pool));
        } finally {
            pool.shutdownNow();
        }
    }

    private CustomSignal signalOf(Training training, EncoderId id) {
        Corpus corpus = training.corpus();
        var parameters = new ArrayList<>(List.of(labelled.files().get(0).toString()));
        if (spec.commandLine().getParseResult().hasMatchedOption("--multi-label")) {
            parameters.add("--multi-label");
        }
        String[] options = Stream.concat(REPEATED.stream(), NewSignalOptions.NAMES.stream())
                .toArray(String[]::new);
        LinearModel model = training.head().model();
        return signal.signal(
                corpus.exclusive() ? Output.SOFTMAX : Output.SIGMOID,
                training.labels(),
                encoder.languages(),
                Method.Linear.of(id, model.weights(), model.biases()),
                new Origin(Remake.of(spec, parameters, options), Map.of(), TrainingReport.detailsOf(training)));
    }
}
