package org.tidewatch.core.count;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.count.CountingTest.Counter;
import org.tidewatch.core.post.Post;
import org.tidewatch.core.post.PostEvent;
import org.tidewatch.core.post.Tick;
import org.tidewatch.core.series.BucketCoverage;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.Reach;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SeriesSet;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.SignalUpdate;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;

class SparseCoverageTest {
    private static final long HOUR = 3_600_000;
    private static final long MONDAY = 1_609_718_400_000L;
    private static final Map<String, Reach> SOURCES =
            Map.of("a", Reach.WHOLE, "b", Reach.WHOLE, "chosen", Reach.FILTERED, "x", Reach.TOPICS);
    private static final List<Plan> PLANS = List.of(
            new Plan(Map.of("rain", "rain"), "UTC", "none", SOURCES, List.of("en")),
            new Plan(Map.of("rain", "rain", "sun", "sun"), "UTC", "none", SOURCES, List.of("en")),
            new Plan(Map.of("sun", "sun", "fog", "fog"), "UTC", "none", SOURCES, List.of("en", "de")),
            new Plan(Map.of("rain", "rain"), "UTC", "another model", SOURCES, List.of()));

    @Test
    void everySeriesHasTheCoverageThatItWouldHaveIfItKeptItsOwn() {
        for (int seed = 0; seed < 100; seed++) {
            var random = new Random(seed);
            var counter = new Counter(PLANS, Scorer.OFF);
            var hours = new HashMap<SeriesKey, Map<String, BitSet>>();
            for (int tick = 0; tick <= seed / 2; tick++) {
                Plans.Ready plan =
                        counter.plans.get(PLANS.get(random.nextInt(4)).id());
                String source = List.of("a", "b", "chosen", "x").get(random.nextInt(4));
                List<String> backfilled =
                        random.nextInt(4) > 0 ? List.of() : plan.topics().subList(1, 2);
                int from = 4 * random.nextInt(6);
                var span = new Span(MONDAY + from * HOUR, MONDAY + (from + 4) * HOUR);
                counter.cover(new Tick.Coverage(plan.plan().id(), source, List.of(span), backfilled, List.of()));
                for (Slice slice : plan.plan().slicesOf(source)) {
                    for (String topic : backfilled.isEmpty() ? plan.topics() : backfilled) {
                        if (plan.hasSeries(topic, slice.source())) {
                            hours.computeIfAbsent(new SeriesKey(topic, slice), unused -> new HashMap<>())
                                    .computeIfAbsent(source, unused -> new BitSet())
                                    .set(from, from + 4);
                        }
                    }
                }
            }

            var expected = new HashMap<SeriesKey, Double>();
            hours.forEach((series, bySource) -> {
                String source = series.slice().source();
                int least = (source.equals(Slice.ANY) ? List.of("a", "b") : List.of(source))
                        .stream()
                                .mapToInt(one ->
                                        bySource.getOrDefault(one, new BitSet()).cardinality())
                                .min()
                                .orElseThrow();
                expected.put(series, least / 24.0);
            });
            List<SignalRow> rows = counter.rows(Grain.DAY, MONDAY);
            assertThat(rows.stream().collect(Collectors.toMap(SignalRow::series, SignalRow::coverage)))
                    .isEqualTo(expected);
            for (SignalRow row : rows) {
                Slice slice = row.series().slice();
                String all =
                        counter.plans.having(row.series().version()).topics().get(0);
                Map<String, BitSet> whole = hours.getOrDefault(new SeriesKey(all, slice), Map.of());
                boolean sawAll = whole.entrySet().stream().allMatch(source -> {
                    var lacking = (BitSet) source.getValue().clone();
                    lacking.andNot(hours.get(row.series()).getOrDefault(source.getKey(), new BitSet()));
                    return lacking.isEmpty();
                });
                assertThat(row.population() != null)
                        .isEqualTo(sawAll && !List.of("chosen", "x").contains(slice.source()));
            }
            assertThat(counter.published(SignalRow.class, Grain.DAY, MONDAY)).isEmpty();
        }
    }

    @Test
    void aRemovedTopicHasNoShareOfThePostsThatCameAfterIt() throws Exception {
        var before = new Plan(Map.of("rain", "rain"), "UTC", "none");
        var after = new Plan(Map.of(), "UTC", "none");
        var counter = new Counter(List.of(before, after), Scorer.OFF);
        long removal = MONDAY + 20 * HOUR;
        Supplier<SignalRow> rain = () -> counter.rows(Grain.DAY, MONDAY).stream()
                .filter(row ->
                        row.series().version().equals(before.versions().get(1).id()))
                .findFirst()
                .orElseThrow();

        collect(counter, before, new Span(MONDAY, removal), 56, 118);
        assertThat(rain.get().population().count()).isEqualTo(118);

        collect(counter, after, new Span(removal, removal + 1000), 0, 400);
        assertThat(rain.get().amountOf("posts").count()).isEqualTo(56);
        assertThat(rain.get().population()).isNull();
    }

    private static void collect(Counter counter, Plan plan, Span span, int aboutRain, int posts) throws Exception {
        long time = span.from();
        counter.add(IntStream.range(0, posts)
                .<PostEvent>mapToObj(i -> new Post(
                        time + "-" + i,
                        0,
                        "a" + i,
                        time,
                        time,
                        i < aboutRain ? "rain" : "sun",
                        "en",
                        false,
                        plan.id(),
                        Plan.SOLE_SOURCE,
                        null,
                        null,
                        null,
                        null))
                .toList());
        counter.cover(new Tick.Coverage(plan.id(), Plan.SOLE_SOURCE, List.of(span), List.of(), List.of()));
    }

    @Test
    void aTopicsRowLeavesBeforeItsTotalAndTheCoverageLast() throws Exception {
        var plan = new Plan(Map.of("rain", "rain", "sun", "sun", "fog", "fog"), "UTC", "none");
        var counter = new Counter(List.of(plan), Scorer.OFF);
        counter.add(List.of(new Post(
                "p",
                0,
                "ada",
                MONDAY,
                MONDAY,
                "rain, sun",
                "en",
                false,
                plan.id(),
                Plan.SOLE_SOURCE,
                null,
                null,
                null,
                null)));
        counter.cover(new Tick.Coverage(
                plan.id(), Plan.SOLE_SOURCE, List.of(new Span(MONDAY, MONDAY + 1)), List.of(), List.of()));

        List<SignalUpdate> records = counter.published(SignalUpdate.class, Grain.HOUR, MONDAY);
        assertThat(records)
                .hasExactlyElementsOfTypes(
                        SignalRow.class, SignalRow.class, SignalRow.class, SeriesSet.class, BucketCoverage.class);
        assertThat(((SignalRow) records.get(2)).series().version())
                .isEqualTo(plan.versions().get(0).id());
    }
}
