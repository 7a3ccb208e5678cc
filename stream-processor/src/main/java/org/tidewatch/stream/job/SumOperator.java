package org.tidewatch.stream.job;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Records;
import org.tidewatch.core.count.BucketDelta;
import org.tidewatch.core.count.BucketPublisher;
import org.tidewatch.core.count.BucketSums;
import org.tidewatch.core.count.BucketSums.Sum;
import org.tidewatch.core.count.OpenBucket;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SignalUpdate;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.time.Bucket;

/**
 * Holds each bucket's coverage, and the absolute sums of its series that have had posts. It publishes them when they or
 * their stage change, and frees them once sealed.
 *
 * <p>Divided series may be very many. Those that change are published at once. The others' coverage and totals are renewed
 * at each new stage, and otherwise the less often the more of them there are.
 */
final class SumOperator extends TimedOperator<BucketChange, RowsAndAccounts> {
    private static final long serialVersionUID = 1L;
    private static final int BATCH = 10_000;
    /** A sum with no scores takes a third of the memory. */
    private static final int UNSCORED_BATCH = 40_000;

    private static final int RECORDS_AT_ONCE = 500;

    /** So many divided series are renewed at every revision. */
    private static final int FEW = 500;

    private static final long PAUSE_MILLIS_PER_SERIES = 2;

    /** Readers take an open bucket for partial once its coverage is two minutes behind. */
    private static final long LONGEST_PAUSE = Duration.ofMinutes(1).toMillis();

    private final JobSpec spec;
    private transient ValueState<OpenBucket> openBucket;
    private transient MapState<SeriesKey, Sum> sums;
    private transient MapState<SeriesKey, Sum> dividedSums;
    private transient ValueState<Long> nextRenewal;
    private transient ValueState<BucketSums> savedByFirstRelease;
    private transient KnownScopes scopes;
    private transient Map<Bucket, OpenBucket> touchedBuckets;
    private transient Map<Bucket, Map<SeriesKey, Sum>> touchedSums;
    private transient int touchedCount;
    private transient BucketPublisher publisher;
    private transient long clock;

    SumOperator(JobSpec spec) {
        this.spec = spec;
    }

