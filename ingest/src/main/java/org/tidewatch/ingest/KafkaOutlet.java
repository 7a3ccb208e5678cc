package org.tidewatch.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.KafkaAccess;
import org.tidewatch.core.Records;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.post.Bundle;
import org.tidewatch.core.post.PostEvent;
import org.tidewatch.core.post.Tick;
import org.tidewatch.core.series.Progress;

/** Publishes to a posts topic. A record's timestamp is its arrival, from which retention runs, and never the post's own time. */
public final class KafkaOutlet implements Outlet, AutoCloseable {
    private final KafkaProducer<byte[], byte[]> producer;
    private final String topic;
    private final int partitions;
    private final boolean archive;
    /** By partition, an archive's events that are yet to be sent. */
    private final Map<Integer, Bundle> bundles = new HashMap<>();

    private final AtomicReference<Exception> failure = new AtomicReference<>();

    /**
     * Posts go to the first {@code partitions} only, as a running job does not read those that were added since it started.
     * Ticks go to all, as a job that starts later waits for the clock of each.
     */
    public KafkaOutlet(KafkaAccess kafka, DataSet dataSet, int partitions) {
        this.partitions = partitions;
        this.topic = dataSet.postsTopic();
        this.archive = dataSet.kind() == DataSet.Kind.REPLAY;
        this.producer = new KafkaProducer<>(
                kafka.with(Map.of(
                        ProducerConfig.BATCH_SIZE_CONFIG,
                        256 * 1024,
                        ProducerConfig.LINGER_MS_CONFIG,
                        100,
                        // So that a partition that was added soon has ticks.
                        ProducerConfig.METADATA_MAX_AGE_CONFIG,
                        10_000,
                        ProducerConfig.BUFFER_MEMORY_CONFIG,
                        16L * 1024 * 1024,
                        ProducerConfig.COMPRESSION_TYPE_CONFIG,
                        "lz4")),
                new ByteArraySerializer(),
                new ByteArraySerializer());
    }

    @Override
    public void send(PostEvent event) {
        byte[] key = event.id().getBytes(UTF_8);
        // The producer's own choice for a topic of that size.
        int partition = Utils.toPositive(Utils.murmur2(key)) % partitions;
        if (!archive) {
            publish(new ProducerRecord<>(topic, partition, timestampOf(event.arrival()), key, Records.write(event)));
            return;
        }
        Bundle bundle = bundles.computeIfAbsent(partition, unused -> new Bundle());
        bundle.add(event);
        if (bundle.isFull()) {
            publish(partition, bundle);
            bundles.remove(partition);
        }
    }

    private void publish(int partition, Bundle bundle) {
        publish(new ProducerRecord<>(topic, partition, null, bundle.toRecord()));
    }

    @Override
    public void tick(Tick tick) {
        // A tick vouches for the posts before it, so it must not be written if one of them failed.
        flush();
        byte[] json = Records.write(tick);
        producer.partitionsFor(topic)
                .forEach(part ->
                        publish(new ProducerRecord<>(topic, part.partition(), timestampOf(tick.clock()), null, json)));
        flush();
    }

    @Override
    public void close() {
        producer.close(Duration.ofSeconds(10));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The callback keeps the failure.
    private void publish(ProducerRecord<byte[], byte[]> record) {
        requireNoFailure();
        producer.send(record, (metadata, e) -> failure.compareAndSet(null, e));
    }

    private static @Nullable Long timestampOf(long arrival) {
        return (arrival < 0 || arrival == Progress.END) ? null : arrival;
    }

    @Override
    public void flush() {
        bundles.forEach(this::publish);
        bundles.clear();
        producer.flush();
        requireNoFailure();
    }

    private void requireNoFailure() {
        Exception e = failure.get();
        if (e != null) {
            throw new TidewatchException("Kafka did not take posts for " + topic + ": " + e.getMessage(), e);
        }
    }
}
