package org.tidewatch.stream.job;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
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
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.time.Bucket;

/**
 * Holds each bucket's coverage, and the absolute sums of its series that have had posts. It publishes them when they or
 * their stage change, and frees them once sealed.
 */
final class SumOperator extends TimedOperator<BucketChange, RowsAndAccounts> {
    private static final long serialVersionUID = 1L;
    private static final int BATCH = 10_000;
    private static final int RECORDS_AT_ONCE = 500;

    private record Cell(Bucket bucket, SeriesKey series) {}

    private final JobSpec spec;
    private transient ValueState<OpenBucket> openBucket;
    private transient MapState<SeriesKey, Sum> sums;
    private transient ValueState<BucketSums> savedByFirstRelease;
    private transient KnownScopes scopes;
    private transient Map<Bucket, OpenBucket> touchedBuckets;
    private transient Map<Cell, Sum> touchedSums;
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
        sums = getPartitionedState(new MapStateDescriptor<>("series", SeriesKey.class, Sum.class));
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
        if (change.posts() != null) {
            add(change.posts());
        }
        return touchedBuckets.size() + touchedSums.size() >= BATCH;
    }

    @Override
    protected void flush(long clock) throws Exception {
        this.clock = clock;
        for (var touched : touchedSums.entrySet()) {
            setCurrentKey(keyOf(touched.getKey().bucket()));
            sums.put(touched.getKey().series(), touched.getValue());
        }
        touchedSums.clear();
        for (OpenBucket open : touchedBuckets.values()) {
            setCurrentKey(keyOf(open.bucket()));
            revise(open);
        }
        touchedBuckets.clear();
    }

    @Override
    protected void wake(long time) throws Exception {
        OpenBucket open = stored();
        if (open == null) {
            return;
        }
        Stage reached = spec.schedule().stageOf(open.bucket(), clock);
        if (reached.compareTo(open.stage()) > 0) {
            revise(open);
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
            sums.putAll(whole.sums());
            savedByFirstRelease.clear();
        }
        return open;
    }

    private void add(BucketDelta posts) throws Exception {
        var cell = new Cell(posts.bucket(), posts.series());
        Sum sum = touchedSums.get(cell);
        if (sum == null) {
            sum = Objects.requireNonNullElseGet(sums.get(posts.series()), Sum::zero);
            touchedSums.put(cell, sum);
        }
        sum.add(posts);
    }

    private void revise(OpenBucket open) throws Exception {
        OpenBucket revised = open.revised(spec.schedule().stageOf(open.bucket(), clock));
        boolean sealed = revised.stage() == Stage.SEALED;
        if (sealed || !spec.bounded()) {
            publish(revised);
        }
        if (sealed) {
            openBucket.clear();
            sums.clear();
        } else {
            openBucket.update(revised);
        }
    }

    private void publish(OpenBucket open) throws Exception {
        var all = new HashMap<SeriesKey, Sum>();
        sums.entries().forEach(entry -> all.put(entry.getKey(), entry.getValue()));
        List<SignalUpdate> records = publisher.publish(open, all);
        for (int from = 0; from < records.size(); from += RECORDS_AT_ONCE) {
            List<SignalUpdate> some = records.subList(from, Math.min(records.size(), from + RECORDS_AT_ONCE));
            emit(new RowsAndAccounts(some.stream().map(Records::write).toList(), Map.of()));
        }
    }
}
