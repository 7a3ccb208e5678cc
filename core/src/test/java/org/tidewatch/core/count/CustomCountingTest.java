package org.tidewatch.core.count;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.count.CountingTest.Counter;
import org.tidewatch.core.post.Deletion;
import org.tidewatch.core.post.Evidence;
import org.tidewatch.core.post.Exposure;
import org.tidewatch.core.post.Post;
import org.tidewatch.core.post.PostEvent;
import org.tidewatch.core.post.Tick;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.Reach;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;

class CustomCountingTest {
    private static final long HOUR = 3_600_000;
    private static final long MONDAY = 1_609_718_400_000L;
    private static final CustomTask STANCE = task("stance", "v1");
    private static final CustomTask RETRAINED = task("stance", "v2");
    private static final CustomTask EARLIER_BY_NAME = task("mood", "v3");
    private static final Plan NONE =
            new Plan(Map.of("rain", "rain"), "UTC", "none", Map.of("a", Reach.WHOLE, "x", Reach.TOPICS), List.of());
    private static final Plan ONE = NONE.scoredBy("none", List.of(STANCE));
    private static final Plan TWO = NONE.scoredBy("none", List.of(STANCE, EARLIER_BY_NAME));
    private static final Plan CHANGED = NONE.scoredBy("none", List.of(RETRAINED));
    private static final SeriesKey ALL = new SeriesKey(NONE.versions().get(0).id(), Slice.ALL);
    private static final SeriesKey RAIN = new SeriesKey(NONE.versions().get(1).id(), Slice.ALL);

    /** Gives a post the labels that it spells out, and cannot read one that says "unread".  */
    private record Spelt(List<CustomTask> customTasks) implements Scorer {
        @Override
        public List<Scores> score(List<Passage> passages) {
            return passages.stream().map(passage -> scoresOf(passage.text())).toList();
        }

        private Scores scoresOf(String text) {

            var scores = new HashMap<String, Float>();
            var signals = new ArrayList<String>();
            for (CustomTask task : text.isEmpty() || text.contains("unread") ? List.<CustomTask>of() : customTasks) {
                task.labels().forEach(label -> scores.put(task.signal(label), text.contains(label) ? 1f : 0f));
                task.labels().stream().filter(text::contains).map(task::signal).forEach(signals::add);
            }
            return new Scores(scores, signals);
        }

        @Override
        public String fingerprint() {
            return "none";
        }

        @Override
        public void close() {}
    }

    @Test
    void editsDeletionsRepostsAndAuthorsCountAsForBuiltInSignalsInAnyOrder() throws Exception {
        var events = new ArrayList<PostEvent>(List.of(
                post(ONE, "1", 0, "ada", "pro rain"),
                post(ONE, "1", 0, "ada", "pro rain"),
                post(ONE, "2", 0, "ada", "pro"),
                post(ONE, "3", 0, "bo", "pro rain"),
                post(ONE, "3", 1, "bo", "anti rain"),
                post(ONE, "4", 0, "cy", "pro"),
                new Deletion("4", PostEvent.ARCHIVED, Deletion.Scope.POST),
                post(ONE, "5", 0, null, "pro"),
                post(ONE, "6", 0, "di", "unread rain"),
                new Post(
                        "7",
                        0,
                        "ed",
                        MONDAY,
                        PostEvent.ARCHIVED,
                        "",
                        null,
                        true,
                        ONE.id(),
                        "a",
                        "3",
                        null,
                        null,
                        null)));
        for (int seed = 0; seed < 30; seed++) {
            Collections.shuffle(events, new Random(seed));
            Counter counter = counter(ONE);
            for (PostEvent event : events) {
                counter.add(List.of(event));
            }
            SignalRow all = counter.row(ALL, Grain.DAY, MONDAY);
            assertThat(all.amountOf("posts").count()).isEqualTo(5);
            assertThat(all.amountOf("stance.pro")).isEqualTo(new Amount(3, 1, 1, 0));
            assertThat(all.amountOf("stance.anti")).isEqualTo(new Amount(1, 1, 0, 1));
            assertThat(all.totalOf("stance.pro")).isEqualTo(new Amount(4, 2, 1, 1));
            assertThat(counter.row(RAIN, Grain.WEEK, MONDAY).totalOf("stance.pro"))
                    .isEqualTo(new Amount(2, 2, 0, 1));
        }
    }

