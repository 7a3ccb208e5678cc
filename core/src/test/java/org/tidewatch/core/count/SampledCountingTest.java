package org.tidewatch.core.count;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.Records;
import org.tidewatch.core.post.Backfill;
import org.tidewatch.core.post.Deletion;
import org.tidewatch.core.post.Evidence;
import org.tidewatch.core.post.Post;
import org.tidewatch.core.post.PostEvent;
import org.tidewatch.core.post.Undrawn;
import org.tidewatch.core.report.Base;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.ScoringSample;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.core.time.Grain;

/** Counting with a sample for scoring, against counting without one. */
class SampledCountingTest {
    private static final long MONDAY = 1_609_718_400_000L;
    private static final String FEAR = "emotion.fear";
    private static final ScoringSample SAMPLE = new ScoringSample(0.3, 1);
    /** Its second topic would match a post whose text was dropped. */
    private static final Plan FULL =
            new Plan(Map.of("rain", "rain NOT film", "rest", "NOT (rain OR sun)"), "UTC", "fearful");

    private static final Plan SAMPLED = FULL.sampling(SAMPLE);

    private static final class Fearful implements Scorer {
        final List<String> read = new ArrayList<>();

        @Override
        public List<Scores> score(List<Passage> passages) {
            passages.forEach(passage -> read.add(passage.text()));
            return passages.stream()
                    .map(Passage::text)
                    .map(text -> text.isEmpty()
                            ? Scores.UNSCORED
                            : text.contains("scary")
                                    ? new Scores(Map.of(FEAR, 0.9f), List.of(FEAR))
                                    : new Scores(Map.of(FEAR, 0.1f), List.of()))
                    .toList();
        }

        @Override
        public String fingerprint() {
            return "fearful";
        }

        @Override
        public void close() {}
    }

    @Test
    void topicsAndVolumesAreExactAndTheSignalsOfAllAreThoseOfTheSampleAlone() throws Exception {
        for (int seed = 0; seed < 20; seed++) {
            var full = count(FULL, eventsOf(seed, FULL), seed);
            var sampled = count(SAMPLED, eventsOf(seed, SAMPLED), seed + 1);
            var drawn = count(
                    FULL,
                    eventsOf(seed, FULL).stream()
                            .filter(event ->
                                    (event instanceof Post post && post.original() != null) || SAMPLE.draws(event.id()))
                            .toList(),
                    seed);

            for (int topic : List.of(1, 2)) {
                assertThat(row(sampled, SAMPLED, topic).tally())
                        .isEqualTo(row(full, FULL, topic).tally());
                assertThat(row(sampled, SAMPLED, topic).population())
                        .isEqualTo(row(full, FULL, topic).population());
            }
            SignalRow all = row(sampled, SAMPLED, 0);
            assertThat(all.amountOf("posts")).isEqualTo(row(full, FULL, 0).amountOf("posts"));
            assertThat(all.amountOf(FEAR)).isEqualTo(row(drawn, FULL, 0).amountOf(FEAR));
            assertThat(all.totalOf(FEAR)).isEqualTo(row(drawn, FULL, 0).totalOf(FEAR));
            assertThat(all.meanScoreOf(FEAR)).isEqualTo(row(drawn, FULL, 0).meanScoreOf(FEAR));
            assertThat(all.leftOut())
                    .isEqualTo(all.amountOf("posts").count()
                            - row(drawn, FULL, 0).amountOf("posts").count());
            assertThat(sampled.accounts).isEqualTo(full.accounts);
        }
    }

    @Test
    void aPostOutsideTheSampleAndTheTopicsIsNeitherScoredNorCalledUnscored() throws Exception {
        var scorer = new Fearful();
        var events = new ArrayList<PostEvent>();
        for (int i = 0; i < 100; i++) {
            Post post = post(SAMPLED, "p" + i, 0, "a", i < 5 ? "scary sun" : i < 20 ? "sun" : "more sun", null);
            events.add(i < 20 ? post : post.with(Undrawn.WITH_TEXT));
        }
        var counter = new CountingTest.Counter(List.of(SAMPLED), scorer).add(events);

        Base base = Base.of(SAMPLED.versions().get(0), row(counter, SAMPLED, 0), FEAR);
        assertThat(scorer.read).hasSize(20);
        assertThat(base.inWords(FEAR))
                .isEqualTo("5 of 20 scored posts; a sample of 20 in 100 posts, 95% interval 9.9% to 46.8%");
        assertThat(base.plus(base).inWords(FEAR))
                .startsWith("10 of 40 scored posts; a sample of 40 in 200 posts, 95% interval 13.");
        assertThat(Base.of(SAMPLED.versions().get(0), row(counter, SAMPLED, 0), "posts")
                        .inWords("posts"))
                .isEmpty();
    }

