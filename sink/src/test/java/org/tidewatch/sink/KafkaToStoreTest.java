package org.tidewatch.sink;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.MockConsumer;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.tidewatch.core.Records;
import org.tidewatch.core.alert.AlertUpdate;
import org.tidewatch.core.post.Evidence;
import org.tidewatch.core.series.Outcome;
import org.tidewatch.core.series.Progress;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Stage;
import org.tidewatch.sink.intake.Batch;

@Timeout(60)
class KafkaToStoreTest extends StoreFixture {
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    @Test
    void resumesAfterWhatItStoredAndIsDoneOnlyWithEveryEndMarker() throws Exception {
        SignalRow row = row(ALL, "2021-01-06", 1, Stage.SEALED, 10);
        var rowRecord = signal(0, Records.write(row));
        var endRecord = signal(1, Records.write(new Progress(Progress.END, Map.of(Outcome.COUNTED, 10L))));
        var rowsSeenAtProgress = new LinkedBlockingQueue<List<SignalRow>>();
        Consumer<Batch> onProgress = batch -> batch.progress().forEach(progress -> rowsSeenAtProgress.add(daysOf(ALL)));

        var first = KafkaToStore.start(kafkaWith(List.of(rowRecord, endRecord)), REPLAY, store, onProgress);
        assertThat(rowsSeenAtProgress.take()).containsExactly(row);
        first.close();
        assertThat(first.done()).isNotDone();

        var alertsEnd = new ConsumerRecord<byte[], byte[]>(
                REPLAY.alertsTopic(), 0, 0, null, Records.write(new AlertUpdate.End()));
        var evidenceEnd = new ConsumerRecord<byte[], byte[]>(
                REPLAY.evidenceTopic(), 0, 0, null, Records.write(new Evidence.Mark(Progress.END)));
        var kafka = kafkaWith(List.of(rowRecord, endRecord, alertsEnd));
        kafka.schedulePollTask(() -> kafka.addRecord(evidenceEnd));
        try (var second = KafkaToStore.start(kafka, REPLAY, store, onProgress)) {
            assertThat(second.done()).succeedsWithin(PATIENCE);
        }
        assertThat(store.bookmarks().nextOffset(ID, REPLAY.evidenceTopic())).isEqualTo(1);
        assertThat(rowsSeenAtProgress).isEmpty();
        assertThat(stored().accounts()).isEqualTo(Map.of(Outcome.COUNTED, 10L));
    }

    @Test
    void anUnreadableRecordStopsItAndIsNamed() {
        var kafka = kafkaWith(List.of(signal(7, "{".getBytes(UTF_8))));

        try (var copier = KafkaToStore.start(kafka, REPLAY, store, progress -> {})) {
            assertThat(copier.done())
                    .failsWithin(PATIENCE)
                    .withThrowableThat()
                    .withMessageContaining("offset 7 of the Kafka topic " + REPLAY.signalsTopic());
        }
    }

    private static ConsumerRecord<byte[], byte[]> signal(long offset, byte[] value) {
        return new ConsumerRecord<>(REPLAY.signalsTopic(), 0, offset, null, value);
    }

    private static MockConsumer<byte[], byte[]> kafkaWith(List<ConsumerRecord<byte[], byte[]>> records) {
        var kafka = new MockConsumer<byte[], byte[]>("earliest");
        var signals = new TopicPartition(REPLAY.signalsTopic(), 0);
        kafka.updateEndOffsets(Map.of(
                signals,
                records.stream()
                        .filter(record -> record.topic().equals(signals.topic()))
                        .mapToLong(record -> record.offset() + 1)
                        .max()
                        .orElse(0)));
        kafka.schedulePollTask(() -> records.forEach(kafka::addRecord));
        return kafka;
    }
}
