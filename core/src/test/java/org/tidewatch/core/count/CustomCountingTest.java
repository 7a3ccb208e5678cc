package org.tidewatch.core.count;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.count.CountingTest.Counter;
import org.tidewatch.core.post.Deletion;
import org.tidewatch.core.post.Evidence;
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

    /** Gives a post the labels that it spells out, and cannot read one that says "unread". An "outage" fails stance. */
    private record Spelt(List<CustomTask> customTasks) implements Scorer {
        @Override
        public List<Scores> score(List<Passage> passages) {
            return passages.stream().map(passage -> scoresOf(passage.text())).toList();
        }

        private Scores scoresOf(String text) {
            if (text.contains("outage") && customTasks.contains(STANCE)) {
                throw new TidewatchException("The server is away.");
            }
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
    void whileItsModelFailsASignalLosesCoverageAndTheRestGoesOn() throws Exception {
        var now = new AtomicReference<>(Instant.EPOCH);
        var warnings = new ArrayList<String>();
        Counter counter = counter(TWO);
        counter.ledger = new StandbyLedger(
                new Ledger(counter.plans, new Spelt(TWO.custom())),
                new Ledger(counter.plans, new Spelt(List.of(EARLIER_BY_NAME))),
                now::get,
                warnings::add)::apply;
        counter.add(List.of(post(TWO, "before", 0, "ada", "pro")));
        counter.add(List.of(post(TWO, "during", 0, "bo", "pro outage")));
        counter.add(List.of(post(TWO, "resting", 0, "cy", "pro"), post(TWO, "deleted", 0, "di", "pro")));
        now.set(Instant.EPOCH.plus(StandbyLedger.REST));
        counter.add(List.of(
                post(TWO, "after", 0, "ed", "anti"), new Deletion("deleted", PostEvent.ARCHIVED, Deletion.Scope.POST)));
        cover(counter, TWO, 0, 24);

        SignalRow day = counter.row(ALL, Grain.DAY, MONDAY);
        assertThat(day.amountOf("posts").count()).isEqualTo(4);
        assertThat(day.custom())
                .map(part ->
                        part.coverage() + " " + Arrays.toString(part.tally().counts()) + " " + part.missed())
                .containsExactly("0.5 [2, 1, 1] 2", "1.0 [4, 3, 1] 0");
        assertThat(warnings).singleElement().asString().contains("The server is away.", "10 minutes");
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
        assertThat(counter.windows.values())
                .isNotEmpty()
                .allMatch(window -> window.custom().isEmpty());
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
}
