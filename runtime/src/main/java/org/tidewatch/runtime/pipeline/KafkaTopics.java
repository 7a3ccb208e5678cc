package org.tidewatch.runtime.pipeline;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.MemberToRemove;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownMemberIdException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.KafkaAccess;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.settings.ClusterSettings;
import org.tidewatch.runtime.Resources;
import org.tidewatch.runtime.embedded.Services;
import org.tidewatch.stream.alerts.AlertStreams;

/** Creates, trims and deletes the topics of data sets. */
public final class KafkaTopics implements AutoCloseable {
    // Kafka's own retention would also delete a backlog that has not been counted, so Tidewatch trims its topics.
    // An external broker's defaults could delete by size, compact, or replace the arrival times that trimming goes by.
    private static final Map<String, String> SETTINGS = Map.of(
            TopicConfig.RETENTION_MS_CONFIG,
            "-1",
            TopicConfig.RETENTION_BYTES_CONFIG,
            "-1",
            TopicConfig.CLEANUP_POLICY_CONFIG,
            TopicConfig.CLEANUP_POLICY_DELETE,
            TopicConfig.MESSAGE_TIMESTAMP_TYPE_CONFIG,
            "CreateTime",
            TopicConfig.SEGMENT_MS_CONFIG,
            Long.toString(Duration.ofHours(1).toMillis()),
            TopicConfig.SEGMENT_BYTES_CONFIG,
            Integer.toString(64 * 1024 * 1024),
            TopicConfig.MESSAGE_TIMESTAMP_AFTER_MAX_MS_CONFIG,
            Long.toString(Long.MAX_VALUE));

    private static final int MOST_LOOKS = 200;

    private final Admin admin;

    public KafkaTopics(KafkaAccess kafka) {
        admin = Admin.create(kafka.with(Map.of()));
    }

    /** Creates those that are not there yet, and describes the posts topic. */
    TopicDescription ensure(DataSet dataSet, ClusterSettings.@Nullable Kafka external) {
        int partitions = external == null ? Services.parallelism() : external.partitions();
        Optional<Short> replication = Optional.ofNullable(external)
                .map(ClusterSettings.Kafka::replication)
                .map(Integer::shortValue);
        var wanted = new ArrayList<>(
                List.of(dataSet.postsTopic(), dataSet.signalsTopic(), dataSet.evidenceTopic(), dataSet.alertsTopic()));
        wanted.add(dataSet.kind() == DataSet.Kind.REPLAY ? dataSet.themesTopic() : dataSet.plansTopic());
        List<String> all = List.copyOf(wanted);
        wanted.removeAll(names());
        var created = admin.createTopics(wanted.stream()
                .map(name -> new NewTopic(
                                name, Optional.of(name.equals(dataSet.postsTopic()) ? partitions : 1), replication)
                        .configs(SETTINGS))
                .toList());
        // Another process may be creating them at the same moment.
        created.values().forEach((name, result) -> {
            Throwable refusal = Resources.await(failureOf(result));
            if (refusal != null && !(refusal instanceof TopicExistsException)) {
                throw new TidewatchException(
                        "Kafka did not create the topic " + name + ": " + refusal.getMessage(), refusal);
            }
        });
        awaitListing(listed -> listed.containsAll(wanted));
        if (external != null && dataSet.kind() == DataSet.Kind.LIVE) {
            all.forEach(this::makeDurable);
        }
        return describe(dataSet.postsTopic());
    }

    private void makeDurable(String topic) {
        var resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
        Config present =
                onceKnown(() -> admin.describeConfigs(List.of(resource)).all(), resource);
        Map<String, String> lacking = TopicDurability.lackingIn(
                present, describe(topic).partitions().get(0).replicas().size());
        if (lacking.isEmpty()) {
            return;
        }
        List<AlterConfigOp> changes = lacking.entrySet().stream()
                .map(entry ->
                        new AlterConfigOp(new ConfigEntry(entry.getKey(), entry.getValue()), AlterConfigOp.OpType.SET))
                .toList();
        Throwable refusal = Resources.await(failureOf(
                admin.incrementalAlterConfigs(Map.of(resource, changes)).all()));
        if (refusal != null) {
            throw new TidewatchException(
                    "Kafka did not let the topic %s have %s, without which it can lose posts: %s Have that set."
                            .formatted(topic, lacking, refusal.getMessage()),
                    refusal);
        }
    }

    /** Whether anything was ever written to it. */
    boolean isUsed(String topic) {
        return recordsEverIn(topic) > 0;
    }

    /** For each topic of a data set, a value that changes when it is written to or made again. */
    public Map<String, String> positions() {
        return names().stream()
                .filter(name -> DataSet.idIn(name).isPresent())
                .collect(Collectors.toMap(name -> name, name -> describe(name).topicId() + " " + recordsEverIn(name)));
    }

