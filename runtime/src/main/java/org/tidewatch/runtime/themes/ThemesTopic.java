package org.tidewatch.runtime.themes;

import java.io.IOException;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.theme.ThemeRecords;
import org.tidewatch.runtime.embedded.Services;

/** Reads the Kafka topic to which a scored replay passes its posts. */
final class ThemesTopic {
    private ThemesTopic() {}

    /** Files each record under the series version of each of its topics. */
    static void copy(Services services, DataSet dataSet, Predicate<LocalDate> wanted, DaySpool spool)
            throws IOException {
        var bytes = new ByteArrayDeserializer();
        Map<String, Object> settings = services.kafka()
                .with(Map.of(
                        ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG,
                        false,
                        ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG,
                        false,
                        ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG,
                        10,
                        ConsumerConfig.MAX_POLL_RECORDS_CONFIG,
                        10_000));
        try (var kafka = new KafkaConsumer<>(settings, bytes, bytes)) {
            var partition = new TopicPartition(dataSet.themesTopic(), 0);
            kafka.assign(List.of(partition));
            kafka.seekToBeginning(List.of(partition));
            long end = kafka.endOffsets(List.of(partition)).getOrDefault(partition, 0L);
            while (kafka.position(partition) < end) {
                for (ConsumerRecord<byte[], byte[]> record : kafka.poll(Duration.ofSeconds(1))) {
                    LocalDate date = ThemeRecords.dateOf(record.value());
                    if (wanted.test(date)) {
                        for (String topic : ThemeRecords.topicsOf(record.value())) {
                            spool.add(topic, date, record.value());
                        }
                    }
                }
            }
        }
    }
}
