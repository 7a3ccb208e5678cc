package org.tidewatch.app.cli.score;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.app.cli.io.FileFormat;
import org.tidewatch.app.cli.io.OutputFile;
import org.tidewatch.app.cli.io.PostFiles;
import org.tidewatch.app.cli.io.StandardOutput;
import org.tidewatch.app.cli.io.TableFormat;
import org.tidewatch.app.cli.options.DataOption;
import org.tidewatch.app.cli.options.ModelOptions;
import org.tidewatch.app.cli.options.PlaceOptions;
import org.tidewatch.core.Json;
import org.tidewatch.core.language.LanguageTags;
import org.tidewatch.core.place.PlaceFinder;
import org.tidewatch.core.place.PlaceSettings;
import org.tidewatch.core.signal.RememberingScorer;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.table.TextSource;
import org.tidewatch.research.scoring.PostScoring;
import org.tidewatch.scorer.ScorerSettings;
import org.tidewatch.scorer.Scorers;
import org.tidewatch.sink.export.Table;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "score",
        description =
                "Prints each post's language, places, scores and signals as a line of JSON, in input order, or writes them as a table.")
public final class ScoreCommand implements Callable<Integer> {
    record Line(
            String id,
            String language,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            List<String> places,

            Map<String, Float> scores,
            List<String> signals) {}

    @Spec
    private CommandSpec spec;

    @Parameters(
            paramLabel = "FILE",
            description = "Post files, folders of them, or .txt with one text a line. Default: standard input.")
    private List<Path> files = new ArrayList<>();

    @Mixin
    private ModelOptions model;

    @Mixin
    private PostFiles reader;

    @Mixin
    private PlaceOptions places;

    @Mixin
    private DataOption data;

    @Option(
            names = "--out",
            paramLabel = "FILE",
            description = "Writes a flat table instead, as CSV or, for *.parquet, as Parquet.")
    private @Nullable Path out;

    @Option(
            names = "--keep",
            paramLabel = "COLUMN",
            split = ",",
            description = "Copies these columns, or dotted JSON paths, of the input into the table.")
    private Set<String> keep = new LinkedHashSet<>();

    @Option(
            names = "--embeddings",
            description = "Adds each post's embedding to the table, as the columns d1, d2 and so on.")
    private boolean embeddings;

    @Override
    public Integer call() {
        List<Path> inputs = files.isEmpty() ? List.of(PostFiles.STANDARD_INPUT) : PostFiles.in(files);
        OutputFile table = OutputFile.ifNamed("--out", out, FileFormat.CSV, FileFormat.PARQUET);
        if (table == null && (embeddings || !keep.isEmpty())) {
            throw new ParameterException(
                    spec.commandLine(), "--keep and --embeddings need a table; name it with --out");
        }
        OutputFile.requireWritable(
                Stream.concat(inputs.stream(), model.signalFiles().stream()).toList(), table);
        ScorerSettings settings = model.settings();
        PlaceSettings placeSettings = places.over(data.settingsFile());
        PlaceFinder finder = placeSettings == null ? null : new PlaceFinder(placeSettings);
        TextSource posts = reader.source(inputs, List.copyOf(keep));
        int atOnce = Math.max(2, settings.threads());
        Scorers.WithEmbeddings embedder = embeddings ? Scorers.openWithEmbeddings(settings) : null;
        try (Scorer scorer = new RememberingScorer(embedder == null ? Scorers.open(settings) : embedder.scorer())) {
            if (table == null) {
                PostScoring.run(posts, scorer, atOnce, batch -> linesOf(batch, finder), this::print);
            } else {
                var columns = ScoreTable.columns(
                        scorer, List.copyOf(keep), finder != null, embedder == null ? 0 : embedder.width());
                var rows = new Table<>(
                        columns,
                        (Consumer<ScoreTable.Row> action) -> PostScoring.run(
                                posts, scorer, atOnce, batch -> rowsOf(batch, finder), batch -> batch.forEach(action)));
                TableFormat.of(table.path()).write(rows, table, false);
            }
        }
        if (embedder != null) {
            spec.commandLine().getErr().println("The embeddings are those of " + embedder.encoder() + ".");
        }
        return ExitCode.OK;
    }

    private void print(String lines) {
        PrintWriter stdout = spec.commandLine().getOut();
        stdout.print(lines);
        StandardOutput.requireTaken(stdout);
    }

    private static List<ScoreTable.Row> rowsOf(List<PostScoring.Scored> posts, @Nullable PlaceFinder finder) {
        return posts.stream()
                .map(post -> new ScoreTable.Row(
                        post,
                        finder == null
                                ? null
                                : finder.namedIn(
                                        post.passage().text(), post.passage().language())))
                .toList();
    }

    private static String linesOf(List<PostScoring.Scored> posts, @Nullable PlaceFinder finder) {
        var lines = new StringBuilder();
        for (ScoreTable.Row row : rowsOf(posts, finder)) {
            var line = new Line(
                    row.scored().id(),
                    LanguageTags.orUndetermined(row.scored().passage().language()),
                    row.places(),
                    row.scores().probabilities(),
                    row.scores().signals());
            lines.append(Json.text(line)).append('\n');
        }
        return lines.toString();
    }
}
