package org.tidewatch.stream.job;

import java.util.concurrent.TimeUnit;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.OutputTag;
import org.tidewatch.core.count.OperatorMetric;

/**
 * Gathers work in memory and does it in batches. A batch never outlives a checkpoint, so it needs no saving, and the
 * clock is held back behind it, so that no bucket seals ahead of its posts.
 */
abstract class BatchingOperator<I, O> extends AbstractStreamOperator<O> implements OneInputStreamOperator<I, O> {
    private static final long serialVersionUID = 1L;

    private transient Counter batches;
    private transient long batchNanos;
    private transient long checkpoint;
    private long heldClock = Long.MIN_VALUE;
    private long releasedClock = Long.MIN_VALUE;

    /** Takes an input, and says whether the batch is now full. */
    protected abstract boolean gather(I input) throws Exception;

    /** Does the gathered work, which holds everything that arrived before the clock. */
    protected abstract void flush(long clock) throws Exception;

    protected final void emit(O value) {
        output.collect(new StreamRecord<>(value));
    }

    protected final <X> void emit(OutputTag<X> side, X value) {
        output.collect(side, new StreamRecord<>(value));
    }

    /** The number of the checkpoint that was begun last. */
    protected final long checkpoint() {
        return checkpoint;
    }

    /** The latest time that may be passed on, given ingest's clock. It is asked after each flush. */
    protected long clockToPassOn(long clock) {
        return clock;
    }

    @Override
    public void open() throws Exception {
        super.open();
        MetricGroup group = getRuntimeContext().getMetricGroup();
        batches = group.counter(OperatorMetric.BATCHES.flinkName());
        group.gauge(OperatorMetric.BATCH_MILLIS.flinkName(), () -> TimeUnit.NANOSECONDS.toMillis(batchNanos));
    }

    @Override
    public final void processElement(StreamRecord<I> element) throws Exception {
        if (gather(element.getValue())) {
            release();
        }
    }

    @Override
    public final void processWatermark(Watermark mark) {
        heldClock = mark.getTimestamp();
    }

    @Override
    public final void prepareSnapshotPreBarrier(long checkpointId) throws Exception {
        checkpoint = checkpointId;
        release();
    }

    private void release() throws Exception {
        long start = System.nanoTime();
        flush(heldClock);
        batchNanos += System.nanoTime() - start;
        batches.inc();
        long clock = clockToPassOn(heldClock);
        if (clock > releasedClock) {
            releasedClock = clock;
            super.processWatermark(new Watermark(clock));
        }
    }
}
