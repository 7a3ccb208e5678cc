package org.tidewatch.sink.intake;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;
import org.tidewatch.core.DataSet;

/** Holds alerts back until the rows that were published before them have been read. Episodes are made from both. */
public final class HeldAlerts {
    private final Consumer<byte[], byte[]> kafka;
    private final TopicPartition signals;
    private final TopicPartition alerts;
    private List<ConsumerRecord<byte[], byte[]>> held = List.of();
    private long untilOffset;

    public HeldAlerts(Consumer<byte[], byte[]> kafka, DataSet dataSet) {
        this.kafka = kafka;
        this.signals = new TopicPartition(dataSet.signalsTopic(), 0);
        this.alerts = new TopicPartition(dataSet.alertsTopic(), 0);
    }

    /** The records of a poll, without the alerts that must wait, and with those that have waited. */
    public ConsumerRecords<byte[], byte[]> pass(ConsumerRecords<byte[], byte[]> polled) {
        if (!polled.records(alerts).isEmpty()) {
            held = polled.records(alerts);
            untilOffset = kafka.endOffsets(List.of(signals)).getOrDefault(signals, 0L);
        }
        if (held.isEmpty()) {
            return polled;
        }
        var passed = new HashMap<TopicPartition, List<ConsumerRecord<byte[], byte[]>>>();
        polled.partitions().forEach(partition -> passed.put(partition, polled.records(partition)));
        if (kafka.position(signals) >= untilOffset) {
            passed.put(alerts, held);
            clear();
        } else {
            passed.remove(alerts);
            kafka.pause(List.of(alerts));
        }
        return new ConsumerRecords<>(passed, Map.of());
    }

    /** Forgets what is held, before the consumer seeks. */
    public void clear() {
        held = List.of();
        kafka.resume(List.of(alerts));
    }
}
