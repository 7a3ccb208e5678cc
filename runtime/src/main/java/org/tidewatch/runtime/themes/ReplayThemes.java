package org.tidewatch.runtime.themes;

import java.io.IOException;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.coordination.CheckedPost;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.theme.EmbeddedPost;
import org.tidewatch.core.theme.ThemeDay;
import org.tidewatch.core.theme.ThemeHistory;
import org.tidewatch.core.theme.ThemePeriod;
import org.tidewatch.core.theme.ThemeRecords;
import org.tidewatch.core.time.Span;
import org.tidewatch.runtime.embedded.Services;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.themes.ThemeWriter;

/**
 * Finds a replay's themes once its posts are counted. It sorts the records of the themes topic by day, and then takes one
 * topic and one day at a time, the earliest day first. Run again after an interruption, it begins afresh and stores the same.
 */
public final class ReplayThemes {
    private static final int DAYS_IN_A_WRITE = 50;

    private final Services services;
    private final Store store;
    private final DataSet dataSet;
    private final Plan plan;
    private final double falseAlarms;
    private final boolean sampled;

    /** Hours, queries and findings on coordination are added only if the replay is {@code sampled}, to be looked at. */
    public ReplayThemes(Services services, DataSet dataSet, Plan plan, double falseAlarms, boolean sampled) {
        this.services = services;
        this.store = services.store();
        this.dataSet = dataSet;
        this.plan = plan;
        this.falseAlarms = falseAlarms;
        this.sampled = sampled;
    }

    public void find() {
        Span days = store.dataSets().find(dataSet.id()).orElseThrow().days();
        if (days == null) {
            return;
        }
        try (var spool = new DaySpool(services.folder().scratch())) {
            copyTopicTo(spool);
            Set<String> held = sampled ? store.themeEvidence().sampled(dataSet.id()) : Set.of();
            for (SeriesVersion version : plan.versions()) {
                findIn(new ThemeScope(store, dataSet.id(), List.of(plan), version, falseAlarms), days, spool, held);
            }
        } catch (IOException e) {
            throw new TidewatchException(
                    "Cannot sort the posts for themes in " + services.folder().scratch() + ": " + e, e);
        }
    }

    private void findIn(ThemeScope scope, Span days, DaySpool spool, Set<String> held) throws IOException {
        SeriesVersion version = scope.version();
        Map<LocalDate, Long> counted = scope.postsByDay(days);
        ThemeHistory history = ThemeHistory.EMPTY;
        List<CheckedPost> dayBefore = List.of();
        var unsaved = new ArrayList<ThemeWriter.Day>();
        for (LocalDate date : spool.dates()) {
            long ofDay = counted.getOrDefault(date, 0L);
            double share = EmbeddedPost.shareRead(ofDay);
            List<EmbeddedPost> posts = ofDay == 0 ? List.of() : postsOf(spool, date, version, share);
            if (posts.isEmpty()) {
                continue;
            }
            var day = new ThemeDay(ThemePeriod.day(date, version.calendar().zone()), posts, share, history);
            history = day.history();
            if (sampled) {
                unsaved.add(scope.toStore(
                        day, day.inFull(dayBefore), day.hours((hour, size) -> true), day.members(held::contains)));
                dayBefore = day.sample();
            } else {
                unsaved.add(scope.toStore(day, day.inBrief(), List.of(), List.of()));
            }
            if (unsaved.size() == DAYS_IN_A_WRITE) {
                store.themeWriter().save(dataSet.id(), unsaved);
                unsaved.clear();
            }
        }
        store.themeWriter().save(dataSet.id(), unsaved);
    }

    /** Those that stand after the day's last record. */
    private static List<EmbeddedPost> postsOf(DaySpool spool, LocalDate date, SeriesVersion version, double share)
            throws IOException {
        var byId = new HashMap<String, EmbeddedPost>();
        String topic = version.id();
        spool.forEach(date, record -> {
            EmbeddedPost post = ThemeRecords.postOf(record, topic);
            if (post != null && (share == 1 || EmbeddedPost.drawOf(post.time(), post.text()) < share)) {
                byId.put(post.id(), post);
            } else {
                byId.remove(ThemeRecords.idOf(record));
            }
        });
        return List.copyOf(byId.values());
    }

    private void copyTopicTo(DaySpool spool) throws IOException {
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
                    spool.add(ThemeRecords.dateOf(record.value()), record.value());
                }
            }
        }
    }
}