    @Test
    void aSignalComesAndChangesWhileItsSeriesGoesOn() throws Exception {
        Counter counter = counter(NONE).add(List.of(post(NONE, "1", 0, "ada", "pro")));
        cover(counter, NONE, 0, 6);
        restart(counter, ONE)
                .add(List.of(
                        post(NONE, "backlog", 0, "bo", "pro"),
                        post(ONE, "2", 0, "ada", "pro"),
                        post(ONE, "3", 0, "cy", "pro")));
        cover(counter, ONE, 6, 12);
        restart(counter, TWO).add(List.of(post(TWO, "4", 0, "ada", "pro")));
        cover(counter, TWO, 12, 18);
        restart(counter, CHANGED)
                .add(List.of(
                        post(TWO, "stale", 0, "di", "pro"),
                        post(CHANGED, "5", 0, "ada", "anti"),
                        new Deletion("3", PostEvent.ARCHIVED, Deletion.Scope.POST)));
        cover(counter, CHANGED, 18, 24);

        SignalRow day = counter.row(ALL, Grain.DAY, MONDAY);
        assertThat(day.coverage()).isEqualTo(1);
        assertThat(day.amountOf("posts")).isEqualTo(new Amount(6, 3, 0, 0));
        // The first and the last have each missed one of the six posts.
        assertThat(day.custom())
                .map(part -> "%s %s/48 %s %s"
                        .formatted(
                                part.task().version(),
                                Math.round(48 * part.coverage()),
                                Arrays.toString(part.tally().counts()),
                                Arrays.toString(part.tally().authors())))
                .containsExactly(
                        "v1 20/48 [2, 2, 0] [1, 1, 0]", "v2 12/48 [1, 0, 1] [1, 0, 1]", "v3 10/48 [1, 1, 0] [1, 1, 0]");
        assertThat(counter.row(ALL, Grain.HOUR, MONDAY + HOUR).custom()).isEmpty();
        assertThat(counter.evidence)
                .filteredOn(evidence ->
                        evidence instanceof Evidence.Kept kept && kept.id().equals("backlog"))
                .map(evidence -> ((Evidence.Kept) evidence).scores())
                .containsExactly(Scores.UNSCORED);
    }

    @Test
    void aBacklogForAReplacedSignalIsAGapAndNoZero() throws Exception {
        Counter counter = counter(CHANGED).add(List.of(post(ONE, "1", 0, "ada", "pro")));
        cover(counter, ONE, 0, 24);

        SignalRow day = counter.row(ALL, Grain.DAY, MONDAY);
        assertThat(day.coverage()).isEqualTo(1);
        assertThat(day.custom()).singleElement().matches(part -> part.blank() && part.coverage() == 0);
    }

    @Test
    void aSlowSignalsScoresCountTheSameWheneverTheyCome() throws Exception {
        List<PostEvent> events = List.of(
                post(TWO, "1", 0, "ada", "pro rain"),
                post(TWO, "2", 0, "ada", "pro"),
                post(TWO, "3", 0, "bo", "pro"),
                post(TWO, "3", 1, "bo", "anti"),
                post(TWO, "4", 0, "cy", "pro"),
                new Deletion("4", MONDAY, Deletion.Scope.POST),
                post(TWO, "5", 0, "di", "unread"));
        Counter atOnce = counter(TWO).add(events);
        cover(atOnce, TWO, 0, 24);

        for (int seed = 0; seed < 30; seed++) {
            var random = new Random(seed);
            Counter later = counter(TWO);
            Ledger ledger = withStanceSlow(later);
            for (PostEvent event : events) {
                later.add(List.of(event));
                Collections.shuffle(later.pending, random);
                score(later, ledger, random.nextInt(later.pending.size() + 1));
            }
            score(later, ledger, later.pending.size());
            cover(later, TWO, 0, 24);

            assertThat(later.row(ALL, Grain.DAY, MONDAY))
                    .usingRecursiveComparison()
                    .isEqualTo(atOnce.row(ALL, Grain.DAY, MONDAY));
            assertThat(later.accounts).isEqualTo(atOnce.accounts);
        }
    }

    @Test
    void aSlowSignalThatMissesPostsLosesCoverageAndTheRestDoesNot() throws Exception {
        Counter counter = counter(TWO);
        Ledger ledger = withStanceSlow(counter);
        counter.add(List.of(post(TWO, "scored", 0, "ada", "pro"), post(TWO, "missed", 0, "bo", "pro")));
        score(counter, ledger, 1);
        counter.take(ledger.amend(List.of(new LateScore(counter.pending.get(0), null)), counter.entries));
        cover(counter, TWO, 0, 24);

        assertThat(counter.row(ALL, Grain.DAY, MONDAY).custom())
                .map(part ->
                        part.coverage() + " " + Arrays.toString(part.tally().counts()) + " " + part.missed())
                .containsExactly("0.5 [1, 1, 0] 1", "1.0 [2, 2, 0] 0");
        assertThat(counter.evidence)
                .last()
                .isEqualTo(new Evidence.Scored("scored", false, List.of("stance.pro"), Map.of("v1", List.of(1f, 0f))));
    }

