package org.tidewatch.stream.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.tidewatch.stream.job.OperatorRig.ALL;
import static org.tidewatch.stream.job.OperatorRig.HOUR;
import static org.tidewatch.stream.job.OperatorRig.MONDAY;
import static org.tidewatch.stream.job.OperatorRig.PLAN;
import static org.tidewatch.stream.job.OperatorRig.RAIN;
import static org.tidewatch.stream.job.OperatorRig.UTC;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.flink.api.common.functions.util.ListCollector;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.Records;
import org.tidewatch.core.count.BucketDelta;
import org.tidewatch.core.count.Schedule;
import org.tidewatch.core.post.Tick;
import org.tidewatch.core.series.BucketCoverage;
import org.tidewatch.core.series.CoveredSeries;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.Progress;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SeriesSet;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.SignalUpdate;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.series.Tally;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;

class SumOperatorTest {
    private static final Bucket FIRST_HOUR = UTC.bucketOf(Grain.HOUR, MONDAY);
    private static final long SEALED = Schedule.DEFAULT.sealTime(FIRST_HOUR);

    private final Map<String, SeriesSet> sets = new HashMap<>();
    private JobSpec spec;
    private OperatorRig<BucketChange, RowsAndAccounts> sums;

    private void start(DataSet.Kind kind, Plan plan) throws Exception {
        spec = OperatorRig.spec(kind, plan);
        sums = new OperatorRig<>(() -> new SumOperator(spec), delta -> SumOperator.keyOf(delta.bucket()));
    }

    @AfterEach
    void stop() throws Exception {
        sums.close();
    }

    @Test
    void aLiveBucketIsPublishedAtEachChangeAndStageAndThenFreed() throws Exception {
        start(DataSet.Kind.LIVE, PLAN);
        cover(HOUR / 2);
        post(ALL);
        assertThat(hourAt(MONDAY)).containsOnly("all 1/1 0.5 OPEN r1", "rain 0/1 0.5 OPEN r1");
        assertThat(hourAt(MONDAY + 1)).isEmpty();

        sums.restart();
        cover(HOUR);
        post(ALL);
        post(RAIN);
        assertThat(hourAt(MONDAY + 2)).containsOnly("all 2/2 1.0 OPEN r2", "rain 1/2 1.0 OPEN r2");
        assertThat(hourAt(MONDAY + HOUR)).containsOnly("all 2/2 1.0 CLOSED r3", "rain 1/2 1.0 CLOSED r3");
        assertThat(hourAt(SEALED)).containsOnly("all 2/2 1.0 SEALED r4", "rain 1/2 1.0 SEALED r4");

        post(ALL);
        assertThat(hourAt(Progress.END)).as("a sealed bucket never reopens").isEmpty();
        assertThat(sums.keysWithState()).isZero();
    }

    @Test
    void aReplayPublishesABucketOnceWhenItSeals() throws Exception {
        start(DataSet.Kind.REPLAY, PLAN);
        post(ALL);
        cover(HOUR);
        assertThat(hourAt(0)).isEmpty();
        assertThat(hourAt(SEALED - 1)).isEmpty();
        sums.restart();
        assertThat(hourAt(SEALED)).containsOnly("all 1/1 1.0 SEALED r3", "rain 0/1 1.0 SEALED r3");
    }

    @Test
    void timeThatWasNotCoveredHasNoZeros() throws Exception {
        start(DataSet.Kind.LIVE, PLAN);
        post(ALL);
        assertThat(hourAt(MONDAY)).containsOnly("all 1/1 0.0 OPEN r1");
    }

    @Test
    void seriesWithoutPostsHaveNoStateAndNoRecords() throws Exception {
        Map<String, String> topics =
                IntStream.range(0, 200).boxed().collect(Collectors.toMap(i -> "t" + i, i -> "word" + i));
        start(DataSet.Kind.LIVE, new Plan(topics, "UTC", PLAN.model(), PLAN.sources(), List.of("de", "en", "es")));
        cover(14 * 24 * HOUR);
        int buckets = 14 * 24 + 14 + 2;

        List<SignalUpdate> records = updatesAt(MONDAY);
        assertThat(records).filteredOn(BucketCoverage.class::isInstance).hasSize(buckets);
        assertThat(records)
                .filteredOn(record -> !(record instanceof BucketCoverage))
                .singleElement()
                .matches(set -> ((SeriesSet) set).series().count() == 201 * 4);
        assertThat(sums.keysWithState()).isEqualTo(buckets);
    }

