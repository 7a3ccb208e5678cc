package org.tidewatch.app.cli.research.concepts;

import org.tidewatch.app.cli.io.FileFormat;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.app.cli.io.OutputFile;
import org.tidewatch.app.cli.io.PostFiles;
import org.tidewatch.app.cli.io.TidyCsv;
import org.tidewatch.app.cli.options.EncoderOptions;
import org.tidewatch.app.cli.research.NewSignalOptions;
import org.tidewatch.app.cli.research.Remake;
import org.tidewatch.research.concepts.BaselinePosts;
import org.tidewatch.research.concepts.Concept;
import org.tidewatch.research.plot.Plot;
import org.tidewatch.scorer.Embedder;
import org.tidewatch.scorer.custom.CustomSignal;
import org.tidewatch.scorer.custom.CustomSignal.Output;
import org.tidewatch.scorer.custom.Origin;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** What a dictionary and an axis share: how they become a signal, score posts, and where the results go. */
final class ConceptOptions {
    private static final int MOST_EXAMPLES = 100;
    private static final int MOST_DEVIATIONS = 20;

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
                    + " Default: 3.5 for a dictionary, 2 for an axis.")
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

    /** Checks the options and the outputs, and only then loads the encoder. */
    Embedder open(List<Path> posts, @Nullable Path... wordFiles) {
        require(
                deviations == null || (deviations >= 0 && deviations <= MOST_DEVIATIONS),
                "--deviations must be from 0 to " + MOST_DEVIATIONS);
        require(
                examples == null || (examples >= 0 && examples <= MOST_EXAMPLES),
                "--examples must be from 0 to " + MOST_EXAMPLES);
        signal.check();
        List<Path> inputs = Stream.concat(posts.stream(), Stream.of(wordFiles).filter(Objects::nonNull))
                .toList();
        OutputFile.requireWritable(inputs, out(), OutputFile.ifNamed("--plot", plot, FileFormat.HTML), signal.file());
        return encoder.open();
    }

    /** A command that only saves a signal has no results. */
    void requireWork(boolean hasResults, String ways) {
        require(hasResults || saves(), "Name " + ways + ", or write the signal with --save");
        require(hasResults || (out == null && plot == null), "--out and --plot need " + ways);
    }

    BaselinePosts everydayPosts(Embedder embedder) {
        List<String> languages = signal.languages(encoder.languages());
        var posts = BaselinePosts.in(languages, embedder::embed);
        if (!posts.embeddings().keySet().containsAll(languages)) {
            command.commandLine()
                    .getErr()
                    .println("The threshold is set on everyday posts in %s. Check it on posts in any other language."
                            .formatted(String.join(", ", posts.embeddings().keySet())));
        }
        return posts;
    }

    boolean saves() {
        return signal.file() != null;
    }

    String name() {
        return signal.name();
    }

    @Nullable
    OutputFile out() {
        return OutputFile.ifNamed("--out", out, FileFormat.CSV);
    }

    void draw(Supplier<Plot> results) {
        if (plot != null) {
            new OutputFile("--plot", plot).write(results.get()::writeTo);
        }
    }

    /**
     * Scores the posts, if there are any, and saves the first concept, if that is asked for.
     *
     * @param defining the command's options that define a concept
     */
    void apply(
            List<Concept> concepts,
            double usualDeviations,
            List<String> defining,
            List<Path> posts,
            Embedder embedder) {
        double chosen = Objects.requireNonNullElse(deviations, usualDeviations);
        int shown = Objects.requireNonNullElse(examples, concepts.size() == 1 ? 3 : 0);
        String[] repeated = Stream.of(defining, List.of("--deviations", "--encoder"), NewSignalOptions.NAMES)
                .flatMap(List::stream)
                .toArray(String[]::new);
        String remake = Remake.of(command, List.of(), repeated);
        List<CustomSignal> signals = concepts.stream()
                .map(concept -> signalOf(concept, chosen, remake, embedder))
                .toList();
        if (!posts.isEmpty()) {
            var table = new ConceptTable(embedder, withText);
            for (int i = 0; i < concepts.size(); i++) {
                table.measure(concepts.get(i), signals.get(i), chosen, shown);
            }
            TidyCsv.write(out(), command.commandLine().getOut(), table.header(), csv -> {
                reader.read(posts, post -> table.add(post, csv), () -> {});
                table.flush(csv);
            });
            command.commandLine().getErr().println(table.report());
            draw(table::plot);
        }
        signal.save(signals.get(0));
    }

    void require(boolean holds, String fault) {
        if (!holds) {
            throw new ParameterException(command.commandLine(), fault);
        }
    }

    private CustomSignal signalOf(Concept concept, double chosen, String remake, Embedder embedder) {
        var origin = new Origin(
                remake, concept.words(), Map.of("threshold", chosen + " standard deviations from everyday posts"));
        CustomSignal asked = signal.signal(
                Output.PLAIN, concept.labels(chosen), encoder.languages(), concept.method(embedder.id()), origin);
        return new CustomSignal(
                saves() ? asked.name() : concept.name(),
                asked.description().isEmpty() ? concept.description() : asked.description(),
                asked.output(),
                asked.labels(),
                asked.languages(),
                asked.query(),
                asked.method(),
                origin);
    }
}
