package org.tidewatch.app.cli.research.concepts;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.app.cli.io.PostFiles;
import org.tidewatch.app.cli.io.TidyCsv;
import org.tidewatch.app.cli.options.DataOption;
import org.tidewatch.research.concepts.Axis;
import org.tidewatch.research.concepts.BaselinePosts;
import org.tidewatch.research.concepts.Concept;
import org.tidewatch.research.concepts.Poles;
import org.tidewatch.research.concepts.TextEncoder;
import org.tidewatch.research.concepts.WordGroup;
import org.tidewatch.research.concepts.WordPlots;
import org.tidewatch.scorer.Embedder;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "axis",
        description =
                "Places words or posts on semantic axes, tests groups of words along them, or makes the signals NAME.high and NAME.low.")
public final class AxisCommand implements Callable<Integer> {
    private static final int NAMED = 10;
    private static final List<String> DEFINING = List.of("--axis", "--pair", "--pair-file", "--frame");

    @Spec
    private CommandSpec spec;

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
        List<String> words = WordLists.of("--words", typed, wordFile, options.encoding());
        Map<String, List<String>> grouped = groupOptions.words(options);
        long kinds = Stream.of(files, words, grouped.keySet())
                .filter(given -> !given.isEmpty())
                .count();
        options.requireWork(kinds > 0, "files of posts, --words or groups");
        options.require(kinds <= 1, "Posts, words and groups make different tables: give one kind at a time");
        options.require(
                poles.size() == 1 || !options.saves(), "--save writes one axis: choose it with --axis, or give poles");
        options.require(frame.contains(TextEncoder.SLOT), "--frame needs {} where the word goes");
        List<Path> posts = PostFiles.in(files);
        try (Embedder embedder = options.open(posts, wordFile, poleOptions.file(), groupOptions.file())) {
            TextEncoder ofTexts = embedder::embed;
            TextEncoder ofWords = ofTexts.framing(frame);
            // One axis is fitted while another's poles are embedded.
            List<Axis> axes =
                    poles.parallelStream().map(axis -> Axis.of(axis, ofWords)).toList();
            axes.stream().filter(axis -> !Poles.BUILT_IN.contains(axis.name())).forEach(this::noteMisfits);
            if (!words.isEmpty()) {
                scoreWords(axes, WordGroup.of("", words, ofWords));
            } else if (!grouped.isEmpty()) {
                var groups = new ArrayList<WordGroup>();
                grouped.forEach((name, members) -> groups.add(WordGroup.of(name, members, ofWords)));
                axes.forEach(axis -> notePoles(axis, groups));
                groupOptions.test(axes, groups, options, spec.commandLine().getOut());
            }
            if (!posts.isEmpty() || options.saves()) {
                BaselinePosts everyday = options.everydayPosts(embedder);
                List<Concept> concepts =
                        axes.stream().map(axis -> Concept.of(axis, everyday)).toList();
                options.apply(concepts, Axis.USUAL_DEVIATIONS, DEFINING, posts, embedder);
            }
        }
        return ExitCode.OK;
    }

    private void scoreWords(List<Axis> axes, WordGroup group) {
        List<Set<String>> poles = axes.stream().map(AxisCommand::polesOf).toList();
        TidyCsv.write(options.out(), spec.commandLine().getOut(), List.of("word", "axis", "score", "is_pole"), csv -> {
            for (WordGroup.Word word : group.words()) {
                for (int i = 0; i < axes.size(); i++) {
                    boolean pole = poles.get(i).contains(WordLists.folded(word.text()));
                    csv.row(word.text(), axes.get(i).name(), word.on(axes.get(i)), pole);
                }
            }
        });
        options.draw(() -> WordPlots.of(axes, List.of(group)));
    }

    private void noteMisfits(Axis axis) {
        note(
                "Pairs that the other pairs put the wrong way round",
                axis.misfits().stream()
                        .map(pair -> pair.high() + "," + pair.low())
                        .toList());
    }

    private void notePoles(Axis axis, List<WordGroup> groups) {
        Set<String> poles = polesOf(axis);
        note(
                "Words that are also poles of " + axis.name() + ", and so bias its test",
                groups.stream()
                        .flatMap(group -> group.words().stream().map(WordGroup.Word::text))
                        .filter(word -> poles.contains(WordLists.folded(word)))
                        .toList());
    }

    private void note(String title, List<String> names) {
        if (!names.isEmpty()) {
            String more = names.size() > NAMED ? " and " + (names.size() - NAMED) + " more" : "";
            spec.commandLine().getErr().println(names.stream().limit(NAMED).collect(joining("; ", title + ": ", more)));
        }
    }

    private static Set<String> polesOf(Axis axis) {
        return axis.poles().words().stream().map(WordLists::folded).collect(toSet());
    }
}
