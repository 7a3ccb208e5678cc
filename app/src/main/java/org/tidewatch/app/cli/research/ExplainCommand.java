package org.tidewatch.app.cli.research;

import java.io.File;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.app.cli.io.ConsoleProgress;
import org.tidewatch.app.cli.io.FileFormat;
import org.tidewatch.app.cli.io.OutputFile;
import org.tidewatch.app.cli.io.PostFiles;
import org.tidewatch.app.cli.io.StandardOutput;
import org.tidewatch.app.cli.io.TidyCsv;
import org.tidewatch.app.cli.options.DataOption;
import org.tidewatch.app.cli.options.ModelOptions;
import org.tidewatch.core.Json;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.table.TextSource;
import org.tidewatch.ingest.Texts;
import org.tidewatch.research.lime.Attribution;
import org.tidewatch.research.lime.ExplainedText;
import org.tidewatch.research.lime.Explanation;
import org.tidewatch.research.lime.ExplanationRequest;
import org.tidewatch.research.lime.ExplanationViews;
import org.tidewatch.research.lime.Lime;
import org.tidewatch.research.plot.Plot;
import org.tidewatch.scorer.Scorers;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "explain", description = "Shows which words of a text raise or lower its scores, by LIME.")
public final class ExplainCommand implements Callable<Integer> {

    private static final List<String> HEADER =
            List.of("id", "signal", "score", "counted", "fit", "rank", "word", "weight");

    record Line(String id, String language, String text, List<String> words, int copies, List<Attribution> signals) {}

    @Spec
    private CommandSpec spec;

    @Parameters(
            paramLabel = "TEXT",
            description = "Texts, each in quotation marks. Default: the lines of standard input.")
    private List<String> texts = new ArrayList<>();

    @Option(names = "--file", paramLabel = "FILE", description = "A post file, a folder, or .txt with one text a line.")
    private List<Path> files = new ArrayList<>();

    @Option(
            names = "--for",
            paramLabel = "SIGNAL",
            split = ",",
            description = "The signals to explain. Default: those that the text counts toward, and the highest of"
                    + " each signal file; all in CSV and JSON.")
    private List<String> wanted = new ArrayList<>();

    @Option(names = "--top", paramLabel = "N", description = "Words to show and draw for each signal. Default: 8.")
    private int top = 8;

    @Option(names = "--samples", paramLabel = "N", description = "Copies of each text to score. Default: 1000.")
    private @Nullable Integer samples;

    @Option(names = "--seed", paramLabel = "N", description = "For the choice of copies. Default: 1.")
    private long seed = 1;

    @Option(names = "--json", description = "Prints a line of JSON for each text.")
    private boolean json;

    @Option(names = "--out", paramLabel = "FILE", description = "Writes every word's weight as CSV.")
    private @Nullable Path out;

    @Option(names = "--plot", paramLabel = "FILE", description = "Draws the first 30 explanations on an HTML page.")
    private @Nullable Path plot;

    @Mixin
    private ModelOptions model;

    @Mixin
    private PostFiles reader;

    @Mixin
    @SuppressWarnings("UnusedVariable") // Every command takes --data; this one keeps no state.
    private DataOption data;

    @Override
    public Integer call() {
        List<Path> inputs =
                texts.isEmpty() && files.isEmpty() ? List.of(PostFiles.STANDARD_INPUT) : PostFiles.in(files);
        OutputFile table = OutputFile.ifNamed("--out", out, FileFormat.CSV);
        OutputFile page = OutputFile.ifNamed("--plot", plot, FileFormat.HTML);
        var request = new ExplanationRequest(wanted, top, samples, seed);
        checkTexts();
        OutputFile.requireWritable(
                Stream.concat(inputs.stream(), model.signalFiles().stream()).toList(), table, page);

        TextSource source = texts.isEmpty()
                ? reader.source(inputs)
                : TextSource.of(
                        texts.stream().map(text -> Texts.passageOf(text, null)).toList());
        var progress = new ConsoleProgress(spec.commandLine().getErr());
        try (Scorer scorer = Scorers.open(model.settingsWith(request::neededAmong))) {
            Plot drawn = table == null
                    ? Explanation.run(request, source, scorer, this::print, progress)
                    : TidyCsv.fill(
                            table,
                            spec.commandLine().getOut(),
                            HEADER,
                            csv -> Explanation.run(
                                    request,
                                    source,
                                    scorer,
                                    explanation -> {
                                        writeRows(csv, explanation);
                                        if (!table.isStandardOutput()) {
                                            print(explanation);
                                        }
                                    },
                                    progress));
            if (page != null) {
                page.write(drawn::writeTo);
            }
        }
        return ExitCode.OK;
    }

    private void print(Explanation explanation) {
        PrintWriter printer = spec.commandLine().getOut();
        ExplainedText text = explanation.text();
        printer.println(
                json
                        ? Json.text(new Line(
                                explanation.id(),
                                text.language(),
                                text.text(),
                                text.words(),
                                text.copies(),
                                explanation.listed()))
                        : ExplanationViews.text(text, explanation.shown(), top));
        StandardOutput.requireTaken(printer);
    }

    private static void writeRows(TidyCsv csv, Explanation explanation) {
        for (Attribution signal : explanation.listed()) {
            int rank = 0;
            for (int word : signal.ranking()) {
                csv.row(
                        explanation.id(),
                        signal.signal(),
                        (double) signal.score(),
                        signal.counted(),
                        signal.fit(),
                        ++rank,
                        explanation.text().words().get(word),
                        signal.weights().get(word));
            }
        }
    }

    private void checkTexts() {
        Consumer<String> refuse = fault -> {
            throw new ParameterException(spec.commandLine(), fault);
        };
        if (!texts.isEmpty() && !files.isEmpty()) {
            refuse.accept("Give texts or --file, not both; and --file before each file");
        }
        for (String text : texts) {
            Lime.excessOf(text).map(excess -> "A text " + excess).ifPresent(refuse);
            if (text.indexOf('\uFFFD') >= 0) {
                refuse.accept("The terminal's locale garbled a text; set LC_ALL to a UTF-8 locale, or use --file");
            }
            if (!text.contains(" ") && text.contains(".") && new File(text).isFile()) {
                refuse.accept("'%1$s' is a file: write --file %1$s".formatted(text));
            }
        }
    }
}
