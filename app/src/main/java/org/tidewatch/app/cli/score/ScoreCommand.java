package org.tidewatch.app.cli.score;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.tidewatch.app.cli.io.PostFiles;
import org.tidewatch.app.cli.io.StandardOutput;
import org.tidewatch.app.cli.options.DataOption;
import org.tidewatch.app.cli.options.ModelOptions;
import org.tidewatch.app.cli.options.PlaceOptions;
import org.tidewatch.core.Json;
import org.tidewatch.core.language.LanguageTags;
import org.tidewatch.core.place.PlaceFinder;
import org.tidewatch.core.place.PlaceSettings;
import org.tidewatch.core.signal.RememberingScorer;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.research.scoring.PostScoring;
import org.tidewatch.scorer.ScorerSettings;
import org.tidewatch.scorer.Scorers;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "score",
        description = "Prints each post's language, places, scores and signals as a line of JSON, in input order.")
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

    @Override
    public Integer call() {
        List<Path> inputs = files.isEmpty() ? List.of(PostFiles.STANDARD_INPUT) : PostFiles.in(files);
        ScorerSettings settings = model.settings();
        PlaceSettings placeSettings = places.over(data.settingsFile());
        PlaceFinder finder = placeSettings == null ? null : new PlaceFinder(placeSettings);
        try (Scorer scorer = new RememberingScorer(Scorers.open(settings))) {
            PrintWriter out = spec.commandLine().getOut();
            PostScoring.run(
                    reader.source(inputs),
                    scorer,
                    Math.max(2, settings.threads()),
                    posts -> linesOf(posts, finder),
                    lines -> {
                        out.print(lines);
                        StandardOutput.requireTaken(out);
                    });
        }
        return ExitCode.OK;
    }

    private static String linesOf(List<PostScoring.Scored> posts, @Nullable PlaceFinder finder) {
        var lines = new StringBuilder();
        for (PostScoring.Scored post : posts) {
            var line = new Line(
                    post.id(),
                    LanguageTags.orUndetermined(post.passage().language()),
                    finder == null
                            ? null
                            : finder.namedIn(
                                    post.passage().text(), post.passage().language()),
                    post.scores().probabilities(),
                    post.scores().signals());
            lines.append(Json.text(line)).append('\n');
        }
        return lines.toString();
    }
}
