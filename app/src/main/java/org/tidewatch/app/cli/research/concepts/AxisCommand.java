package org.tidewatch.app.cli.research.concepts;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.app.cli.io.PostFiles;
import org.tidewatch.app.cli.options.DataOption;
import org.tidewatch.app.cli.research.Remake;
import org.tidewatch.research.concepts.AxisRequest;
import org.tidewatch.research.concepts.AxisStudy;
import org.tidewatch.research.concepts.GroupTest;
import org.tidewatch.research.concepts.Poles;
import org.tidewatch.research.concepts.TextEncoder;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "axis",
        description =
                "Places words or posts on semantic axes, tests groups of words along them, or makes the signals NAME.high and NAME.low.")
public final class AxisCommand implements Callable<Integer> {

    @Parameters(
            paramLabel = "FILE",
            description = "Post files, folders of them, .txt with one text a line, or - for standard input.")
    private List<Path> files = new ArrayList<>();

    @Mixin
    private PoleOptions poleOptions;

    @Option(names = "--words", paramLabel = "WORDS", description = "Words to score, with commas between them.")
    private List<String> typed = new ArrayList<>();

    @Option(
            names = "--word-file",
            paramLabel = "FILE",
            description = "More of them: .txt with one a line, or a table with the column word.")
    private @Nullable Path wordFile;

    @Option(
            names = "--frame",
            paramLabel = "PHRASE",
            description = "The phrase in which poles and words are embedded, with {} for the word. Default: 'they {}'.")
    private String frame = TextEncoder.USUAL_FRAME;

    @Mixin
    private GroupOptions groupOptions;

    @Mixin
    private ConceptOptions options;

    @Mixin
    @SuppressWarnings("UnusedVariable") // Every command takes --data; this one keeps no state.
    private DataOption data;

    @Override
    public Integer call() {
        List<Poles> poles = poleOptions.poles(options);
        List<String> words = options.words("--words", typed, wordFile);
        GroupTest groups = groupOptions.test(options);
        long kinds = Stream.of(!files.isEmpty(), !words.isEmpty(), groups != null)
                .filter(given -> given)
                .count();
        options.requireWork(kinds > 0, "files of posts, --words or groups");
        options.require(kinds <= 1, "Posts, words and groups make different tables: give one kind at a time");
        var remake = new Remake("axis");
        poleOptions.addTo(remake);
        var request = new AxisRequest(
                poles,
                frame,
                words,
                groups,
                options.saves(),
                options.settings(remake.option("--frame", frame, TextEncoder.USUAL_FRAME)));
        List<Path> posts = PostFiles.in(files);
        options.requireWritable(posts, wordFile, poleOptions.file(), groupOptions.file());

        AxisStudy study = options.writingScores(
                posts,
                rows -> AxisStudy.run(
                        request,
                        posts.isEmpty() ? null : options.source(posts),
                        options.encoder(),
                        rows,
                        options.progress()));
        if (groups != null) {
            options.write(GroupOptions.HEADER, csv -> study.tests().forEach(test -> GroupOptions.write(test, csv)));
        } else if (!words.isEmpty()) {
            options.write(
                    List.of("word", "axis", "score", "is_pole"),
                    csv -> study.wordScores()
                            .forEach(word -> csv.row(word.word(), word.axis(), word.score(), word.isPole())));
        }
        if (!study.groups().isEmpty()) {
            options.draw(study::wordPlot);
        }
        if (study.concepts() != null) {
            options.report(posts, study.concepts());
        }
        return ExitCode.OK;
    }
}
