package org.tidewatch.core.compare;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tidewatch.core.Records;
import org.tidewatch.core.detect.Ancestry;
import org.tidewatch.core.place.PlaceSettings;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.core.series.DimensionValue;
import org.tidewatch.core.series.Handover;
import org.tidewatch.core.series.Overlap;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.Reach;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SignalUpdate;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.signal.Fingerprints;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.topic.Query;
import org.tidewatch.core.topic.QueryMatcher;
import org.tidewatch.core.topic.WordRules;

class ComparisonTest {
    private static final long HOUR = 3_600_000;
    private static final Plan OLD = plan("flood", "old", Reach.WHOLE);
    private static final Reading UNSCORED = new Reading(null, Measures.mask(List.of("posts")), Map.of());

    private final List<CountedPost> held = new ArrayList<>();

    @Test
    void anEditedQueryIsComparedByPostsAndByAuthorsWithNoScoring() {
        hold(OLD, 30, null, "flood");
        hold(OLD, 10, "busy", "flooding");
        hold(OLD, 50, null, "sun");

        Handover handover = compare(OLD, plan("flood*", "old", Reach.WHOLE), 1000, ComparisonTest::notAsked)
                .get(0);

        assertThat(handover.measures().get("posts").posts())
                .startsWith(new Overlap(30, 40, 30), new Overlap(30, 40, 30), new Overlap(0, 0, 0));
        assertThat(handover.measures().get("posts").authors()).startsWith(new Overlap(30, 31, 30));
        assertThat(handover.population()).isNull();
        assertThat(Records.read(Records.write(handover), SignalUpdate.class)).isEqualTo(handover);
    }

    @Test
    void anotherGazetteerKeepsTheBaselinesOfSplitsAndNotThoseOfPlaces() {
        Plan earlier = OLD.findingPlaces(PlaceSettings.NONE).dividingByPlaces().dividing("feed", Dimension.SPLIT);
        Plan later = earlier.findingPlaces(PlaceSettings.NONE.withHome("AT"));
        hold(earlier, 30, null, "flood");

        List<Handover> handovers = compare(earlier, later, 1000, each(reading -> reading));

        Function<Slice, List<SeriesKey>> earlierSeries = slice -> Ancestry.of(
                        new SeriesKey(later.versions().get(1).id(), slice),
                        series -> handovers.stream()
                                .filter(one -> one.series().equals(series))
                                .toList())
                .handovers()
                .stream()
                .map(Handover::earlierSeries)
                .toList();
        for (Slice slice : List.of(Slice.ALL, Slice.ofSplit("north"))) {
            assertThat(earlierSeries.apply(slice))
                    .containsExactly(new SeriesKey(earlier.versions().get(1).id(), slice));
        }
        assertThat(earlierSeries.apply(Slice.ALL.with(Dimension.PLACE, "AT"))).isEmpty();
        assertThat(compare(earlier, later.scoredBy("new", List.of()), 1000, each(reading -> reading)))
                .isNotEmpty()
                .noneMatch(one -> one.series().slice().divided());
    }

    @Test
    void aQueryOfPlacesIsComparedWithThePlacesThatTheNewPlanFinds() {
        Plan earlier = OLD.findingPlaces(PlaceSettings.NONE);
        hold(earlier, 30, null, "flood in Innsbruck");
        hold(earlier, 10, null, "flood in Munich");

        Handover handover = compare(
                        earlier, earlier.withTopics(Map.of("flood", "flood place:AT")), 1000, ComparisonTest::notAsked)
                .get(0);

        assertThat(handover.measures().get("posts").posts()).startsWith(new Overlap(40, 30, 30));
    }

