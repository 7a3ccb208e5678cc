package org.tidewatch.core.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tidewatch.core.report.Disclosure.Figure;
import org.tidewatch.core.report.Disclosure.State;
import org.tidewatch.core.series.Tally;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.Task;

class DisclosureTest {
    @Test
    void theWholeAndTheLargeCategoriesAreShownBesideSmallOnes() {
        assertThat(figuresOf(suicide(100, 4, 2, 9, 8, 47, 20)))
                .containsEntry("suicide.related", new Figure(State.SHOWN, 90L, 100L))
                .containsEntry("suicide.case", new Figure(State.SHOWN, 45L, 100L))
                .containsEntry("suicide.other", new Figure(State.SHOWN, 20L, 100L))
                .containsEntry("suicide.ideation", new Figure(State.SMALL, null, 100L))
                .doesNotContainKey("suicide.off_topic");
    }

    @Test
    void theNextSmallestIsWithheldWhereSubtractionWouldGiveASmallOne() {
        Map<String, Figure> suicide = figuresOf(suicide(90, 1, 0, 0, 0, 47, 42));
        Map<String, Figure> sentiment = figuresOf(tally(Map.of(
                "sentiment", 200L, "sentiment.negative", 4L, "sentiment.neutral", 76L, "sentiment.positive", 120L)));

        assertThat(suicide.get("suicide.other").state()).isEqualTo(State.PROTECTING);
        assertThat(suicide.get("suicide.case").count()).isEqualTo(45);
        assertThat(sentiment.get("sentiment.neutral").state()).isEqualTo(State.PROTECTING);
        assertThat(sentiment.get("sentiment.positive").count()).isEqualTo(120);
    }

    /** Tries every week that could lie behind the same figures, as a reader who knows the rules would. */
    @Test
    void aSmallCountCouldBeAnyOtherSmallCount() {
        for (long whole = Disclosure.LEAST; whole <= 130; whole++) {
            assertThat(possibleSmallCounts(Task.SENTIMENT, "sentiment", 3, whole))
                    .allSatisfy((figures, values) -> assertThat(values).hasSize(10));
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {10, 23, 48, 54, 71})
    void aSmallCountOfASuicideCategoryCouldBeAnyOther(long related) {
        assertThat(possibleSmallCounts(Task.SUICIDE, Measures.SUICIDE_RELATED, 6, related))
                .isNotEmpty()
                .allSatisfy((figures, values) -> assertThat(values).hasSize(10));
    }

    /** For each set of published figures, the small counts that the first category can have, given the exact whole. */
    private static Map<List<Figure>, Set<Long>> possibleSmallCounts(Task task, String sum, int categories, long whole) {
        List<String> signals =
                task.labels().stream().limit(categories).map(task::signal).toList();
        var possible = new HashMap<List<Figure>, Set<Long>>();
        for (long small = 0; small < Disclosure.LEAST; small++) {
            for (List<Long> others : risingParts(whole - small, categories - 1, 0)) {
                var counts = new HashMap<>(Map.of(task.id(), whole, signals.get(0), small));
                counts.put(sum, whole);
                for (int i = 1; i < categories; i++) {
                    counts.put(signals.get(i), others.get(i - 1));
                }
                Map<String, Figure> figures = Disclosure.of(tally(counts), counts::containsKey);
                List<Figure> told = signals.stream()
                        .map(signal -> new Figure(
                                Disclosure.stateToTell(
                                        signal, figures.get(signal).state()),
                                figures.get(signal).count(),
                                null))
                        .toList();
                possible.computeIfAbsent(told, unused -> new HashSet<>()).add(small);
            }
        }
        return possible;
    }

    /** The rules treat all categories alike, so one order of the others stands for all. */
    private static List<List<Long>> risingParts(long sum, int parts, long least) {
        if (parts == 1) {
            return List.of(List.of(sum));
        }
        return LongStream.rangeClosed(least, sum / parts)
                .boxed()
                .flatMap(first -> risingParts(sum - first, parts - 1, first).stream()
                        .map(rest ->
                                Stream.concat(Stream.of(first), rest.stream()).toList()))
                .toList();
    }

    @Test
    void manyPostsByFewPeopleAreWithheldButUnknownAuthorsAreNotFew() {
        Tally tally = tally(Map.of("emotion", 9000L, "emotion.fear", 5000L, "emotion.anger", 40L));
        tally.authors()[Measures.indexOf("emotion.fear")] = 2;
        tally.authors()[Measures.indexOf("emotion.anger")] = 0;
        tally.anonymous()[Measures.indexOf("emotion.anger")] = 40;

        assertThat(figuresOf(tally).get("emotion.fear").count()).isNull();
        assertThat(figuresOf(tally).get("emotion.anger").count()).isEqualTo(40);
    }

    @Test
    void aSignalThatTheModelLacksIsAbsentRatherThanWithheld() {
        assertThat(Disclosure.of(suicide(500, 0, 12, 30, 29, 23, 31), "suicide.related"::equals))
                .containsOnlyKeys("posts", "suicide.related")
                .containsEntry("suicide.related", new Figure(State.SHOWN, 125L, 500L));
    }

    private static Map<String, Figure> figuresOf(Tally tally) {
        return Disclosure.of(tally, signal -> true);
    }

    private static Tally suicide(long scored, long... categories) {
        var counts = new HashMap<String, Long>();
        for (int i = 0; i < categories.length; i++) {
            counts.put(Task.SUICIDE.signal(Task.SUICIDE.labels().get(i)), categories[i]);
        }
        long related = counts.values().stream().mapToLong(count -> count).sum();
        counts.putAll(Map.of("suicide", scored, "suicide.related", related, "suicide.off_topic", scored - related));
        return tally(counts);
    }

    private static Tally tally(Map<String, Long> counts) {
        Tally tally = Tally.zero();
        counts.forEach((measure, count) -> {
            tally.counts()[Measures.indexOf(measure)] = count;
            tally.authors()[Measures.indexOf(measure)] = count;
        });
        return tally;
    }
}