    @Test
    void ofManyDividedSeriesOnlyThoseThatChangeLeaveUntilAllAreRenewed() throws Exception {
        start(DataSet.Kind.LIVE, PLAN.dividing(Plan.SOLE_SOURCE, Dimension.SPLIT));
        for (int place = 0; place < 1000; place++) {
            post(ALL, Slice.ALL.with(Dimension.SPLIT, "p" + place));
            post(RAIN, Slice.ALL.with(Dimension.SPLIT, "p" + place));
        }
        assertThat(rowsAt(MONDAY)).hasSize(2000);

        Slice changed = Slice.ALL.with(Dimension.SPLIT, "p7");
        post(RAIN, changed);
        post(ALL, Slice.ALL.with(Dimension.SPLIT, "p8"));
        cover(HOUR / 2);
        assertThat(rowsAt(MONDAY + 1))
                .extracting(row ->
                        row.amountOf("posts").count() + "/" + row.population().count())
                .as("the topic's row, and those of all posts in both places")
                .containsExactlyInAnyOrder("2/1", "1/1", "2/2");

        List<SignalRow> renewed = rowsAt(MONDAY + 60_000);
        assertThat(renewed).hasSize(2000).allMatch(row -> row.coverage() == 0.5);
        assertThat(renewed).filteredOn(row -> row.population().count() == 2).hasSize(2);
        assertThat(rowsAt(MONDAY + 120_000)).isEmpty();
        assertThat(rowsAt(MONDAY + HOUR)).hasSize(2000).allMatch(row -> row.stage() == Stage.CLOSED);
        assertThat(rowsAt(MONDAY + 1000 * HOUR)).hasSize(2000).allMatch(row -> row.stage() == Stage.SEALED);
        assertThat(sums.keysWithState()).isZero();
    }

    private List<SignalRow> rowsAt(long clock) throws Exception {
        return updatesAt(clock).stream()
                .filter(SignalRow.class::isInstance)
                .map(SignalRow.class::cast)
                .toList();
    }

    private void post(String topic) throws Exception {
        post(topic, Slice.ALL);
    }

    private void post(String topic, Slice slice) throws Exception {
        Tally tally = Tally.zero();
        tally.counts()[Measures.indexOf(Measures.POSTS)] = 1;
        sums.add(BucketChange.of(
                List.of(new BucketDelta(FIRST_HOUR, new SeriesKey(topic, slice), tally, Map.of(), Map.of()))));
    }

    private void cover(long millis) throws Exception {
        var spans = List.of(new Span(MONDAY, MONDAY + millis));
        var coverage = new Tick.Coverage(spec.plan().id(), Plan.SOLE_SOURCE, spans, List.of(), List.of());
        var deltas = new ArrayList<BucketChange>();
        var tick = new EncodedInput("", Records.write(new Tick(MONDAY, List.of(coverage))));
        new TickCoverage(spec).flatMap(tick, new ListCollector<>(deltas));
        for (BucketChange delta : deltas) {
            sums.add(delta);
        }
    }

    private List<SignalUpdate> updatesAt(long clock) throws Exception {
        return sums.checkpointAt(clock).stream()
                .flatMap(report -> report.rows().stream())
                .map(record -> Records.read(record, SignalUpdate.class))
                .toList();
    }

    /** The first hour as a reader sees it in what the next checkpoint publishes. */
    private List<String> hourAt(long clock) throws Exception {
        var rows = new ArrayList<SignalRow>();
        var covered = new ArrayList<CoveredSeries>();
        for (SignalUpdate update : updatesAt(clock)) {
            if (update instanceof SeriesSet set) {
                sets.put(set.id(), set);
            } else if (update instanceof SignalRow row && row.bucket().equals(FIRST_HOUR)) {
                rows.add(row);
            } else if (update instanceof BucketCoverage coverage
                    && coverage.bucket().equals(FIRST_HOUR)) {
                covered.addAll(coverage.resolve(sets::get));
            }
        }
        return CoveredSeries.fillBucket(rows, covered).stream()
                .map(SumOperatorTest::describe)
                .toList();
    }

    private static String describe(SignalRow row) {
        return "%s %s/%s %s %s r%s"
                .formatted(
                        row.series().version().equals(ALL) ? "all" : "rain",
                        row.amountOf(Measures.POSTS).count(),
                        row.population().count(),
                        row.coverage(),
                        row.stage(),
                        row.revision());
    }
}