    @Test
    void eachLargeGroupOrPlaceIsComparedOnItsOwnPosts() {
        Plan earlier = OLD.findingPlaces(PlaceSettings.NONE).dividingByPlaces().dividing("feed", Dimension.SPLIT);
        var north = new DimensionValue("split", "north");
        hold(earlier, 30, null, "flood", north, new DimensionValue("origin", "AT"));
        hold(earlier, 10, null, "deluge", north);
        hold(earlier, 25, null, "flood", new DimensionValue("split", "south"));
        hold(earlier, 5, null, "flood", new DimensionValue("split", "tiny"));
        Plan later = earlier.withTopics(Map.of("flood", "flood OR deluge")).scoredBy("new", List.of());

        var bySlice = new HashMap<Slice, Handover>();
        compare(earlier, later, 1000, each(reading -> reading))
                .forEach(handover -> bySlice.put(handover.series().slice(), handover));

        Function<Slice, Overlap> posts =
                slice -> bySlice.get(slice).measures().get("posts").posts().get(0);
        assertThat(posts.apply(Slice.ofSplit("north"))).isEqualTo(new Overlap(30, 40, 30));
        assertThat(posts.apply(Slice.ofSplit("south"))).isEqualTo(new Overlap(25, 25, 25));
        assertThat(posts.apply(Slice.ALL.with(Dimension.ORIGIN, "AT"))).isEqualTo(new Overlap(30, 30, 30));
        assertThat(bySlice.get(Slice.ofSplit("north")).population().posts()).startsWith(new Overlap(40, 40, 40));
        assertThat(bySlice).doesNotContainKey(Slice.ofSplit("tiny"));
        assertThat(compare(earlier, later.findingPlaces(PlaceSettings.NONE.withHome("AT")), 1000, each(same -> same)))
                .anyMatch(one -> one.series().slice().divided())
                .noneMatch(one -> one.series().slice().placed());
    }

    @Test
    void aQueryWithLittleOverlapGetsNoHandover() {
        hold(OLD, 30, null, "flood");
        hold(OLD, 70, null, "rain");

        assertThat(compare(OLD, plan("flood OR rain", "old", Reach.WHOLE), 1000, ComparisonTest::notAsked))
                .isEmpty();
    }

    @Test
    void thereIsNoHandoverWithoutPostsThatTheEarlierVersionCounted() {
        hold(plan("flood", "other", Reach.WHOLE), 30, null, "flood");
        List<String> topics = List.of(OLD.versions().get(0).id());
        held.add(new CountedPost("uncovered", 0, HOUR, "feed", null, "flood", topics, UNSCORED, List.of()));

        assertThat(compare(OLD, plan("flood", "new", Reach.WHOLE), 1000, ComparisonTest::notAsked))
                .isEmpty();
    }

    @Test
    void aSourceThatFollowsTheTopicsCannotTellWhatAnEditGains() {
        Plan followed = plan("flood", "old", Reach.TOPICS);
        hold(followed, 30, null, "flood");

        assertThat(compare(followed, plan("flood*", "old", Reach.TOPICS), 1000, ComparisonTest::notAsked))
                .isEmpty();
        assertThat(compare(followed, plan("flood", "new", Reach.TOPICS), 1000, each(post -> post)))
                .isNotEmpty()
                .allMatch(handover -> handover.population() == null);
    }

    @Test
    void newWordRulesCarryATopicOverHoweverMuchItGains() {
        Plan first = plan("depresión", "old", Reach.WHOLE);
        hold(first, 10, null, "depresión");
        hold(first, 40, null, "DEPRESION");
        hold(first, 50, null, "sol");

        Handover handover = compare(first, first.withWordRules(WordRules.PRESENT), 1000, each(reading -> reading))
                .get(0);

        assertThat(handover.predecessor()).isNotEqualTo(handover.series().version());
        assertThat(handover.measures().get("posts").posts()).startsWith(new Overlap(10, 50, 10));
        assertThat(handover.population().posts()).startsWith(new Overlap(100, 100, 100));
    }