    /** A string, because an enum's hash code differs between processes. */
    static String keyOf(Bucket bucket) {
        return bucket.grain().name() + bucket.start() + "-" + bucket.end();
    }

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        scopes = new KnownScopes(context.getOperatorStateStore());
    }

    @Override
    public void open() throws Exception {
        super.open();
        openBucket = getPartitionedState(new ValueStateDescriptor<>("bucket", OpenBucket.class));
        sums = getPartitionedState(new MapStateDescriptor<>("series", PackedType.SERIES, PackedType.SUM));
        dividedSums =
                getPartitionedState(new MapStateDescriptor<>("divided-series", PackedType.SERIES, PackedType.SUM));
        nextRenewal = getPartitionedState(new ValueStateDescriptor<>("next-renewal", Types.LONG));
        savedByFirstRelease = getPartitionedState(new ValueStateDescriptor<>("sums", BucketSums.class));
        touchedBuckets = new HashMap<>();
        touchedSums = new HashMap<>();
        publisher = new BucketPublisher(spec.plans(), scopes.byId());
        clock = Long.MIN_VALUE;
    }

    @Override
    protected boolean gather(BucketChange change) throws Exception {
        Bucket bucket = change.bucket();
        if (spec.schedule().stageOf(bucket, clock) == Stage.SEALED) {
            // Only a backlog from before the user shortened the schedule gets here. A sealed bucket never reopens.
            return false;
        }
        OpenBucket open = touchedBuckets.get(bucket);
        if (open == null) {
            open = stored();
            if (open == null) {
                open = OpenBucket.empty(bucket);
                wakeAt(bucket.end());
            }
        }
        touchedBuckets.put(bucket, change.time() == null ? open : scopes.cover(open, change.time()));
        Map<SeriesKey, Sum> touched = touchedSums.computeIfAbsent(bucket, unused -> new HashMap<>());
        for (BucketDelta posts : change.posts()) {
            add(posts, touched);
        }
        return touchedBuckets.size() + touchedCount >= (spec.scoring() == null ? UNSCORED_BATCH : BATCH);
    }

    @Override
    protected void flush(long clock) throws Exception {
        this.clock = clock;
        for (OpenBucket open : touchedBuckets.values()) {
            setCurrentKey(keyOf(open.bucket()));
            Map<SeriesKey, Sum> changed = Objects.requireNonNull(touchedSums.get(open.bucket()));
            for (var sum : changed.entrySet()) {
                stateOf(sum.getKey()).put(sum.getKey(), sum.getValue());
            }
            changed.keySet().removeIf(series -> !isKeptApart(series));
            revise(open, changed);
        }
        touchedBuckets.clear();
        touchedSums.clear();
        touchedCount = 0;
    }

    @Override
    protected void wake(long time) throws Exception {
        OpenBucket open = stored();
        if (open == null) {
            return;
        }
        Stage reached = spec.schedule().stageOf(open.bucket(), clock);
        if (reached.compareTo(open.stage()) > 0 || Objects.equals(nextRenewal.value(), time)) {
            revise(open, Map.of());
        }
        if (reached != Stage.SEALED) {
            wakeAt(spec.schedule().sealTime(open.bucket()));
        }
    }

    /** The current key's bucket. One that release 0.1.0 saved is taken apart the first time. */
    private @Nullable OpenBucket stored() throws Exception {
        OpenBucket open = openBucket.value();
        BucketSums whole = open == null ? savedByFirstRelease.value() : null;
        if (whole != null) {
            open = whole.opened();
            openBucket.update(open);
            for (var sum : whole.sums().entrySet()) {
                stateOf(sum.getKey()).put(sum.getKey(), sum.getValue());
            }
            savedByFirstRelease.clear();
        }
        return open;
    }

    private void add(BucketDelta posts, Map<SeriesKey, Sum> touched) throws Exception {
        Sum sum = touched.get(posts.series());
        if (sum == null) {
            sum = Objects.requireNonNullElseGet(stateOf(posts.series()).get(posts.series()), Sum::zero);
            touchedCount++;
        }
        touched.put(posts.series(), sum.plus(posts));
    }

    private MapState<SeriesKey, Sum> stateOf(SeriesKey series) {
        return isKeptApart(series) ? dividedSums : sums;
    }

    /** Whether a cohort's row is withheld depends on all the others, so cohorts are published together. */
    private static boolean isKeptApart(SeriesKey series) {
        return series.slice().divided() && !Slice.isCohort(series.slice().split());
    }

    private void revise(OpenBucket open, Map<SeriesKey, Sum> changedDivided) throws Exception {
        OpenBucket revised = open.revised(spec.schedule().stageOf(open.bucket(), clock));
        if (revised.stage() == Stage.SEALED) {
            publish(revised, dividedSums::entries);
            openBucket.clear();
            // A replay's state is dropped whole when it ends.
            if (!spec.bounded()) {
                sums.clear();
                dividedSums.clear();
                nextRenewal.clear();
            }
            return;
        }
        openBucket.update(revised);
        if (spec.bounded()) {
            return;
        }
        Long renewal = nextRenewal.value();
        if (renewal != null && clock < renewal && revised.stage() == open.stage()) {
            publish(revised, withPopulations(changedDivided)::entrySet);
            wakeAt(renewal);
        } else {
            long divided = publish(revised, dividedSums::entries);
            if (divided > FEW) {
                nextRenewal.update(clock + Math.min(LONGEST_PAUSE, divided * PAUSE_MILLIS_PER_SERIES));
            } else if (renewal != null) {
                nextRenewal.clear();
            }
        }
    }

    private Map<SeriesKey, Sum> withPopulations(Map<SeriesKey, Sum> divided) throws Exception {
        var all = new HashMap<>(divided);
        for (SeriesKey series : divided.keySet()) {
            SeriesKey population = publisher.populationOf(series);
            Sum sum = all.containsKey(population) ? null : dividedSums.get(population);
            if (sum != null) {
                all.put(population, sum);
            }
        }
        return all;
    }

    /** Publishes the undivided series and the given ones, and returns how many those are. */
    private long publish(OpenBucket open, Callable<Iterable<Map.Entry<SeriesKey, Sum>>> divided) throws Exception {
        var together = new HashMap<SeriesKey, Sum>();
        sums.entries().forEach(entry -> together.put(entry.getKey(), entry.getValue()));
        long count = 0;
        for (var entry : divided.call()) {
            count++;
            if (publisher.isPopulation(entry.getKey())) {
                together.put(entry.getKey(), entry.getValue());
            }
        }
        if (count > 0) {
            var some = new HashMap<SeriesKey, Sum>();
            for (var entry : divided.call()) {
                if (!together.containsKey(entry.getKey())) {
                    some.put(entry.getKey(), entry.getValue());
                }
                if (some.size() == BATCH) {
                    send(publisher.rowsOf(open, some, together));
                    some.clear();
                }
            }
            send(publisher.rowsOf(open, some, together));
        }
        send(publisher.publish(open, together));
        return count;
    }

    private void send(List<? extends SignalUpdate> records) {
        for (int from = 0; from < records.size(); from += RECORDS_AT_ONCE) {
            List<? extends SignalUpdate> some = records.subList(from, Math.min(records.size(), from + RECORDS_AT_ONCE));
            emit(new RowsAndAccounts(
                    some.stream()
                            .<byte[]>map(spec.bounded() ? Records::pack : Records::write)
                            .toList(),
                    Map.of()));
        }
    }
}