    @Test
    void aBackfilledTopicHasAllItsPostsAndTheSignalsOfTheSampleAlone() throws Exception {
        Plan later = SAMPLED.withTopics(Map.of("rain", "rain NOT film", "wind", "wind"));
        List<String> wind = List.of(later.versions().get(2).id());
        var counter = new CountingTest.Counter(List.of(SAMPLED, later), new Fearful())
                .add(List.of(
                        post(SAMPLED, "drawn", 0, "a", "sun and wind", null),
                        post(SAMPLED, "of rain", 0, "b", "scary rain and wind", null)
                                .with(Undrawn.WITH_TEXT),
                        post(SAMPLED, "neither", 0, "c", "scary sun and wind", null)
                                .with(Undrawn.WITH_TEXT)));
        for (String id : List.of("drawn", "of rain", "neither")) {
            counter.add(List.of(new Backfill(id, 0, PostEvent.ARCHIVED, wind)));
        }

        SignalRow row = row(counter, later, 2);
        assertThat(row.amountOf("posts")).isEqualTo(new Amount(3, 3, 0, 0));
        assertThat(List.of(row.amountOf(FEAR).count(), row.totalOf(FEAR).count(), row.leftOut()))
                .containsExactly(0L, 1L, 2L);
        assertThat(row(counter, later, 1).amountOf(FEAR).count()).isOne();
        assertThat(counter.evidence)
                .filteredOn(Evidence.Kept.class::isInstance)
                .map(kept -> ((Evidence.Kept) kept).scoredFor())
                .containsExactly(null, List.of(later.versions().get(1).id()), List.of());
    }

    /** The job notes a day's author, and what it holds in memory, whenever it is asked. */
    @Test
    void anAuthorsWindowIsAskedForOnceForAPostOfATopicOutsideTheSample() throws Exception {
        var plans = new Plans(List.of(SAMPLED));
        Post post = post(SAMPLED, "p", 0, "a", "rain", null).with(Undrawn.WITH_TEXT);
        Change change = new Ledger(plans, new Fearful())
                .apply(List.of(post), Map.of())
                .changes()
                .get(0);
        var asked = new ArrayList<String>();

        new PartialSums(plans, Schedule.DEFAULT).add(change, (author, week) -> {
            asked.add(author);
            return new AuthorPosts();
        });

        assertThat(asked).containsExactly("a");
    }

    /** Copies of one version differ in their text, and edits move posts into topics and out of them. */
    private static List<PostEvent> eventsOf(int seed, Plan plan) {
        var random = new Random(seed);
        Plans.Ready ready = new Plans(List.of(plan)).get(plan.id());
        List<String> texts =
                List.of("rain", "scary rain", "a film of rain", "sun", "scary sun", "a long day of sun", "scary", "");
        var events = new ArrayList<PostEvent>();
        for (int i = 0; i < 300; i++) {
            String id = "p" + random.nextInt(100);
            Post post = i % 5 == 0
                    ? post(plan, "r" + i, 0, "r", "", id)
                    : post(
                            plan,
                            id,
                            random.nextInt(2),
                            "a" + random.nextInt(30),
                            texts.get(random.nextInt(texts.size())),
                            null);
            if (plan.sample() != null && !SAMPLE.draws(post.id())) {
                boolean needed = post.text().isEmpty() || ready.topicsOf(post).size() > 1;
                post = needed ? post.with(Undrawn.WITH_TEXT) : new CopyRule().withoutText(post);
            }
            events.add(
                    i % 31 == 0
                            ? new Deletion(id, PostEvent.ARCHIVED, Deletion.Scope.POST)
                            : Records.read(Records.pack(post), PostEvent.class));
        }
        return events;
    }

    private static CountingTest.Counter count(Plan plan, List<PostEvent> events, int order) throws Exception {
        var shuffled = new ArrayList<>(events);
        Collections.shuffle(shuffled, new Random(order));
        var counter = new CountingTest.Counter(List.of(plan), new Fearful());
        for (int from = 0; from < shuffled.size(); from += 25) {
            counter.add(shuffled.subList(from, Math.min(shuffled.size(), from + 25)));
        }
        return counter;
    }

    private static SignalRow row(CountingTest.Counter counter, Plan plan, int topic) {
        return counter.row(new SeriesKey(plan.versions().get(topic).id(), Slice.ALL), Grain.DAY, MONDAY);
    }

    private static Post post(
            Plan plan, String id, long version, String author, String text, @Nullable String original) {
        return new Post(
                id,
                version,
                author,
                MONDAY,
                PostEvent.ARCHIVED,
                text,
                "en",
                original != null,
                plan.id(),
                Plan.SOLE_SOURCE,
                original,
                null,
                null,
                List.of());
    }
}
