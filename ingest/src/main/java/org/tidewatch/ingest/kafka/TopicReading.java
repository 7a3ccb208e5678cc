package org.tidewatch.ingest.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Json;
import org.tidewatch.core.settings.SourceSettings;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.connect.Delivery;
import org.tidewatch.ingest.connect.Payloads;
import org.tidewatch.ingest.connect.SourceFault;
import org.tidewatch.ingest.connect.Timing;
import org.tidewatch.ingest.connect.Unreadable;
import org.tidewatch.ingest.live.Feed;
import org.tidewatch.ingest.push.FlatPosts;

/** Reads every partition of a topic from the offsets in the cursor. No consumer group is involved. */
final class TopicReading {
    private static final Duration POLL = Duration.ofMillis(250);
    private static final long LOOK_INTERVAL_MILLIS = 1000;

    private final SourceSettings.Kafka settings;
    private final FlatPosts posts;
    private final Feed feed;
    private final Timing timing;
    private final Heartbeats heartbeats;
    private final Map<Integer, Long> offsets = new TreeMap<>();
    private long idleMillis;

    TopicReading(
            String source, SourceSettings.Kafka settings, @Nullable String cursor, Delivery delivery, Timing timing) {
        this.settings = settings;
        this.posts = new FlatPosts(source, settings.splitBy());
        this.feed = delivery.feed();
        this.timing = timing;
        JsonNode saved = Payloads.parseOrMissing(cursor);
        boolean resumes = saved.path("topic").asText().equals(settings.topic());
        if (resumes) {
            saved.path("offsets")
                    .forEachEntry((partition, offset) -> offsets.put(Integer.valueOf(partition), offset.asLong()));
        }
        long start = Consumers.startsAtBeginning(settings) ? 0 : timing.now();
        this.heartbeats = new Heartbeats(delivery, resumes ? saved.path("time").asLong() : start);
    }

    static List<TopicPartition> partitionsOf(Consumer<?, ?> consumer, SourceSettings.Kafka settings)
            throws SourceFault {
        List<TopicPartition> partitions = consumer.partitionsFor(settings.topic(), settings.silence()).stream()
                .map(info -> new TopicPartition(info.topic(), info.partition()))
                .toList();
        if (partitions.isEmpty()) {
            throw new SourceFault(
                    SourceFault.Kind.REFUSED,
                    "Kafka at " + settings.servers() + " has no topic '" + settings.topic()
                            + "'; create it or name another");
        }
        return partitions;
    }

    void read(Consumer<byte[], byte[]> consumer) throws SourceFault, InterruptedException {
        // The offsets carry over a reconnection, and so does the covered time.
        heartbeats.restartAt(heartbeats.reached());
        while (true) {
            List<TopicPartition> partitions = partitionsOf(consumer, settings);
            long looked = timing.now();
            Map<TopicPartition, Long> ends = consumer.endOffsets(partitions, settings.silence());
            assign(consumer, ends, looked);
            do {
                poll(consumer);
            } while (!hasReached(ends) || (timing.now() >= looked && timing.now() - looked < LOOK_INTERVAL_MILLIS));
            heartbeats.caughtUpTo(looked);
            save();
        }
    }

    private void assign(Consumer<byte[], byte[]> consumer, Map<TopicPartition, Long> ends, long now) {
        if (consumer.assignment().equals(ends.keySet())) {
            return;
        }
        boolean fromPresent = offsets.isEmpty() && !Consumers.startsAtBeginning(settings);
        if (fromPresent) {
            heartbeats.restartAt(now);
        }
        consumer.assign(ends.keySet());
        Map<TopicPartition, Long> starts =
                fromPresent ? ends : consumer.beginningOffsets(ends.keySet(), settings.silence());
        starts.forEach((partition, start) ->
                consumer.seek(partition, offsets.computeIfAbsent(partition.partition(), added -> start)));
        save();
    }

    private void poll(Consumer<byte[], byte[]> consumer) throws SourceFault, InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        long start = timing.now();
        try {
            var records = consumer.poll(POLL);
            idleMillis = records.isEmpty() ? idleMillis + timing.now() - start : 0;
            records.forEach(this::deliver);
            // The position also moves past aborted records and transaction markers.
            consumer.assignment()
                    .forEach(partition ->
                            offsets.put(partition.partition(), consumer.position(partition, settings.silence())));
            if (!records.isEmpty()) {
                save();
            }
        } catch (OffsetOutOfRangeException lost) {
            skipLost(consumer, lost.partitions());
        }
        if (idleMillis > settings.silence().toMillis()) {
            idleMillis = 0;
            throw new SourceFault(
                    SourceFault.Kind.SILENT,
                    "no record came from '%s' for %d s; a producer with no posts should write empty records"
                            .formatted(settings.topic(), settings.silence().toSeconds()));
        }
    }

    /** Nobody knows when the lost records were written, so the gap runs to the present. */
    private void skipLost(Consumer<byte[], byte[]> consumer, Set<TopicPartition> partitions) {
        consumer.beginningOffsets(partitions, settings.silence()).forEach((partition, first) -> {
            consumer.seek(partition, first);
            offsets.put(partition.partition(), first);
        });
        heartbeats.restartAt(timing.now());
        feed.failing("records of '" + settings.topic() + "' were removed before they were read; keep them for longer");
    }

    private void deliver(ConsumerRecord<byte[], byte[]> record) {
        long time = record.timestamp() > 0 ? Math.min(record.timestamp(), timing.now()) : timing.now();
        String payload = record.value() == null ? "" : new String(record.value(), UTF_8);
        heartbeats.add(time, 0, 0);
        FlatPosts.linesOf(payload).forEach(line -> {
            try {
                Item item = posts.decode(line.json(), Instant.ofEpochMilli(time));
                feed.accept(item);
                heartbeats.add(time, Delivery.isPost(item) ? 1 : 0, 0);
            } catch (Unreadable cause) {
                feed.reject(cause.reason(), line.json());
                heartbeats.add(time, 0, 1);
            }
        });
    }

    private boolean hasReached(Map<TopicPartition, Long> ends) {
        return ends.entrySet().stream()
                .allMatch(end -> offsets.getOrDefault(end.getKey().partition(), 0L) >= end.getValue());
    }

    private void save() {
        feed.cursor(Json.text(Map.of("topic", settings.topic(), "offsets", offsets, "time", heartbeats.reached())));
    }
}
