package org.tidewatch.stream.job;

import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.util.KeyedOneInputStreamOperatorTestHarness;
import org.apache.flink.util.OutputTag;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.KafkaAccess;
import org.tidewatch.core.count.Schedule;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.time.Calendar;

/** One keyed operator in Flink's harness, which can be checkpointed and started again from there. */
final class OperatorRig<I, O> implements AutoCloseable {
    static final long HOUR = 3_600_000;
    static final long MONDAY = 1_609_718_400_000L;
    static final Calendar UTC = new Calendar(ZoneOffset.UTC);
    static final Plan PLAN = new Plan(Map.of("rain", "rain"), "UTC", Scorer.OFF.fingerprint());
    static final String ALL = PLAN.versions().get(0).id();
    static final String RAIN = PLAN.versions().get(1).id();

    private final Supplier<OneInputStreamOperator<I, O>> operator;
    private final KeySelector<I, String> key;
    private KeyedOneInputStreamOperatorTestHarness<String, I, O> harness;
    private long checkpoints;

    OperatorRig(Supplier<OneInputStreamOperator<I, O>> operator, KeySelector<I, String> key) throws Exception {
        this.operator = operator;
        this.key = key;
        harness = new KeyedOneInputStreamOperatorTestHarness<>(operator.get(), key, Types.STRING);
        harness.open();
    }

    static JobSpec spec(DataSet.Kind kind, Plan plan) {
        var dataSet = new DataSet("test", "test", kind);
        return new JobSpec(dataSet, new KafkaAccess(Map.of()), plan, Schedule.DEFAULT, null, false, false);
    }

    void add(I input) throws Exception {
        harness.processElement(input, 0);
    }

    /** Moves the clock, and returns what has left the operator by the next checkpoint. */
    List<O> checkpointAt(long clock) throws Exception {
        harness.processWatermark(clock);
        harness.prepareSnapshotPreBarrier(++checkpoints);
        List<O> output = harness.extractOutputValues();
        harness.getOutput().clear();
        return output;
    }

    /** Goes on in a new operator, from the state of the last checkpoint. */
    void restart() throws Exception {
        OperatorSubtaskState saved = harness.snapshot(checkpoints, 0);
        harness.close();
        harness = new KeyedOneInputStreamOperatorTestHarness<>(operator.get(), key, Types.STRING);
        harness.initializeState(saved);
        harness.open();
    }

    <X> List<X> sideOutput(OutputTag<X> side) {
        var records = harness.getSideOutput(side);
        return records == null
                ? List.of()
                : records.stream().map(StreamRecord::getValue).toList();
    }

    int keysWithState() {
        return harness.numKeyedStateEntries();
    }

    @Override
    public void close() throws Exception {
        harness.close();
    }
}
