package org.tidewatch.stream.job;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.tidewatch.core.Records;
import org.tidewatch.core.count.BucketDelta;
import org.tidewatch.core.count.BucketSums;
import org.tidewatch.core.count.Plans;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.time.Bucket;

/** Holds each bucket's absolute sums, publishes them when they or their stage change, and frees them once sealed. */
final class SumOperator extends TimedOperator<BucketDelta, Report> {
    private static final long serialVersionUID = 1L;
    private static final int BATCH = 4_000;

    private final JobSpec spec;
    private transient ValueState<BucketSums> state;
    private transient Map<Bucket, BucketSums> touched;
    private transient Plans plans;
    private transient long clock;

    SumOperator(JobSpec spec) {
        this.spec = spec;
    }

    /** A string, because an enum's hash code differs between processes. */
    static String keyOf(Bucket bucket) {
        return bucket.grain().name() + bucket.start() + "-" + bucket.end();
    }

    @Override
    public void open() throws Exception {
        super.open();
        state = getPartitionedState(new ValueStateDescriptor<>("sums", BucketSums.class));
        touched = new HashMap<>();
        plans = spec.plans();
        clock = Long.MIN_VALUE;
    }

    @Override
    protected boolean gather(BucketDelta delta) throws Exception {
        Bucket bucket = delta.bucket();
        if (spec.schedule().stageOf(bucket, clock) == Stage.SEALED) {
            // Only a backlog from before the user shortened the schedule gets here. A sealed bucket never reopens.
            return false;
        }
        BucketSums sums = touched.get(bucket);
        if (sums == null) {
            sums = state.value();
            if (sums == null) {
                sums = BucketSums.empty(bucket);
                wakeAt(bucket.end());
            }
            touched.put(bucket, sums);
        }
        sums.add(delta);
        return touched.size() >= BATCH;
    }

    @Override
    protected void flush(long clock) throws Exception {
        this.clock = clock;
        for (BucketSums sums : touched.values()) {
            setCurrentKey(keyOf(sums.bucket()));
            revise(sums);
        }
        touched.clear();
    }

    @Override
    protected void wake(long time) throws Exception {
        BucketSums sums = state.value();
        if (sums == null) {
            return;
        }
        Stage reached = spec.schedule().stageOf(sums.bucket(), clock);
        if (reached.compareTo(sums.stage()) > 0) {
            revise(sums);
        }
        if (reached != Stage.SEALED) {
            wakeAt(spec.schedule().sealTime(sums.bucket()));
        }
    }

    private void revise(BucketSums sums) throws Exception {
        BucketSums revised = sums.revised(spec.schedule().stageOf(sums.bucket(), clock));
        boolean sealed = revised.stage() == Stage.SEALED;
        if (sealed) {
            state.clear();
        } else {
            state.update(revised);
        }
        if (sealed || !spec.bounded()) {
            List<byte[]> records = Stream.concat(revised.rows(plans).stream(), revised.unscored().stream())
                    .map(Records::write)
                    .toList();
            emit(new Report(records, List.of(), Map.of()));
        }
    }
}
