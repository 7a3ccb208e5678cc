package org.tidewatch.stream.job;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.apache.flink.api.connector.sink2.Committer;
import org.apache.flink.api.connector.sink2.CommitterInitContext;
import org.apache.flink.api.connector.sink2.CommittingSinkWriter;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.connector.sink2.SupportsCommitter;
import org.apache.flink.api.connector.sink2.WriterInitContext;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.KafkaAccess;

/**
 * Writes records to Kafka only once the checkpoint that holds them is complete, and again after a restore. So nobody
 * sees a value that a recovery could take back. A record may repeat but is never lost, however long the job was down,
 * which Kafka's transactions do not promise.
 */
final class CheckpointedKafkaSink implements Sink<CheckpointRecords>, SupportsCommitter<CheckpointRecords> {
    private static final long serialVersionUID = 1L;

    private final KafkaAccess kafka;
    private final DataSet dataSet;

    CheckpointedKafkaSink(KafkaAccess kafka, DataSet dataSet) {
        this.kafka = kafka;
        this.dataSet = dataSet;
    }

    @Override
    public SinkWriter<CheckpointRecords> createWriter(WriterInitContext context) {
        return new Holder();
    }

    @Override
    public Committer<CheckpointRecords> createCommitter(CommitterInitContext context) {
        return new Sender();
    }

    @Override
    public SimpleVersionedSerializer<CheckpointRecords> getCommittableSerializer() {
        return new OutgoingSerializer();
    }

    private static final class Holder implements CommittingSinkWriter<CheckpointRecords, CheckpointRecords> {
        private final List<CheckpointRecords> held = new ArrayList<>();

        @Override
        public void write(CheckpointRecords output, Context context) {
            held.add(output);
        }

        @Override
        public Collection<CheckpointRecords> prepareCommit() {
            List<CheckpointRecords> ready = List.copyOf(held);
            held.clear();
            return ready;
        }

        @Override
        public void flush(boolean endOfInput) {}

        @Override
        public void close() {}
    }

    private final class Sender implements Committer<CheckpointRecords> {
        private final TopicWriter writer = new TopicWriter(kafka);

        @Override
        public void commit(Collection<CommitRequest<CheckpointRecords>> requests)
                throws IOException, InterruptedException {
            for (CommitRequest<CheckpointRecords> request : requests) {
                send(dataSet.signalsTopic(), request.getCommittable().signals());
                send(dataSet.evidenceTopic(), request.getCommittable().evidence());
            }
        }

        /** The last record is a marker, which may go only once the others are safe. */
        private void send(String topic, List<byte[]> records) throws IOException, InterruptedException {
            int marker = Math.max(0, records.size() - 1);
            writer.append(topic, records.subList(0, marker));
            writer.append(topic, records.subList(marker, records.size()));
        }

        @Override
        public void close() {
            writer.close();
        }
    }

    private static final class OutgoingSerializer implements SimpleVersionedSerializer<CheckpointRecords> {

        @Override
        public int getVersion() {
            return 1;
        }

        @Override
        public byte[] serialize(CheckpointRecords output) throws IOException {
            var bytes = new ByteArrayOutputStream();
            var out = new DataOutputStream(bytes);
            for (List<byte[]> records : List.of(output.signals(), output.evidence())) {
                out.writeInt(records.size());
                for (byte[] record : records) {
                    out.writeInt(record.length);
                    out.write(record);
                }
            }
            return bytes.toByteArray();
        }

        @Override
        public CheckpointRecords deserialize(int version, byte[] serialized) throws IOException {
            if (version != getVersion()) {
                throw new IOException("The checkpoint has format " + version + ", from a newer Tidewatch");
            }
            var in = new DataInputStream(new ByteArrayInputStream(serialized));
            return new CheckpointRecords(read(in), read(in));
        }

        private static List<byte[]> read(DataInputStream in) throws IOException {
            var records = new ArrayList<byte[]>();
            for (int left = in.readInt(); left > 0; left--) {
                records.add(in.readNBytes(in.readInt()));
            }
            return records;
        }
    }
}
