package org.tidewatch.stream.job;

import java.io.IOException;
import java.util.List;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.connector.sink2.WriterInitContext;
import org.tidewatch.core.Records;
import org.tidewatch.core.post.Evidence;

/** Writes a mark whenever every {@link EvidenceOperator} has sent the evidence up to a later time. */
record EvidenceMarkSink(EvidenceOperator.Destination destination) implements Sink<Void> {
    @Override
    public SinkWriter<Void> createWriter(WriterInitContext context) {
        return new SinkWriter<>() {
            @Override
            public void write(Void nothing, Context context) {}

            @Override
            public void writeWatermark(Watermark clock) throws IOException, InterruptedException {
                destination.append(List.of(Records.write(new Evidence.Mark(clock.getTimestamp()))));
            }

            @Override
            public void flush(boolean endOfInput) {}

            @Override
            public void close() {
                destination.close();
            }
        };
    }
}