    private static Ledger withStanceSlow(Counter counter) {
        var ledger =
                new Ledger(counter.plans, new Spelt(List.of(EARLIER_BY_NAME)), List.of(STANCE), model -> Scorer.OFF, 1);
        counter.ledger = ledger::apply;
        return ledger;
    }

    private static void score(Counter counter, Ledger ledger, int posts) throws Exception {
        List<PendingScore> due = counter.pending.subList(0, posts);
        List<LateScore> scores = due.stream()
                .map(one -> new LateScore(
                        one, new Spelt(List.of(STANCE)).scoresOf(one.passage().text())))
                .toList();
        due.clear();
        counter.take(ledger.amend(scores, counter.entries));
    }

    @Test
    void onXNoAuthorIsTiedToACustomSignal() throws Exception {
        Counter counter = counter(ONE)
                .add(List.of(new Post(
                        "1",
                        0,
                        "ada",
                        MONDAY,
                        MONDAY,
                        "pro rain",
                        "en",
                        false,
                        ONE.id(),
                        "x",
                        null,
                        null,
                        null,
                        null)));

        var onX = new SeriesKey(RAIN.version(), new Slice("x", Slice.ANY, Slice.ANY));
        assertThat(counter.row(onX, Grain.DAY, MONDAY).amountOf("stance.pro")).isEqualTo(new Amount(1, 0, 1, 0));
        var series = new KnownSeries(onX);
        var day = counter.row(onX, Grain.DAY, MONDAY).bucket();
        assertThat(counter.windows.values()).isNotEmpty().allSatisfy(window -> {
            assertThat(window.countsOf(series.idIn(day), 0)).isNotEmpty();
            assertThat(ONE.customVersions())
                    .isNotEmpty()
                    .allMatch(task -> window.countsOf(series.idIn(day, task), 0).length == 0);
        });
    }

    @Test
    void aPlanRefusesMoreSignalsThanTheLimit() {
        List<CustomTask> many = IntStream.rangeClosed(0, CustomTask.MOST)
                .mapToObj(i -> task("s" + i, "v" + i))
                .toList();

        assertThat(NONE.scoredBy("none", many.subList(1, many.size())).custom()).hasSize(CustomTask.MOST);
        assertThatThrownBy(() -> NONE.scoredBy("none", many)).hasMessageContaining("At most 16 signal files");
    }

    private static CustomTask task(String name, String version) {
        return new CustomTask(name, version, "", false, false, List.of("pro", "anti"), List.of());
    }

    private static Counter counter(Plan plan) {
        return new Counter(List.of(NONE, ONE, TWO, CHANGED), new Spelt(plan.custom()));
    }

    private static Counter restart(Counter counter, Plan plan) {
        counter.ledger = new Ledger(counter.plans, new Spelt(plan.custom()))::apply;
        return counter;
    }

    private static void cover(Counter counter, Plan plan, int fromHour, int toHour) {
        var spans = List.of(new Span(MONDAY + fromHour * HOUR, MONDAY + toHour * HOUR));
        counter.cover(new Tick.Coverage(plan.id(), "a", spans, List.of(), List.of()));
    }

    private static Post post(Plan plan, String id, long version, String author, String text) {
        return new Post(id, version, author, MONDAY, MONDAY, text, "en", false, plan.id(), "a", null, null, null, null);
    }

    @Test
    void aSlowSignalGetsATextAsConcealedUntilItsAuthorsWishIsKnown() throws Exception {
        Counter counter = counter(TWO);
        Ledger ledger = withStanceSlow(counter);
        Post scored = post(TWO, "scored", 0, "ada", "pro");
        Post cleared = post(TWO, "cleared", 0, "bo", "pro");
        Post denied = post(TWO, "denied", 0, "cy", "pro");
        counter.add(
                List.of(scored.with(Exposure.AWAITED), cleared.with(Exposure.AWAITED), denied.with(Exposure.AWAITED)));
        assertThat(counter.pending).hasSize(3).allMatch(one -> one.passage().concealed());
        score(counter, ledger, 1);
        counter.pending.clear();

        counter.add(
                List.of(scored.with(Exposure.CLEARED), cleared.with(Exposure.CLEARED), denied.with(Exposure.DENIED)));

        assertThat(counter.pending)
                .map(one -> one.post() + " " + one.passage().concealed())
                .containsExactly("cleared false");
    }
}
