package org.tidewatch.stream.job;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.tidewatch.core.KafkaAccess;

/** Appends to topics that have one partition. */
final class TopicWriter implements AutoCloseable {
    private static final Map<String, Object> BATCHING = Map.of(
            ProducerConfig.BATCH_SIZE_CONFIG,
            256 * 1024,
            ProducerConfig.LINGER_MS_CONFIG,
            100,
            ProducerConfig.COMPRESSION_TYPE_CONFIG,
            "lz4");

    private final KafkaProducer<byte[], byte[]> producer;

    TopicWriter(KafkaAccess kafka) {
        producer = new KafkaProducer<>(kafka.with(BATCHING), new ByteArraySerializer(), new ByteArraySerializer());
    }

    /** Returns once Kafka holds them all. */
    void append(String topic, List<byte[]> records) throws IOException, InterruptedException {
        var receipts = records.stream()
                .map(record -> producer.send(new ProducerRecord<>(topic, 0, null, record)))
                .toList();
        producer.flush();
        try {
            for (var receipt : receipts) {
                receipt.get();
            }
        } catch (ExecutionException e) {
            throw new IOException("Kafka did not take records for " + topic, e);
        }
    }

    @Override
    public void close() {
        producer.close(Duration.ofSeconds(10));
    }
}