    @ParameterizedTest
    @CsvSource({"flood OR storm*, true", "洪水, true", "depresión, false"})
    void aSourceThatFollowsTheTopicsCannotTellWhatAnotherSpellingGains(String query, boolean carried) {
        Plan first = plan(query, "old", Reach.TOPICS);
        hold(first, 30, null, query);

        assertThat(compare(first, first.withWordRules(WordRules.PRESENT), 1000, each(reading -> reading))
                        .isEmpty())
                .isNotEqualTo(carried);
    }

    @Test
    void postsMoveBetweenLanguagesAndBecomeScored() {
        hold(OLD, 20, null, "flood");
        hold(OLD, 60, null, "sun");
        var sadGerman = new Reading("de", Measures.mask(List.of("posts", "emotion", "emotion.sadness")), Map.of());
        Plan upgraded = plan("flood", Fingerprints.of("new", List.of("emotion.fear")), Reach.WHOLE);

        List<Handover> handovers = compare(OLD, upgraded, 1000, each(reading -> sadGerman));

        assertThat(handovers).extracting(one -> one.series().slice().language()).containsExactly(Slice.ANY, "de");
        assertThat(handovers.get(0).measures().get("posts").posts()).startsWith(new Overlap(20, 20, 20));
        assertThat(handovers.get(0).measures().get("emotion").posts()).startsWith(new Overlap(0, 20, 0));
        assertThat(handovers.get(0).measures()).doesNotContainKeys("emotion.fear", "reporting.method");
        assertThat(handovers.get(1).measures().get("posts").posts()).startsWith(new Overlap(0, 20, 0));
        assertThat(handovers.get(1).population().posts()).startsWith(new Overlap(0, 80, 0));
    }

    @Test
    void aLargeTopicIsThinnedByAuthorAndASmallOneIsKeptWhole() {
        for (int author = 0; author < 2000; author++) {
            hold(OLD, 3, "author " + author, "sun");
        }
        hold(OLD, 40, null, "flood");
        var scored = new ArrayList<CountedPost>();

        Handover handover = compare(OLD, plan("flood", "new", Reach.WHOLE), 500, posts -> {
                    scored.addAll(posts);
                    return each(reading -> reading).apply(posts);
                })
                .get(0);

        assertThat(scored).hasSizeBetween(300, 500);
        assertThat(handover.measures().get("posts").posts()).startsWith(new Overlap(40, 40, 40));
        assertThat((double) handover.population().posts().get(0).before()
                        / handover.population().authors().get(0).before())
                .isBetween(2.8, 3.0);
    }

    private static List<Reading> notAsked(List<CountedPost> posts) {
        throw new AssertionError("Scored " + posts.size() + " posts for nothing");
    }

    private static Plan plan(String query, String model, Reach reach) {
        return new Plan(Map.of("flood", query), "UTC", model, Map.of("feed", reach), List.of("de"));
    }

    private static Function<List<CountedPost>, List<Reading>> each(UnaryOperator<Reading> change) {
        return posts -> posts.stream().map(post -> change.apply(post.reading())).toList();
    }

    private void hold(Plan plan, int posts, String author, String text, DimensionValue... values) {
        boolean matches = new QueryMatcher(
                        List.of(Query.parse(plan.topics().get("flood"))), WordRules.withId(plan.wordRules()))
                .matches(new Passage(text, null));
        List<String> topics = plan.versions().stream()
                .limit(matches ? 2 : 1)
                .map(version -> version.id())
                .toList();
        for (int i = 0; i < posts; i++) {
            held.add(new CountedPost(
                    "post " + held.size(), i, i, "feed", author, text, topics, UNSCORED, List.of(values)));
        }
    }

    private List<Handover> compare(
            Plan earlier, Plan later, int mostPosts, Function<List<CountedPost>, List<Reading>> reader) {
        var succession =
                new Succession(earlier.versions().get(1), later.versions().get(1), Set.of(0L));
        var comparison = new Comparison(later, List.of(succession), mostPosts);
        held.forEach(comparison);
        return comparison.handovers(reader);
    }
}
