package org.tidewatch.stream.alerts;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.KafkaAccess;
import org.tidewatch.core.detect.SpikeDetector;

/** Runs one data set's spike detection. */
public final class AlertStreams implements AutoCloseable {
    /** A fixed member need not wait for its crashed predecessor's session to time out. */
    private static final String INSTANCE = "detector";
    /** The consumer group's one member. Streams adds the number of its thread. */
    public static final String MEMBER = INSTANCE + "-1";

    private final KafkaStreams streams;
    private final CompletableFuture<Void> failure = new CompletableFuture<>();

    public AlertStreams(KafkaAccess kafka, DataSet dataSet, SpikeDetector detector, Judging judging, Path stateFolder) {
        var settings = new Properties();
        settings.put(StreamsConfig.APPLICATION_ID_CONFIG, groupOf(dataSet.id()));
        settings.putAll(kafka.with(Map.of()));
        settings.put(StreamsConfig.STATE_DIR_CONFIG, stateFolder.toString());
        settings.put(StreamsConfig.COMMIT_INTERVAL_MS_CONFIG, 5_000);
        settings.put(StreamsConfig.consumerPrefix(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG), 200);
        // Each row goes to a changelog, and the broker syncs each batch to its disk.
        settings.put(StreamsConfig.producerPrefix(ProducerConfig.BATCH_SIZE_CONFIG), 256 * 1024);
        settings.put(StreamsConfig.producerPrefix(ProducerConfig.COMPRESSION_TYPE_CONFIG), "lz4");
        // Changelogs are compacted only behind their newest segment.
        settings.put(StreamsConfig.topicPrefix(TopicConfig.SEGMENT_BYTES_CONFIG), 16 * 1024 * 1024);
        settings.put(StreamsConfig.mainConsumerPrefix(ConsumerConfig.GROUP_INSTANCE_ID_CONFIG), INSTANCE);
        streams = new KafkaStreams(AlertTopology.of(dataSet, detector, judging), settings);
        streams.setUncaughtExceptionHandler(cause -> {
            failure.completeExceptionally(cause);
            return StreamThreadExceptionResponse.SHUTDOWN_CLIENT;
        });
        streams.start();
    }

    /** The consumer group. Streams names its changelog topics after it, which puts them under the data set's prefix. */
    public static String groupOf(String dataSetId) {
        return DataSet.topicPrefixOf(dataSetId) + "detection";
    }

    /** Completes, exceptionally, only if detection stops by itself. */
    public CompletableFuture<Void> failure() {
        return failure;
    }

    @Override
    public void close() {
        streams.close(Duration.ofSeconds(10));
    }
}
