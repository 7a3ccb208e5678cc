package org.tidewatch.app.cli.score;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.tidewatch.app.cli.io.PostFiles;
import org.tidewatch.app.cli.io.StandardOutput;
import org.tidewatch.app.cli.options.DataOption;
import org.tidewatch.app.cli.options.ModelOptions;
import org.tidewatch.core.Json;
import org.tidewatch.core.language.LanguageTags;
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
        description = "Prints each post's language, scores and signals as a line of JSON, in input order.")
public final class ScoreCommand implements Callable<Integer> {
    record Line(String id, String language, Map<String, Float> scores, List<String> signals) {}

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
    @SuppressWarnings("UnusedVariable") // Every command takes --data; this one keeps no state.
    private DataOption data;

    @Override
    public Integer call() {
        List<Path> inputs = files.isEmpty() ? List.of(PostFiles.STANDARD_INPUT) : PostFiles.in(files);
        ScorerSettings settings = model.settings();
        try (Scorer scorer = new RememberingScorer(Scorers.open(settings))) {
            PrintWriter out = spec.commandLine().getOut();
            PostScoring.run(
                    reader.source(inputs), scorer, Math.max(2, settings.threads()), ScoreCommand::linesOf, lines -> {
                        out.print(lines);
                        StandardOutput.requireTaken(out);
                    });
        }
        return ExitCode.OK;
    }

    private static String linesOf(List<PostScoring.Scored> posts) {
        var lines = new StringBuilder();
        for (PostScoring.Scored post : posts) {
            var line = new Line(
                    post.id(),
                    LanguageTags.orUndetermined(post.passage().language()),
                    post.scores().probabilities(),
                    post.scores().signals());
            lines.append(Json.text(line)).append('\n');
        }
        return lines.toString();
    }
}
