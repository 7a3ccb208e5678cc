package org.tidewatch.runtime.pipeline;

import java.util.function.LongSupplier;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.count.Schedule;
import org.tidewatch.runtime.embedded.Services;
import org.tidewatch.sink.Store;
import org.tidewatch.stream.alerts.AlertStreams;

/** Deletes a live data set's text when its time is up, and Kafka records once every reader is past them. */
public final class Retention implements AutoCloseable {
    private final Store store;
    private final KafkaTopics topics;
    private final DataSet dataSet;
    private final Schedule schedule;
    private final LongSupplier recorded;

    /** {@code recorded} gives the arrival time before which the recording needs no record. */
    public Retention(Services services, DataSet dataSet, Schedule schedule, LongSupplier recorded) {
        this.store = services.store();
        this.topics = new KafkaTopics(services.kafka());
        this.dataSet = dataSet;
        this.schedule = schedule;
        this.recorded = recorded;
    }

    public void enforce() {
        store.collection().clocksOf(dataSet.id()).ifPresent(clocks -> {
            long expired = schedule.textHorizon(clocks.collected());
            store.evidence().expire(dataSet.id(), expired);
            store.sampleTexts()
                    .expire(dataSet.id(), expired - schedule.labellingTime().toMillis());
            // Posts that are not counted yet are kept beyond their retention time.
            long read = Math.min(clocks.counted(), recorded.getAsLong());
            topics.trimToTime(dataSet.postsTopic(), Math.max(0, Math.min(expired, read)));
        });
        topics.trimToOffset(dataSet.evidenceTopic(), stored(dataSet.evidenceTopic()));
        topics.trimToOffset(dataSet.alertsTopic(), stored(dataSet.alertsTopic()));
        long judged = topics.committed(AlertStreams.groupOf(dataSet.id()), dataSet.signalsTopic());
        topics.trimToOffset(dataSet.signalsTopic(), Math.min(judged, stored(dataSet.signalsTopic())));
    }

    @Override
    public void close() {
        topics.close();
    }

    private long stored(String topic) {
        return store.bookmarks().nextOffset(dataSet.id(), topic);
    }
}
