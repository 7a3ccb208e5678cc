package org.tidewatch.research.concepts;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.table.TextSource;
import org.tidewatch.core.table.WordList;
import org.tidewatch.research.EncoderChoice;
import org.tidewatch.research.ProgressListener;
import org.tidewatch.research.plot.Plot;
import org.tidewatch.scorer.Embedder;

/**
 * Words, groups of words or posts on semantic axes.
 *
 * @param groups those that were compared, or else one with no name for the words that were scored
 * @param concepts null unless posts were given or a signal was asked for
 */
public record AxisStudy(
        List<Axis> axes,
        List<WordGroup> groups,
        List<GroupComparison> tests,
        @Nullable ConceptResult concepts) {
    private static final int NAMED = 10;

    public record WordScore(String word, String axis, double score, boolean isPole) {}

    /** The posts may be null. Their scores go to the rows, as they are made. */
    public static AxisStudy run(
            AxisRequest request,
            @Nullable TextSource posts,
            EncoderChoice encoder,
            Consumer<ConceptScore> rows,
            ProgressListener progress) {
        try (Embedder embedder = encoder.open()) {
            TextEncoder ofTexts = embedder::embed;
            TextEncoder ofWords = ofTexts.framing(request.frame());
            // One axis is fitted while another's poles are embedded.
            List<Axis> axes = request.axes().parallelStream()
                    .map(poles -> Axis.of(poles, ofWords))
                    .toList();
            axes.stream()
                    .filter(axis -> !Poles.BUILT_IN.contains(axis.name()))
                    .forEach(axis -> noteMisfits(axis, progress));

            var groups = new ArrayList<WordGroup>();
            List<GroupComparison> tests = List.of();
            GroupTest test = request.groups();
            if (test != null) {
                test.words().forEach((name, members) -> groups.add(WordGroup.of(name, members, ofWords)));
                axes.forEach(axis -> notePoles(axis, groups, progress));
                tests = GroupComparison.ofAll(axes, groups, test.permutations(), test.seed());
            }
            if (!request.words().isEmpty()) {
                groups.add(WordGroup.of("", request.words(), ofWords));
            }
            if (posts == null && !request.makesSignal()) {
                return new AxisStudy(axes, groups, tests, null);
            }

            BaselinePosts baseline = ConceptScoring.baselineFor(request.settings(), encoder, embedder, progress);
            List<Concept> concepts = axes.stream()
                    .map(axis -> Concept.of(
                            request.makesSignal() ? request.settings().signal().name() : axis.name(), axis, baseline))
                    .toList();
            return new AxisStudy(
                    axes,
                    groups,
                    tests,
                    ConceptScoring.run(
                            concepts,
                            request.settings(),
                            Axis.USUAL_DEVIATIONS,
                            encoder,
                            embedder,
                            requireNonNullElse(posts, TextSource.of(List.of())),
                            rows));
        }
    }

    /** Each word on each axis. */
    public Stream<WordScore> wordScores() {
        List<Set<String>> poles = axes.stream().map(AxisStudy::polesOf).toList();
        return groups.stream()
                .flatMap(group -> group.words().stream())
                .flatMap(word -> IntStream.range(0, axes.size())
                        .mapToObj(i -> new WordScore(
                                word.text(),
                                axes.get(i).name(),
                                word.on(axes.get(i)),
                                poles.get(i).contains(WordList.folded(word.text())))));
    }

    public Plot wordPlot() {
        return tests.isEmpty() ? WordPlots.of(axes, groups) : WordPlots.of(axes, groups, tests);
    }

    private static void noteMisfits(Axis axis, ProgressListener progress) {
        note(
                "Pairs that the other pairs put the wrong way round",
                axis.misfits().stream()
                        .map(pair -> pair.high() + "," + pair.low())
                        .toList(),
                progress);
    }

    private static void notePoles(Axis axis, List<WordGroup> groups, ProgressListener progress) {
        Set<String> poles = polesOf(axis);
        note(
                "Words that are also poles of " + axis.name() + ", and so bias its test",
                groups.stream()
                        .flatMap(group -> group.words().stream().map(WordGroup.Word::text))
                        .filter(word -> poles.contains(WordList.folded(word)))
                        .toList(),
                progress);
    }

    private static void note(String title, List<String> names, ProgressListener progress) {
        if (!names.isEmpty()) {
            String more = names.size() > NAMED ? " and " + (names.size() - NAMED) + " more" : "";
            progress.note(names.stream().limit(NAMED).collect(Collectors.joining("; ", title + ": ", more)));
        }
    }

    private static Set<String> polesOf(Axis axis) {
        return axis.poles().words().stream().map(WordList::folded).collect(Collectors.toSet());
    }
}
