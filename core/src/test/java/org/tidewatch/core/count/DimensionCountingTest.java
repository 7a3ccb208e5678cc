package org.tidewatch.core.count;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.post.Deletion;
import org.tidewatch.core.post.Post;
import org.tidewatch.core.post.PostEvent;
import org.tidewatch.core.post.Tick;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.Reach;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SeriesSet;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;

/** Open dimensions, with several values to a post, against a plain count of the posts that stand. */
class DimensionCountingTest {
    private static final long MONDAY = 1_609_718_400_000L;
    private static final Plan PLAN = new Plan(
                    Map.of("rain", "rain"), "UTC", "none", Map.of("a", Reach.WHOLE, "b", Reach.WHOLE), List.of("de"))
            .dividing("a", Dimension.PLACE)
            .dividing("b", Dimension.PLACE)
            .dividing("a", Dimension.ORIGIN);
    private static final String RAIN = PLAN.versions().get(1).id();
    private static final List<String> PLACES = List.of("AT", "AT-7", "DE", "CH");

    private final CountingTest.Counter counter = new CountingTest.Counter(List.of(PLAN), Scorer.OFF);

    @Test
    void eachCombinationIsCountedItselfThroughEditsAndDeletions() throws Exception {
        var random = new Random(17);
        var standing = new HashMap<String, Post>();
        var events = new ArrayList<PostEvent>();
        for (int version = 0; version < 400; version++) {
            int id = random.nextInt(150);
            Post post = post(
                            "p" + id,
                            version,
                            "u" + random.nextInt(20),
                            random.nextBoolean() ? "rain" : "sun",
                            random.nextBoolean() ? "de" : "en",
                            id % 2 == 0 ? "a" : "b",
                            null)
                    .with(
                            Dimension.PLACE,
                            PLACES.stream()
                                    .filter(place -> random.nextBoolean())
                                    .toList());
            events.add(post);
            standing.put(post.id(), post);
        }
        for (int id = 0; id < 150; id += 7) {
            events.add(new Deletion("p" + id, PostEvent.ARCHIVED, Deletion.Scope.POST));
            standing.remove("p" + id);
        }
        Collections.shuffle(events, random);
        for (int from = 0; from < events.size(); from += 10) {
            counter.add(events.subList(from, Math.min(events.size(), from + 10)));
        }
        coverMonday();

        for (Slice whole : PLAN.slices()) {
            for (String place : PLACES) {
                List<Post> all = standing.values().stream()
                        .filter(post -> List.of(Slice.ANY, post.source()).contains(whole.source()))
                        .filter(post -> whole.language().equals(Slice.ANY) || "de".equals(post.language()))
                        .filter(post -> post.valuesIn(Dimension.PLACE).contains(place))
                        .toList();
                List<Post> ofRain =
                        all.stream().filter(post -> post.text().equals("rain")).toList();
                SignalRow row = rainIn(whole.with(Dimension.PLACE, place));
                assertThat(row.amountOf("posts"))
                        .isEqualTo(new Amount(
                                ofRain.size(),
                                ofRain.stream().map(Post::author).distinct().count(),
                                0,
                                0));
                assertThat(row.population().count()).isEqualTo(all.size());
                assertThat(row.coverage()).isEqualTo(1);
            }
        }
    }

    @Test
    void aValueThatNoPostHasHadIsCoveredAndCostsNothing() {
        coverMonday();

        assertThat(counter.published(SignalRow.class, Grain.DAY, MONDAY)).isEmpty();
        assertThat(isCovered(Slice.ofLanguage("de").with(Dimension.PLACE, "NZ"), Grain.DAY))
                .isTrue();
        assertThat(isCovered(Slice.ALL.with(Dimension.PLACE, "NZ"), Grain.HOUR)).isFalse();
        assertThat(isCovered(Slice.ofLanguage("de").with(Dimension.PLACE, "NZ"), Grain.HOUR))
                .isFalse();
        Slice fromAustria = Slice.ALL.with(Dimension.ORIGIN, "AT");
        assertThat(isCovered(fromAustria.with(Dimension.SOURCE, "a"), Grain.DAY))
                .isTrue();
        assertThat(isCovered(fromAustria, Grain.DAY))
                .as("source b has no origins")
                .isFalse();
        assertThat(isCovered(fromAustria.with(Dimension.SOURCE, "a").with(Dimension.PLACE, "AT"), Grain.DAY))
                .isFalse();
    }

    @Test
    void aRepostTakesItsPlacesFromTheOriginalAndKeepsItsOwnOrigin() throws Exception {
        Post original = post("p", 0, "u", "rain", "de", "a", null)
                .with(Dimension.PLACE, List.of("AT"))
                .with(Dimension.ORIGIN, List.of("AT"));
        counter.add(List.of(post("r", 0, "v", "", "de", "a", "p").with(Dimension.ORIGIN, List.of("DE"))))
                .add(List.of(original));

        Slice source = Slice.ALL.with(Dimension.SOURCE, "a");
        assertThat(rainIn(source.with(Dimension.PLACE, "AT")).amountOf("posts")).isEqualTo(new Amount(1, 1, 0, 1));
        assertThat(rainIn(source.with(Dimension.ORIGIN, "AT")).amountOf("posts"))
                .isEqualTo(new Amount(1, 1, 0, 0));
        assertThat(rainIn(source.with(Dimension.ORIGIN, "DE")).amountOf("posts"))
                .isEqualTo(new Amount(0, 0, 0, 1));
    }

    @Test
    void aPostCountsUnderAFewValuesThatCanNameSeries() {
        List<String> values = Stream.concat(
                        Stream.of("", "*", " {", "a\0", "x".repeat(101)),
                        IntStream.range(0, 5000).mapToObj(i -> "v" + i / 2))
                .toList();

        assertThat(Dimension.ORIGIN.countedOf(values)).containsExactly("v0", "v1", "v2", "v3", "v4", "v5", "v6", "v7");
    }

    @Test
    void aDivisionGivesItsSliceBack() {
        for (Slice slice : List.of(
                Slice.ALL,
                Slice.ofSplit("{\"place\":\"AT\"}"),
                Slice.ofSplit("a\"b").with(Dimension.PLACE, "Tirol \\ Süd"))) {
            assertThat(Slice.ofDivision(Slice.ANY, Slice.ANY, slice.division())).isEqualTo(slice);
        }
    }

    private void coverMonday() {
        List<Span> day = List.of(new Span(MONDAY, MONDAY + 86_400_000));
        PLAN.sources()
                .keySet()
                .forEach(source -> counter.cover(new Tick.Coverage(PLAN.id(), source, day, List.of(), List.of())));
    }

    private boolean isCovered(Slice slice, Grain grain) {
        return counter.published(SeriesSet.class, grain, MONDAY).stream()
                .anyMatch(set -> set.contains(new SeriesKey(RAIN, slice)));
    }

    private SignalRow rainIn(Slice slice) {
        return counter.row(new SeriesKey(RAIN, slice), Grain.DAY, MONDAY);
    }

    private static Post post(
            String id, long version, String author, String text, String language, String source, String original) {
        return new Post(
                id,
                version,
                author,
                MONDAY,
                PostEvent.ARCHIVED,
                text,
                language,
                original != null,
                PLAN.id(),
                source,
                original,
                null,
                null,
                null);
    }
}
