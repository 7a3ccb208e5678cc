package org.tidewatch.app.cli.research;

import org.tidewatch.app.cli.io.FileFormat;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.app.cli.io.OutputFile;
import org.tidewatch.app.cli.io.PostFiles;
import org.tidewatch.app.cli.io.StandardOutput;
import org.tidewatch.app.cli.io.TidyCsv;
import org.tidewatch.app.cli.options.DataOption;
import org.tidewatch.app.cli.options.ModelOptions;
import org.tidewatch.core.Json;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.ingest.Texts;
import org.tidewatch.research.lime.Attribution;
import org.tidewatch.research.lime.ExplainedText;
import org.tidewatch.research.lime.ExplanationViews;
import org.tidewatch.research.lime.Lime;
import org.tidewatch.research.plot.Panel;
import org.tidewatch.research.plot.Plot;
import org.tidewatch.scorer.ScorerSettings;
import org.tidewatch.scorer.Scorers;
import org.tidewatch.scorer.custom.CustomSignal;
import org.tidewatch.scorer.custom.Method;
import org.tidewatch.scorer.custom.Sampling;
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
    private static final int MOST_SAMPLES = 20_000;
    private static final int MOST_PANELS = 30;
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
    private int samples = Lime.USUAL_SAMPLES;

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

    private final List<Panel> panels = new ArrayList<>();
    private List<CustomSignal> own = List.of();

    @Override
    public Integer call() {
        List<Path> inputs =
                texts.isEmpty() && files.isEmpty() ? List.of(PostFiles.STANDARD_INPUT) : PostFiles.in(files);
        OutputFile table = OutputFile.ifNamed("--out", out, FileFormat.CSV);
        OutputFile page = OutputFile.ifNamed("--plot", plot, FileFormat.HTML);
        checkOptions();
        OutputFile.requireWritable(
                Stream.concat(inputs.stream(), model.signalFiles().stream()).toList(), table, page);
        ScorerSettings settings = model.settingsWith(this::chosenFrom);
        own = settings.signals();
        try (Scorer scorer = Scorers.open(settings)) {
            if (table == null) {
                explainAll(inputs, scorer, this::print);
            } else {
                TidyCsv.write(
                        table,
                        spec.commandLine().getOut(),
                        HEADER,
                        csv -> explainAll(inputs, scorer, (id, text) -> {
                            writeRows(csv, id, text);
                            if (!table.isStandardOutput()) {
                                print(id, text);
                            }
                        }));
            }
        }
        if (page != null) {
            page.write(new Plot("The words behind the scores", List.of(), panels)::writeTo);
        }
        return ExitCode.OK;
    }

    private List<CustomSignal> chosenFrom(List<CustomSignal> signals) {
        checkSignals(signals);
        List<CustomSignal> chosen = signals.stream()
                .filter(signal -> wanted.isEmpty() || !Collections.disjoint(wanted, signal.signals()))
                .map(ExplainCommand::unsampled)
                .toList();
        chosen.forEach(this::requireSamplesIfChat);
        return chosen;
    }

    /** Its server may charge for each request. */
    private void requireSamplesIfChat(CustomSignal signal) {
        if (signal.method() instanceof Method.Asked asked
                && asked.kind().equals(Method.Asked.CHAT)
                && !spec.commandLine().getParseResult().hasMatchedOption("--samples")) {
            throw new ParameterException(
                    spec.commandLine(),
                    "The signal %s sends a chat request for every copy of each text. Say how many, as in --samples %s"
                            .formatted(signal.name(), Lime.FEWEST_SAMPLES));
        }
    }

    /** A slow signal may read only a sample of posts, but must read every copy. */
    private static CustomSignal unsampled(CustomSignal signal) {
        if (!(signal.method() instanceof Method.Asked asked)) {
            return signal;
        }
        var options = new HashMap<>(asked.options());
        options.remove(Sampling.OPTION);
        return signal.withMethod(new Method.Asked(asked.kind(), asked.model(), asked.prompts(), options));
    }

    private void explainAll(List<Path> inputs, Scorer scorer, BiConsumer<String, ExplainedText> results) {
        var lime = new Lime(samples, seed);
        BiConsumer<String, Passage> explainer = (id, passage) -> {
            Optional<String> excess = Lime.excessOf(passage.text());
            if (excess.isPresent()) {
                spec.commandLine()
                        .getErr()
                        .println("A text is left out: it " + excess.get() + ". Its id: "
                                + id.replaceAll("\\p{Cc}", " "));
                return;
            }
            ExplainedText text = lime.explain(passage, scorer::score);
            shown(text).stream()
                    .limit(MOST_PANELS - panels.size())
                    .forEach(signal -> panels.add(ExplanationViews.panel(text, signal, top)));
            results.accept(id, text);
        };
        for (int i = 0; i < texts.size(); i++) {
            explainer.accept(String.valueOf(i + 1), Texts.passageOf(texts.get(i), null));
        }
        reader.read(inputs, post -> explainer.accept(post.id(), PostFiles.passageOf(post)), () -> {});
    }

    private void print(String id, ExplainedText text) {
        PrintWriter printer = spec.commandLine().getOut();
        printer.println(
                json
                        ? new String(
                                Json.write(new Line(
                                        id, text.language(), text.text(), text.words(), text.copies(), listed(text))),
                                UTF_8)
                        : ExplanationViews.text(text, shown(text), top));
        StandardOutput.requireTaken(printer);
    }

    private void writeRows(TidyCsv csv, String id, ExplainedText text) {
        for (Attribution signal : listed(text)) {
            int rank = 0;
            for (int word : signal.ranking()) {
                csv.row(
                        id,
                        signal.signal(),
                        (double) signal.score(),
                        signal.counted(),
                        signal.fit(),
                        ++rank,
                        text.words().get(word),
                        signal.weights().get(word));
            }
        }
    }

    private List<Attribution> shown(ExplainedText text) {
        return text.signals(
                wanted.isEmpty()
                        ? text.leadingWith(
                                own.stream().map(CustomSignal::signals).toList())
                        : wanted);
    }

    private List<Attribution> listed(ExplainedText text) {
        return wanted.isEmpty() ? text.signals() : text.signals(wanted);
    }

    private void checkOptions() {
        Consumer<String> refuse = fault -> {
            throw new ParameterException(spec.commandLine(), fault);
        };
        if (samples < Lime.FEWEST_SAMPLES || samples > MOST_SAMPLES) {
            refuse.accept("--samples must be from %s to %s".formatted(Lime.FEWEST_SAMPLES, MOST_SAMPLES));
        }
        if (top < 1) {
            refuse.accept("--top must be at least 1");
        }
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

    private void checkSignals(List<CustomSignal> signals) {
        var known = new ArrayList<>(Measures.SIGNALS);
        known.remove(Measures.POSTS);
        signals.forEach(custom -> known.addAll(custom.signals()));
        wanted = wanted.stream()
                .map(name -> name.strip().toLowerCase(Locale.ROOT))
                .distinct()
                .toList();
        for (String name : wanted) {
            if (!known.contains(name)) {
                throw new ParameterException(
                        spec.commandLine(), "--for '%s': the signals are %s".formatted(name, String.join(", ", known)));
            }
        }
    }
}
