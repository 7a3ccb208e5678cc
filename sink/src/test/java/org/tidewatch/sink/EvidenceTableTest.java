package org.tidewatch.sink;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.post.Evidence;
import org.tidewatch.core.post.Evidence.Kept;
import org.tidewatch.core.post.Evidence.Matched;
import org.tidewatch.core.post.Evidence.Removed;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.sink.intake.Batch;

class EvidenceTableTest extends StoreFixture {
    private static final String EVERY = "every";
    private static final String FLOOD = "flood";

    @Test
    void anEditReplacesTheTextAndTheTopics() {
        keep(post("1", 1000, "a flood", EVERY, FLOOD));
        keep(post("1", 2000, "a puddle", EVERY));

        assertThat(texts(EVERY)).containsExactly("a puddle");
        assertThat(texts(FLOOD)).isEmpty();
    }

    @Test
    void aBackfillAddsTopicsAndARepeatedOneTakesNoneAway() {
        var first = new Matched("1", List.of(EVERY, FLOOD));
        keep(post("1", 1000, "flood and heat", EVERY), first);
        assertThat(texts(FLOOD)).containsExactly("flood and heat");

        keep(new Matched("1", List.of(EVERY, FLOOD, "heat")), new Matched("expired", List.of(EVERY)));
        keep(first);
        assertThat(texts("heat")).containsExactly("flood and heat");
        assertThat(texts(EVERY)).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5})
    void theResultIsTheSameWhereverABatchEndsAndIfItIsWrittenTwice(int split) {
        List<Evidence> stream = List.of(
                post("1", 1000, "a flood", EVERY),
                new Matched("1", List.of(EVERY, FLOOD)),
                post("1", 2000, "a puddle", EVERY),
                post("2", 3000, "regretted", EVERY, FLOOD),
                new Removed("2", 4000));

        for (List<Evidence> batch : List.of(stream.subList(0, split), stream.subList(split, stream.size()))) {
            keep(batch.toArray(Evidence[]::new));
            keep(batch.toArray(Evidence[]::new));
        }

        assertThat(texts(EVERY)).containsExactly("a puddle");
        assertThat(texts(FLOOD)).isEmpty();
    }

    @Test
    void lateScoresAreAddedOnceAndAnEditDropsThem() throws SQLException {
        var first = new Evidence.Scored("1", false, List.of("a.yes"), Map.of("v1", List.of(1f)));
        var second = new Evidence.Scored("1", false, List.of("b.yes"), Map.of("v2", List.of(0.5f)));
        String query = "select concat(signals, custom_scores) from evidence";
        keep(post("1", 1000, "a flood", EVERY), first);
        keep(first, second);
        assertThat(column(query)).containsExactly("{a.yes,b.yes}{\"v1\": [1.0], \"v2\": [0.5]}");

        keep(first, post("1", 2000, "a puddle", EVERY));
        assertThat(column(query)).containsExactly("{}");
    }

    @Test
    void nulAndLoneSurrogatesCostOnlyThemselves() {
        keep(new Kept(
                "1", 0, 0, "x", "e\0n", null, "a\0b \uD83D c \uDE00 \uD83C\uDF0A", Scores.UNSCORED, List.of(EVERY)));

        assertThat(texts(EVERY)).containsExactly("a b ? c ? \uD83C\uDF0A");
    }

    @Test
    void scoresAreFoundByTheDataSetsMeasures() throws SQLException {
        var scores = new Scores(Map.of("emotion.fear", 0.75f), List.of("emotion.fear"));
        keep(new Kept("1", 0, 0, "x", "en", "key", "text", scores, List.of(EVERY)), post("2", 0, "unscored", EVERY));
        String query =
                "select scores[array_position(measures, '%s')] from evidence join data_set on id = data_set order by post";

        assertThat(column(query.formatted("emotion.fear"))).containsExactly("0.75", null);
        assertThat(column(query.formatted("toxicity.toxic"))).containsExactly("NaN", null);
    }

    @Test
    void expiryGoesByArrivalWithinOneDataSet() {
        store.dataSets().create(new DataSet("other", "Other", DataSet.Kind.LIVE), PLAN);
        store.write("other", new Batch(List.of(), List.of(), List.of(post("1", 0, "kept", EVERY)), Map.of()));
        keep(post("1", 1999, "old", EVERY), post("2", 2000, "new", EVERY), post("3", 3000, "newest", EVERY));

        store.evidence().expire(ID, 2000);

        assertThat(texts(EVERY)).containsExactly("newest", "new");
        assertThat(store.evidence().latestTexts("other", EVERY, 9)).containsExactly("kept");
    }

    @Test
    void erasingReachesAReplaysSampleOnEveryLocalDate() {
        long day = 86_400_000;
        List<Evidence> posts = List.of(
                signed("east of UTC", "ada", 10 * day - 1, 10),
                signed("west of UTC", "ada", 20 * day, 19),
                signed("by its id", "bo", 30 * day, 30),
                signed("stays", "bo", 10 * day, 10));
        for (DataSet.Kind kind : List.of(DataSet.Kind.REPLAY, DataSet.Kind.LIVE)) {
            store.dataSets().create(new DataSet(kind.name(), kind.name(), kind), PLAN);
            store.write(kind.name(), new Batch(List.of(), List.of(), posts, Map.of()));
        }

        assertThat(store.evidence().eraseFromSamples(List.of("by its id"), List.of("ada")))
                .isEqualTo(3);
        assertThat(store.evidence().latestTexts("REPLAY", EVERY, 9)).containsExactly("stays");
        assertThat(store.evidence().latestTexts("LIVE", EVERY, 9)).hasSize(4);
    }

    @Test
    void aReturningAuthorsKeyGoesWithADeletionAnErasureOrTheEvidence() {
        long day = 86_400_000;
        List<String> keys = Stream.of("ada", "bo", "cy", "di")
                .map(author -> Evidence.authorKeyOf(author, LocalDate.EPOCH))
                .toList();
        List<Evidence> records = List.of(
                signed("1", "ada", 0, 0),
                signed("2", "bo", 0, 0),
                new Evidence.Returning(day, keys, List.of()),
                new Evidence.Returning(day, List.of(), keys.subList(3, 4)));
        for (DataSet.Kind kind : List.of(DataSet.Kind.REPLAY, DataSet.Kind.LIVE)) {
            store.dataSets().create(new DataSet(kind.name(), kind.name(), kind), PLAN);
            store.write(kind.name(), new Batch(List.of(), List.of(), records, Map.of()));
        }

        store.evidence().keepSample("REPLAY", Duration.ofDays(1));
        store.evidence().eraseFromSamples(List.of(), List.of("ada"));
        assertThat(store.returningAuthors().among("REPLAY", keys)).containsExactly(keys.get(1));

        store.evidence().expire("LIVE", day);
        assertThat(store.returningAuthors().among("LIVE", keys))
                .containsExactlyInAnyOrderElementsOf(keys.subList(0, 3));
        store.evidence().expire("LIVE", day + 1);
        assertThat(store.returningAuthors().among("LIVE", keys)).isEmpty();
    }

    private static Kept signed(String id, String author, long time, long localDay) {
        String key = Evidence.authorKeyOf(author, LocalDate.ofEpochDay(localDay));
        return new Kept(id, time, time, "archive", null, key, id, Scores.UNSCORED, List.of(EVERY));
    }

    private static Kept post(String id, long arrival, String text, String... topics) {
        return new Kept(id, 0, arrival, "bluesky", null, null, text, Scores.UNSCORED, List.of(topics));
    }

    private void keep(Evidence... evidence) {
        store.write(ID, new Batch(List.of(), List.of(), List.of(evidence), Map.of()));
    }

    private List<String> texts(String topic) {
        return store.evidence().latestTexts(ID, topic, 9);
    }
}
