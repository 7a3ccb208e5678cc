package org.tidewatch.ingest.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.MockConsumer;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.TimestampType;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.series.Reach;
import org.tidewatch.core.settings.Secret;
import org.tidewatch.core.settings.SourceSettings;
import org.tidewatch.core.time.Span;
import org.tidewatch.ingest.connect.Harness;

class KafkaConnectorTest {
    private static final TopicPartition FIRST = new TopicPartition("posts", 0);
    private static final TopicPartition SECOND = new TopicPartition("posts", 1);

    private final Harness feed = new Harness();
    private final Map<TopicPartition, List<ConsumerRecord<byte[], byte[]>>> log =
            new ConcurrentHashMap<>(Map.of(FIRST, new CopyOnWriteArrayList<>(), SECOND, new CopyOnWriteArrayList<>()));
    private final Set<TopicPartition> stalled = ConcurrentHashMap.newKeySet();
    private volatile long retainedFrom;
    private volatile KafkaException failure;

    /** Serves the log above, as a broker would. */
    private final class Broker extends MockConsumer<byte[], byte[]> {
        Broker() {
            super("none");
        }

        @Override
        public synchronized List<PartitionInfo> partitionsFor(String topic, Duration timeout) {
            return log.keySet().stream()
                    .map(part -> new PartitionInfo(topic, part.partition(), null, null, null))
                    .toList();
        }

        @Override
        public synchronized Map<TopicPartition, Long> endOffsets(Collection<TopicPartition> parts, Duration timeout) {
            return parts.stream().collect(Collectors.toMap(part -> part, part ->
                    (long) log.get(part).size()));
        }

        @Override
        public synchronized Map<TopicPartition, Long> beginningOffsets(
                Collection<TopicPartition> parts, Duration timeout) {
            return parts.stream()
                    .collect(Collectors.toMap(part -> part, part -> part.equals(FIRST) ? retainedFrom : 0));
        }

        @Override
        public synchronized ConsumerRecords<byte[], byte[]> poll(Duration timeout) {
            LockSupport.parkNanos(Duration.ofMillis(2).toNanos());
            if (failure != null) {
                throw failure;
            }
            if (position(FIRST) < retainedFrom) {
                throw new OffsetOutOfRangeException(Map.of(FIRST, position(FIRST)));
            }
            assignment().stream()
                    .filter(part -> !stalled.contains(part))
                    .forEach(part -> log.get(part).stream().skip(position(part)).forEach(this::addRecord));
            return super.poll(timeout);
        }
    }

    private static SourceSettings.Kafka settings(Map<String, Secret> client) {
        return new SourceSettings.Kafka("127.0.0.1:1", "posts", client, Reach.WHOLE, Duration.ofSeconds(60), null);
    }

    private void start() {
        feed.start(new KafkaConnector("feed", settings(Map.of()), feed.timing(), Broker::new));
        Harness.until(() -> feed.cursor != null);
    }

    private void write(TopicPartition part, String value) {
        log.get(part)
                .add(new ConsumerRecord<>(
                        "posts",
                        part.partition(),
                        log.get(part).size(),
                        feed.now().toEpochMilli(),
                        TimestampType.CREATE_TIME,
                        0,
                        0,
                        null,
                        value.getBytes(UTF_8),
                        new RecordHeaders(),
                        Optional.empty()));
    }

    private void writePost(TopicPartition part, String text) {
        write(part, "{\"id\":\"" + text + "\",\"text\":\"" + text + "\"}");
    }

    /** The connector looks at the ends of the partitions once a second. */
    private void untilCoverage(Span... spans) {
        Harness.until(() -> {
            feed.pass(1);
            return feed.coverage().equals(List.of(spans));
        });
    }

    @AfterEach
    void stop() throws InterruptedException {
        feed.stop();
    }

    @Test
    void startsAtThePresentAndResumesFromItsCursor() throws InterruptedException {
        writePost(FIRST, "old");
        start();
        writePost(FIRST, "one");
        Harness.until(() -> feed.cursor.contains("\"0\":2"));
        feed.stop();
        feed.pass(40);
        writePost(FIRST, "two");
        feed.pass(40);
        write(SECOND, "");
        start();
        untilCoverage(Harness.seconds(0, 80));
        assertThat(feed.texts()).containsExactly("one", "two");
        assertThat(feed.posts().get(1))
                .extracting("identity", "time")
                .containsExactly("feed:two", Instant.ofEpochMilli(Harness.START + 40_000));
    }

    @Test
    void nothingIsCoveredWhileOnePartitionLags() {
        start();
        stalled.add(SECOND);
        writePost(SECOND, "slow");
        for (String text : List.of("one", "two", "three")) {
            feed.pass(5);
            writePost(FIRST, text);
            Harness.until(() -> feed.texts().contains(text));
        }
        assertThat(feed.coverage()).isEmpty();
        stalled.clear();
        untilCoverage(Harness.seconds(0, 15));
    }

    @Test
    void recordsLostToRetentionAreAGap() throws InterruptedException {
        start();
        feed.stop();
        feed.pass(10);
        writePost(FIRST, "lost");
        feed.pass(10);
        writePost(FIRST, "kept");
        retainedFrom = 1;
        start();
        feed.untilFailure("removed before they were read");
        feed.pass(10);
        write(FIRST, "");
        untilCoverage(Harness.seconds(20, 30));
        assertThat(feed.texts()).containsExactly("kept");
    }

    @Test
    void aBacklogKeepsItsUnreadableAndSilentSpellsAsGaps() throws InterruptedException {
        start();
        feed.stop();
        feed.pass(10);
        writePost(FIRST, "one");
        feed.pass(10);
        write(FIRST, "{\"id\":\"2\",\"renamed\":\"two\"}");
        feed.pass(10);
        writePost(FIRST, "three");
        feed.pass(100);
        writePost(FIRST, "four");
        feed.pass(10);
        writePost(FIRST, "five");
        start();
        untilCoverage(Harness.seconds(0, 10), Harness.seconds(20, 30), Harness.seconds(130, 140));
        assertThat(feed.rejects).containsExactly("'text' is missing");
    }

    @Test
    void aNewPartitionIsReadFromItsBeginning() {
        start();
        var third = new TopicPartition("posts", 2);
        log.put(third, new CopyOnWriteArrayList<>());
        writePost(third, "new");
        feed.pass(1);
        Harness.until(() -> feed.texts().contains("new"));
    }

    @Test
    void aDeadProducerIsReported() {
        start();
        Harness.until(() -> {
            feed.pass(20);
            return feed.failing;
        });
        feed.untilFailure("no record came");
        assertThat(feed.coverage()).isEmpty();
    }

    @Test
    void aLoginThatMayNotReadIsNamed() {
        failure = new TopicAuthorizationException(Set.of("posts"));
        start();
        feed.untilFailure("refused to let this login read 'posts'");
    }

    @Test
    void aBadSettingIsNamedWithoutItsValue() {
        assertThatThrownBy(feed.connectorOf(settings(Map.of("security.protocol", Harness.TOKEN)))::check)
                .hasMessageContaining("security.protocol")
                .hasMessageNotContaining("hush");
    }

    @Test
    void settingsCannotUndoTheGuarantees() {
        var client = Map.of(
                "isolation.level",
                new Secret("read_uncommitted"),
                "enable.metrics.push",
                new Secret("true"),
                "auto.offset.reset",
                new Secret("earliest"));
        assertThat(Consumers.configOf(settings(client)))
                .containsEntry("isolation.level", "read_committed")
                .containsEntry("enable.metrics.push", false)
                .containsEntry("auto.offset.reset", "none");
    }
}
