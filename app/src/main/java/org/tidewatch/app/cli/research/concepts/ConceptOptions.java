package org.tidewatch.app.cli.research.concepts;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.app.cli.io.ConsoleProgress;
import org.tidewatch.app.cli.io.FileFormat;
import org.tidewatch.app.cli.io.Flags;
import org.tidewatch.app.cli.io.OutputFile;
import org.tidewatch.app.cli.io.PostFiles;
import org.tidewatch.app.cli.io.TidyCsv;
import org.tidewatch.app.cli.options.EncoderOptions;
import org.tidewatch.app.cli.research.NewSignalOptions;
import org.tidewatch.app.cli.research.Remake;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.signal.ModelChoice;
import org.tidewatch.core.table.TextSource;
import org.tidewatch.core.table.WordList;
import org.tidewatch.ingest.table.WordFile;
import org.tidewatch.research.EncoderChoice;
import org.tidewatch.research.ProgressListener;
import org.tidewatch.research.concepts.ConceptResult;
import org.tidewatch.research.concepts.ConceptScore;
import org.tidewatch.research.concepts.ConceptSettings;
import org.tidewatch.research.plot.Plot;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** What a dictionary and an axis share: how they become a signal, and where the results go. */
final class ConceptOptions {

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(names = "--out", paramLabel = "FILE", description = "The CSV. Default: standard output.")
    private @Nullable Path out;

    @Option(names = "--with-text", description = "Adds each post's masked text to the CSV.")
    private boolean withText;

    @Option(names = "--plot", paramLabel = "FILE", description = "Draws the results on an HTML page.")
    private @Nullable Path plot;

    @Option(
            names = "--deviations",
            paramLabel = "Z",
            description = "How many standard deviations from everyday posts a post must score to count."
                    + " Default: 6 for a dictionary, 2 for an axis.")
    private @Nullable Double deviations;

    @Option(
            names = "--examples",
            paramLabel = "N",
            description = "Posts to show from each side of the threshold. Default: 3, or none for several axes.")
    private @Nullable Integer examples;

    @Mixin
    private NewSignalOptions signal;

    @Mixin
    private EncoderOptions encoder;

    @Mixin
    private PostFiles reader;

    /** Adds these options to the command that remakes the signal. */
    ConceptSettings settings(Remake remake) {
        remake.option("--deviations", deviations)
                .option("--encoder", encoder.name(), ModelChoice.BUNDLED)
                .option("--encoding", reader.encoding());
        return new ConceptSettings(signal.signal(remake), deviations, examples);
    }

    EncoderChoice encoder() {
        return encoder.choice();
    }

    ProgressListener progress() {
        return new ConsoleProgress(command.commandLine().getErr());
    }

    TextSource source(List<Path> posts) {
        return reader.source(posts);
    }

    void requireWritable(List<Path> posts, @Nullable Path... wordFiles) {
        OutputFile.requireWritable(
                Stream.concat(posts.stream(), Stream.of(wordFiles).filter(Objects::nonNull))
                        .toList(),
                out(),
                plot(),
                signal.file());
    }

    /** A command that only saves a signal has no results. */
    void requireWork(boolean hasResults, String ways) {
        require(hasResults || saves(), "Name " + ways + ", or write the signal with --save");
        require(hasResults || (out == null && plot == null), "--out and --plot need " + ways);
    }

    boolean saves() {
        return signal.file() != null;
    }

    String name() {
        return signal.name();
    }

    /** Those between an option's commas, and then those of a file. */
    List<String> words(String option, List<String> typed, @Nullable Path file) {
        return Stream.concat(
                        typed.stream().flatMap(list -> split(option, list).stream()),
                        file == null ? Stream.empty() : wordFile(file).words().stream())
                .toList();
    }

    WordFile wordFile(Path file) {
        return new WordFile(file, reader.encoding());
    }

    static List<String> split(String option, String list) {
        if (list.indexOf('\uFFFD') >= 0) {
            throw new TidewatchException(option + ": the terminal's locale garbled it; set LC_ALL to a UTF-8 locale");
        }
        return WordList.betweenCommas(list, option);
    }

    /** Runs a service, and writes a row for each score that it gives. With no posts there is no table. */
    <T> T writingScores(List<Path> posts, Function<Consumer<ConceptScore>, T> service) {
        if (posts.isEmpty()) {
            return service.apply(score -> {});
        }
        List<String> header =
                List.of("id", "concept", "score", "signal", "text").subList(0, withText ? 5 : 4);
        return TidyCsv.fill(
                out(),
                command.commandLine().getOut(),
                header,
                csv -> service.apply(score -> {
                    @Nullable
                    Object[] cells = {
                        score.id(), score.concept(), score.score(), String.join(" ", score.signals()), score.text()
                    };
                    csv.row(Arrays.copyOf(cells, header.size()));
                }));
    }

    void write(List<String> header, Consumer<TidyCsv> rows) {
        TidyCsv.write(out(), command.commandLine().getOut(), header, rows);
    }

    /** Shows what the posts gave, if there were any, and saves the first signal, if that is asked for. */
    void report(List<Path> posts, ConceptResult result) {
        if (!posts.isEmpty()) {
            command.commandLine().getErr().println(Flags.in(result.text()));
            draw(result::plot);
        }
        signal.save(result.signals().get(0));
    }

    void draw(Supplier<Plot> results) {
        OutputFile page = plot();
        if (page != null) {
            page.write(results.get().withNotes(Flags::in)::writeTo);
        }
    }

    void require(boolean holds, String fault) {
        if (!holds) {
            throw new ParameterException(command.commandLine(), fault);
        }
    }

    private @Nullable OutputFile out() {
        return OutputFile.ifNamed("--out", out, FileFormat.CSV);
    }

    private @Nullable OutputFile plot() {
        return OutputFile.ifNamed("--plot", plot, FileFormat.HTML);
    }
}
