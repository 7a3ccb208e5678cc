package org.tidewatch.stream.job;

import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * Sends the evidence of one ledger subtask to Kafka, once the checkpoint that holds it is complete, and again after a
 * restore. Its only output is the clock, which it passes on after the evidence is sent. The slowest subtask's clock
 * therefore tells the {@link EvidenceMarkSink} how far all evidence is in Kafka.
 */
final class EvidenceOperator extends AbstractStreamOperator<Void> implements OneInputStreamOperator<byte[], Void> {
    private static final long serialVersionUID = 1L;

    /** Where the evidence goes. */
    interface Destination extends Serializable {
        /** Returns once the records are durable. */
        void append(List<byte[]> records) throws IOException, InterruptedException;

        default void close() {}
    }

    private record Unsent(List<byte[]> records, long clock) {}

    private final Destination destination;
    private transient ListState<List<byte[]>> saved;
    private transient NavigableMap<Long, Unsent> byCheckpoint;
    private transient List<byte[]> sinceCheckpoint;
    private transient long clock;
    private transient long passedOn;

    EvidenceOperator(Destination destination) {
        this.destination = destination;
    }

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        var type = Types.LIST(PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO);
        saved = context.getOperatorStateStore().getListState(new ListStateDescriptor<>("unsent", type));
        byCheckpoint = new TreeMap<>();
        sinceCheckpoint = new ArrayList<>();
        clock = Long.MIN_VALUE;
        passedOn = Long.MIN_VALUE;
        // Sent before any new checkpoint, since rescaling may give these posts' later records to another subtask.
        for (List<byte[]> records : saved.get()) {
            destination.append(records);
        }
    }

    @Override
    public void processElement(StreamRecord<byte[]> element) {
        sinceCheckpoint.add(element.getValue());
    }

    @Override
    public void processWatermark(Watermark mark) {
        clock = mark.getTimestamp();
    }

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        byCheckpoint.put(context.getCheckpointId(), new Unsent(sinceCheckpoint, clock));
        sinceCheckpoint = new ArrayList<>();
        // One element, so that rescaling cannot separate a post from its deletion.
        saved.update(List.of(recordsOf(byCheckpoint)));
    }

    @Override
    public void notifyCheckpointComplete(long checkpoint) throws Exception {
        super.notifyCheckpointComplete(checkpoint);
        NavigableMap<Long, Unsent> complete = byCheckpoint.headMap(checkpoint, true);
        if (complete.isEmpty()) {
            return;
        }
        destination.append(recordsOf(complete));
        long reached = complete.lastEntry().getValue().clock();
        complete.clear();
        if (reached > passedOn) {
            passedOn = reached;
            output.emitWatermark(new Watermark(reached));
        }
    }

    @Override
    public void close() throws Exception {
        destination.close();
        super.close();
    }

    private static List<byte[]> recordsOf(NavigableMap<Long, Unsent> checkpoints) {
        var records = new ArrayList<byte[]>();
        checkpoints.values().forEach(unsent -> records.addAll(unsent.records()));
        return records;
    }
}