    /** The ids of the data sets that have topics. */
    Stream<String> dataSets() {
        return names().stream().flatMap(name -> DataSet.idIn(name).stream());
    }

    /** Deletes the records that were stamped before a time. A partition with none later is left for the next call. */
    void trimToTime(String topic, long time) {
        var query = partitionsOf(topic).stream()
                .collect(Collectors.toMap(partition -> partition, partition -> OffsetSpec.forTimestamp(time)));
        var before = new HashMap<TopicPartition, RecordsToDelete>();
        await(admin.listOffsets(query).all()).forEach((partition, first) -> {
            if (first.offset() > 0) {
                before.put(partition, RecordsToDelete.beforeOffset(first.offset()));
            }
        });
        await(admin.deleteRecords(before).all());
    }

    /** For a topic with one partition. */
    void trimToOffset(String topic, long offset) {
        await(admin.deleteRecords(Map.of(new TopicPartition(topic, 0), RecordsToDelete.beforeOffset(offset)))
                .all());
    }

    /** Where a consumer group resumes in a topic with one partition. */
    long committed(String group, String topic) {
        var committed = await(admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata())
                .get(new TopicPartition(topic, 0));
        return committed == null ? 0 : committed.offset();
    }

    /** Takes the changelogs of Kafka Streams too, and with the topics go their committed offsets. */
    void delete(Predicate<String> ofDataSet) {
        dataSets().distinct().filter(ofDataSet).forEach(this::dismissDetector);
        List<String> unwanted = names().stream()
                .filter(name -> DataSet.idIn(name).filter(ofDataSet).isPresent())
                .toList();
        // Another process, or the call before, may have deleted one that the broker still lists.
        admin.deleteTopics(unwanted).topicNameValues().forEach((name, result) -> {
            Throwable refusal = Resources.await(failureOf(result));
            if (refusal != null && !(refusal instanceof UnknownTopicOrPartitionException)) {
                throw new TidewatchException(
                        "Kafka did not delete the topic " + name + ": " + refusal.getMessage(), refusal);
            }
        });
        awaitListing(listed -> Collections.disjoint(listed, unwanted));
    }

    @Override
    public void close() {
        admin.close(Duration.ofSeconds(5));
    }

    private long recordsEverIn(String topic) {
        var query = partitionsOf(topic).stream()
                .collect(Collectors.toMap(partition -> partition, partition -> OffsetSpec.latest()));
        return await(admin.listOffsets(query).all()).values().stream()
                .mapToLong(end -> end.offset())
                .sum();
    }

    /** A detector that took its predecessor's place would be assigned nothing anew, and so make no changelogs. */
    private void dismissDetector(String dataSetId) {
        var member = new RemoveMembersFromConsumerGroupOptions(List.of(new MemberToRemove(AlertStreams.MEMBER)));
        Throwable refusal =
                Resources.await(failureOf(admin.removeMembersFromConsumerGroup(AlertStreams.groupOf(dataSetId), member)
                        .all()));
        if (refusal != null
                && !(refusal instanceof UnknownMemberIdException || refusal instanceof GroupIdNotFoundException)) {
            throw new TidewatchException(
                    "Kafka did not release the detector of " + dataSetId + ": " + refusal.getMessage(), refusal);
        }
    }

    private Set<String> names() {
        return await(admin.listTopics().names());
    }

    /** A broker's list of topics follows a change a moment after the controller has confirmed it. */
    private void awaitListing(Predicate<Set<String>> isCurrent) {
        for (int look = 1; look < MOST_LOOKS && !isCurrent.test(names()); look++) {
            Resources.pause(Duration.ofMillis(50));
        }
    }

    private TopicDescription describe(String topic) {
        return onceKnown(() -> admin.describeTopics(List.of(topic)).allTopicNames(), topic);
    }

    /** The broker that is asked may hear of a new topic a moment after the one that made it. */
    private static <K, V> V onceKnown(Supplier<KafkaFuture<Map<K, V>>> question, K topic) {
        for (int attempt = 1; ; attempt++) {
            var description = question.get();
            if (attempt == MOST_LOOKS
                    || !(Resources.await(failureOf(description)) instanceof UnknownTopicOrPartitionException)) {
                return Objects.requireNonNull(await(description).get(topic));
            }
            Resources.pause(Duration.ofMillis(50));
        }
    }

    private static CompletableFuture<@Nullable Throwable> failureOf(KafkaFuture<?> result) {
        return result.toCompletionStage()
                .toCompletableFuture()
                .handle((value, failure) -> ExceptionUtils.getRootCause(failure));
    }

    private List<TopicPartition> partitionsOf(String topic) {
        return IntStream.range(0, describe(topic).partitions().size())
                .mapToObj(partition -> new TopicPartition(topic, partition))
                .toList();
    }

    private static <T> T await(KafkaFuture<T> future) {
        return Resources.await(future.toCompletionStage().toCompletableFuture());
    }
}
