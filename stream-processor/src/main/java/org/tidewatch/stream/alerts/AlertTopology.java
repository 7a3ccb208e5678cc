package org.tidewatch.stream.alerts;

import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.state.Stores;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.Records;
import org.tidewatch.core.alert.AlertUpdate;
import org.tidewatch.core.detect.SpikeDetector;
import org.tidewatch.core.series.SignalUpdate;

final class AlertTopology {
    private AlertTopology() {}

    static Topology of(DataSet dataSet, SpikeDetector detector, Judging judging) {
        Serde<String> keys = Serdes.String();
        return new Topology()
                .addSource(
                        "signals", keys.deserializer(), json(SignalUpdate.class).deserializer(), dataSet.signalsTopic())
                .addProcessor("detect", () -> new AlertProcessor(detector, judging), "signals")
                .addStateStore(
                        Stores.keyValueStoreBuilder(
                                Stores.inMemoryKeyValueStore(AlertProcessor.ROWS), keys, Serdes.ByteArray()),
                        "detect")
                .addStateStore(
                        Stores.keyValueStoreBuilder(
                                Stores.inMemoryKeyValueStore(AlertProcessor.UNJUDGED), keys, Serdes.Long()),
                        "detect")
                .addSink(
                        "alerts",
                        dataSet.alertsTopic(),
                        keys.serializer(),
                        json(AlertUpdate.class).serializer(),
                        "detect");
    }

    @SuppressWarnings("NullAway") // Kafka passes null through, for a deleted entry.
    static <T> Serde<T> json(Class<T> type) {
        return Serdes.serdeFrom(
                (topic, value) -> value == null ? null : Records.write(value),
                (topic, bytes) -> bytes == null ? null : Records.read(bytes, type));
    }
}
