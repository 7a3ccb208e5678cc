package org.tidewatch.stream.job;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.Json;
import org.tidewatch.core.KafkaAccess;
import org.tidewatch.core.Records;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.signal.ModelChoice;
import org.tidewatch.scorer.ScorerSettings;
import org.tidewatch.scorer.custom.CustomSignal;

/** A data set's plans in Kafka, where the job finds those that were made after it started. */
public record PlanLog(KafkaAccess kafka, DataSet dataSet) {
    /** The header that says how to open a plan's model. */
    private static final String SCORING = "scoring";

    /** With a version, it names the header that holds a signal which was added to a running data set. */
    private static final String SIGNAL = "signal ";

    /** Returns once Kafka holds them all. */
    public void add(List<Plan> plans) {
        var missing = new ArrayList<>(plans);
        missing.removeAll(read());
        send(missing.stream().map(this::recordOf).toList());
    }

    /** Notes how to open the plan's model, for a job that meets its posts after the model has changed. */
    public void noteScoring(Plan plan, ScorerSettings scoring) {
        ScorerSettings models = scoring.withSignals(List.of())
                .withBundledAs(ModelChoice.DEFAULT)
                .withThreads(1);
        if (!scoringOf(plan.model()).equals(Optional.of(models))) {
            var record = recordOf(plan);
            record.headers().add(SCORING, Json.write(models));
            send(List.of(record));
        }
    }

    /** Notes signals that the job was not started with, given by their versions. */
    public void noteSignals(Plan plan, Map<String, CustomSignal> signals) {
        var missing = new HashMap<>(signals);
        if (!missing.isEmpty()) {
            missing.keySet().removeAll(signalsOf(plan).keySet());
        }
        missing.forEach((version, signal) -> {
            var record = recordOf(plan);
            record.headers().add(SIGNAL + version, Json.write(signal));
            send(List.of(record));
        });
    }

    /** Those of the plan's signals that were noted, by their versions. */
    Map<String, CustomSignal> signalsOf(Plan plan) {
        var signals = new TreeMap<String, CustomSignal>();
        for (var record : records()) {
            for (String version : plan.customVersions()) {
                Stream.ofNullable(record.headers().lastHeader(SIGNAL + version))
                        .forEach(header -> signals.put(version, Json.read(header.value(), CustomSignal.class)));
            }
        }
        return signals;
    }

    /** What was last noted for the model with this fingerprint. */
    Optional<ScorerSettings> scoringOf(String model) {
        return records().stream()
                .filter(record -> planIn(record).model().equals(model))
                .flatMap(record -> Stream.ofNullable(record.headers().lastHeader(SCORING)))
                .reduce((earlier, later) -> later)
                .map(header -> Json.read(header.value(), ScorerSettings.class));
    }

    /** Oldest first. */
    List<Plan> read() {
        return records().stream().map(PlanLog::planIn).distinct().toList();
    }

    private ProducerRecord<byte[], byte[]> recordOf(Plan plan) {
        return new ProducerRecord<>(dataSet.plansTopic(), 0, null, Records.write(plan));
    }

    private static Plan planIn(ConsumerRecord<byte[], byte[]> record) {
        return Records.read(record.value(), Plan.class);
    }

    private void send(List<ProducerRecord<byte[], byte[]>> records) {
        var bytes = new ByteArraySerializer();
        try (var producer = new KafkaProducer<>(kafka.with(Map.of()), bytes, bytes)) {
            for (var record : records) {
                producer.send(record).get();
            }
        } catch (ExecutionException e) {
            throw new TidewatchException(
                    "Kafka did not take a plan for " + dataSet.plansTopic() + ": " + e.getMessage(), e);
        } catch (InterruptedException e) {
            throw new CancellationException();
        }
    }

    private List<ConsumerRecord<byte[], byte[]>> records() {
        var bytes = new ByteArrayDeserializer();
        var partition = new TopicPartition(dataSet.plansTopic(), 0);
        // Closing waits for the fetch that is under way.
        var settings = kafka.with(Map.of(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 10));
        try (var consumer = new KafkaConsumer<>(settings, bytes, bytes)) {
            consumer.assign(List.of(partition));
            consumer.seekToBeginning(List.of(partition));
            long end = Collections.max(consumer.endOffsets(List.of(partition)).values());
            var records = new ArrayList<ConsumerRecord<byte[], byte[]>>();
            while (consumer.position(partition) < end) {
                consumer.poll(Duration.ofSeconds(1)).forEach(records::add);
            }
            return records;
        }
    }
}
