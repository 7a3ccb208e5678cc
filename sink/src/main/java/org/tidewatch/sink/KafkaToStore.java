package org.tidewatch.sink;

import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.WakeupException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.KafkaAccess;
import org.tidewatch.core.Records;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.alert.AlertUpdate;
import org.tidewatch.core.post.Evidence;
import org.tidewatch.core.series.SignalUpdate;
import org.tidewatch.sink.database.StoreUnavailable;
import org.tidewatch.sink.intake.Batch;
import org.tidewatch.sink.intake.Bookmarks;
import org.tidewatch.sink.intake.HeldAlerts;

/**
 * Copies a data set's signals, alerts and evidence from Kafka into the store, on its own thread. Offsets are committed with
 * the rows, so after a crash it goes on exactly where the store ends, and of several copiers only one stores each record.
 */
public final class KafkaToStore implements AutoCloseable {
    /** Only bounds an idle wait: a poll returns as soon as there is a record. */
    private static final Duration POLL = Duration.ofSeconds(1);

    private final Consumer<byte[], byte[]> kafka;
    private final HeldAlerts heldAlerts;
    private final DataSet dataSet;
    private final Store store;
    private final java.util.function.Consumer<Batch> onStored;
    private final CompletableFuture<Void> done = new CompletableFuture<>();
    private final Thread thread = new Thread(this::run, "kafka-to-store");
    private final CountDownLatch closed = new CountDownLatch(1);
    /** By topic, where the store ended when this copier last looked. */
    private final Map<String, Long> position = new HashMap<>();

    private KafkaToStore(
            Consumer<byte[], byte[]> kafka, DataSet dataSet, Store store, java.util.function.Consumer<Batch> onStored) {
        this.kafka = kafka;
        this.heldAlerts = new HeldAlerts(kafka, dataSet);
        this.dataSet = dataSet;
        this.store = store;
        this.onStored = onStored;
    }

    /**
     * Starts copying. Its topics must exist.
     *
     * @param onStored called on the copying thread, with each batch, once it is durable
     */
    public static KafkaToStore start(
            KafkaAccess access, DataSet dataSet, Store store, java.util.function.Consumer<Batch> onStored) {
        Map<String, Object> settings = access.with(Map.of(
                ConsumerConfig.CLIENT_ID_CONFIG,
                "store-" + dataSet.id(),
                ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG,
                false,
                ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG,
                false,
                ConsumerConfig.AUTO_OFFSET_RESET_CONFIG,
                "earliest",
                ConsumerConfig.MAX_POLL_RECORDS_CONFIG,
                2000));
        var bytes = new ByteArrayDeserializer();
        return start(new KafkaConsumer<>(settings, bytes, bytes), dataSet, store, onStored);
    }

    static KafkaToStore start(
            Consumer<byte[], byte[]> kafka, DataSet dataSet, Store store, java.util.function.Consumer<Batch> onStored) {
        var copier = new KafkaToStore(kafka, dataSet, store, onStored);
        copier.thread.setDaemon(true);
        copier.thread.start();
        return copier;
    }

    /** Completes once a replay's last signal, alert and evidence are stored, or with the failure that stopped the copy. */
    public CompletableFuture<Void> done() {
        return done;
    }

    /** Waits for the batch that is being written. */
    @Override
    public void close() {
        closed.countDown();
        kafka.wakeup();
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void run() {
        try (kafka) {
            var signals = new TopicPartition(dataSet.signalsTopic(), 0);
            var alerts = new TopicPartition(dataSet.alertsTopic(), 0);
            var evidence = new TopicPartition(dataSet.evidenceTopic(), 0);
            kafka.assign(List.of(signals, alerts, evidence));
            boolean ended = patiently(this::seekToStore);
            while (!ended) {
                ConsumerRecords<byte[], byte[]> records = heldAlerts.pass(kafka.poll(POLL));
                if (!records.isEmpty()) {
                    var batch = new Batch(
                            decode(records.records(signals), SignalUpdate.class),
                            decode(records.records(alerts), AlertUpdate.class),
                            decode(records.records(evidence), Evidence.class),
                            nextOffsets(records));
                    ended = patiently(() -> write(batch));
                }
            }
            done.complete(null);
        } catch (WakeupException | InterruptedException expected) {
            // Closed.
        } catch (RuntimeException | Error e) {
            done.completeExceptionally(e);
        }
    }

    /** Returns whether a replay has ended. */
    private boolean write(Batch batch) {
        var after = new HashMap<>(position);
        after.putAll(batch.nextOffsets());
        try {
            store.write(dataSet.id(), batch, position);
        } catch (Bookmarks.Moved e) {
            // Where the store ends with this batch, an attempt that seemed to fail may have been committed.
            if (!storedOffsets().equals(after)) {
                return seekToStore();
            }
        }
        onStored.accept(batch);
        boolean ended = batch.endsAnything() && store.bookmarks().ended(dataSet.id());
        position.putAll(after);
        return ended;
    }

    /** Returns whether a replay has ended. */
    private boolean seekToStore() {
        Map<String, Long> stored = storedOffsets();
        boolean ended = store.bookmarks().ended(dataSet.id());
        heldAlerts.clear();
        stored.forEach((topic, offset) -> kafka.seek(new TopicPartition(topic, 0), offset));
        position.putAll(stored);
        return ended;
    }

    private Map<String, Long> storedOffsets() {
        return kafka.assignment().stream()
                .map(TopicPartition::topic)
                .collect(Collectors.toMap(
                        topic -> topic, topic -> store.bookmarks().nextOffset(dataSet.id(), topic)));
    }

    private boolean patiently(BooleanSupplier step) throws InterruptedException {
        long deadline = System.nanoTime() + StoreUnavailable.PATIENCE.toNanos();
        while (true) {
            try {
                return step.getAsBoolean();
            } catch (StoreUnavailable e) {
                if (System.nanoTime() - deadline > 0) {
                    throw e;
                }
                if (closed.await(1, TimeUnit.SECONDS)) {
                    throw new WakeupException();
                }
            }
        }
    }

    private static <T> List<T> decode(List<ConsumerRecord<byte[], byte[]>> records, Class<T> type) {
        var updates = new ArrayList<T>();
        for (ConsumerRecord<byte[], byte[]> record : records) {
            try {
                updates.add(Records.read(record.value(), type));
            } catch (UncheckedIOException | TidewatchException e) {
                throw new TidewatchException(
                        "Cannot read the record at offset %s of the Kafka topic %s: %s"
                                .formatted(record.offset(), record.topic(), e.getMessage()),
                        e);
            }
        }
        return updates;
    }

    private static Map<String, Long> nextOffsets(ConsumerRecords<byte[], byte[]> records) {
        var offsets = new HashMap<String, Long>();
        records.forEach(record -> offsets.put(record.topic(), record.offset() + 1));
        return offsets;
    }
}
