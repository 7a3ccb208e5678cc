package org.tidewatch.stream.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import java.util.Properties;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.connector.kafka.source.KafkaSourceOptions;
import org.apache.flink.connector.kafka.source.enumerator.initializer.OffsetsInitializer;
import org.apache.flink.connector.kafka.source.reader.deserializer.KafkaRecordDeserializationSchema;
import org.apache.flink.util.Collector;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.tidewatch.core.Records;
import org.tidewatch.core.post.Bundle;
import org.tidewatch.core.post.Tick;

/**
 * Reads the posts topic, and turns its ticks into watermarks. A replay ends with a tick too: Flink's own bounded Kafka
 * source never finishes once it has been restored from a checkpoint.
 */
final class PostsSource {
    private PostsSource() {}

    static KafkaSource<EncodedInput> of(JobSpec spec) {
        var client = new Properties();
        client.putAll(spec.kafka().with(Map.of()));
        return KafkaSource.<EncodedInput>builder()
                .setProperties(client)
                .setTopics(spec.dataSet().postsTopic())
                .setClientIdPrefix(spec.dataSet().postsTopic())
                .setStartingOffsets(OffsetsInitializer.earliest())
                .setDeserializer(new Inputs())
                .setProperty(KafkaSourceOptions.COMMIT_OFFSETS_ON_CHECKPOINT.key(), "false")
                .setProperty(KafkaSourceOptions.REGISTER_KAFKA_CONSUMER_METRICS.key(), "false")
                .setProperty(KafkaSourceOptions.PARTITION_DISCOVERY_INTERVAL_MS.key(), "-1")
                .build();
    }

    /** Flink runs one generator for each partition and takes the least, so the slowest tick is the job's clock. */
    static WatermarkStrategy<EncodedInput> ingestClock() {
        return context -> new WatermarkGenerator<>() {
            @Override
            public void onEvent(EncodedInput input, long timestamp, WatermarkOutput output) {
                if (input.isTick()) {
                    output.emitWatermark(new Watermark(
                            Records.read(input.bytes(), Tick.class).clock()));
                }
            }

            @Override
            public void onPeriodicEmit(WatermarkOutput output) {}
        };
    }

    private static final class Inputs implements KafkaRecordDeserializationSchema<EncodedInput> {
        private static final long serialVersionUID = 1L;

        @Override
        public void deserialize(ConsumerRecord<byte[], byte[]> record, Collector<EncodedInput> out) {
            if (Bundle.isOne(record.value())) {
                Bundle.forEach(record.value(), (id, event) -> out.collect(new EncodedInput(id, event)));
            } else {
                out.collect(
                        new EncodedInput(record.key() == null ? "" : new String(record.key(), UTF_8), record.value()));
            }
        }

        @Override
        public TypeInformation<EncodedInput> getProducedType() {
            return TypeInformation.of(EncodedInput.class);
        }
    }
}
