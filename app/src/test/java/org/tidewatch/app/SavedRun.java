package org.tidewatch.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.tidewatch.app.LiveRig.HOUR;
import static org.tidewatch.app.LiveRig.ID;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.Records;
import org.tidewatch.core.count.Schedule;
import org.tidewatch.core.detect.SpikeDetector;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.series.CustomTally;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.Progress;
import org.tidewatch.core.series.Reach;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.SignalUpdate;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.series.Tally;
import org.tidewatch.core.settings.ClusterSettings;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;
import org.tidewatch.ingest.Item;
import org.tidewatch.runtime.backup.Backup;
import org.tidewatch.runtime.embedded.StateFolder;
import org.tidewatch.runtime.live.Role;
import org.tidewatch.runtime.pipeline.Recipe;
import org.tidewatch.sink.intake.Batch;

/**
 * A live run that is backed up with posts at every stage: some in the store and the job's state alone, some in the topics
 * behind the job, and some in the topic before it. So its counts come out right only if every format is read.
 */
final class SavedRun {
    static final int STORED = 1000;

    private static final long DAY = Instant.parse("2024-03-04T00:00:00Z").toEpochMilli();
    private static final Recipe RECIPE = new Recipe(
            new Plan(Map.of("rain", "rain"), "UTC", Scorer.OFF.fingerprint(), Map.of("feed", Reach.WHOLE), List.of()),
            Schedule.DEFAULT,
            null,
            SpikeDetector.defaults("UTC"));

    private static final CustomTask STANCE =
            new CustomTask("stance", "v1", "On rain", true, false, List.of("favour", "against"), List.of("favour"));
    private static final Plan WITH_STANCE = RECIPE.plan().scoredBy(Scorer.OFF.fingerprint(), List.of(STANCE));
    private static final List<CustomTally> DAY_BEFORE = List.of(new CustomTally(
            STANCE, 0.5, new Tally(new long[] {7, 4, 3}, new long[] {5, 3, 2}, new long[3], new long[3]), 2));

    private SavedRun() {}

    static void save(Path state, ClusterSettings cluster, Path backup) throws Exception {
        try (var rig = new LiveRig(state, cluster, Role.ALL)) {
            rig.start(RECIPE, true);
            for (int i = 0; i < STORED; i++) {
                rig.post("p" + i, "a" + i % 100, DAY, i % 2 == 0 ? "rain" : "sun");
            }
            rig.pass(HOUR);
            rig.stop();
            emptyPostsTopic(rig);

            rig.roles = Set.of(Role.INGEST, Role.JOB, Role.ALERTS);
            rig.start(RECIPE, true);
            rig.feed.accept(new Item.RawDeletion("p0"));
            collect(rig, "q", 10);
            awaitJob(rig, rig.clock.incrementAndGet());
            rig.stop();

            rig.roles = Set.of(Role.INGEST);
            rig.start(new Recipe(WITH_STANCE, RECIPE.schedule(), null, RECIPE.detector()), true);
            storeDayBefore(rig);
            rig.feed.accept(new Item.RawDeletion("p2"));
            collect(rig, "r", 5);
            assertThat(rain(rig).count()).isEqualTo(STORED / 2);
        }
        try (var folder = StateFolder.open(state, cluster)) {
            Backup.ofAll(folder, backup);
        }
    }

    static void assertCarriesOn(Path state, ClusterSettings cluster) throws Exception {
        try (var rig = new LiveRig(state, cluster, Role.ALL)) {
            assertThat(rain(rig)).isEqualTo(new Amount(STORED / 2, 50, 0, 0));
            rig.clock.set(DAY + 4 * HOUR);
            rig.start(RECIPE, true);
            assertThat(rig.cursorAtStart).isEqualTo("after r");

            rig.post("p0", "a0", DAY, "rain");
            rig.post("p6", "a6", DAY, "rain");
            rig.post("q1", "q", DAY, "rain from q");
            rig.post("r1", "r", DAY, "rain from r");
            rig.feed.accept(new Item.RawDeletion("p4"));
            rig.post("new", "a8", DAY, "rain from a known author");
            rig.pass(HOUR);

            int posts = STORED / 2 + 10 + 5 - 3 + 1;
            assertThat(rain(rig)).isEqualTo(new Amount(posts, 52, 0, 0));
            assertThat(rig.row("rain", Grain.DAY, DAY - LiveRig.DAY).custom()).isEqualTo(DAY_BEFORE);
            // The backlog was collected for a signal that this run lacks, which leaves a gap and no zero.
            assertThat(rig.row("rain", Grain.DAY, DAY).custom()).isEmpty();
            assertThat(rig.store().signals().missingPostsSince(ID, WITH_STANCE, DAY))
                    .containsExactly("stance");
            assertThat(rig.store().signals().missingPostsSince(ID, WITH_STANCE, DAY + HOUR))
                    .isEmpty();
            String topic = RECIPE.plan().versions().get(1).id();
            await().atMost(Launched.PATIENCE)
                    .untilAsserted(() -> assertThat(rig.store().evidence().latestTexts(ID, topic, STORED))
                            .hasSize(posts)
                            .contains("rain", "rain from q", "rain from r"));
        }
    }

    /** Written directly, as what a model scored would tie the backup to that model. */
    private static void storeDayBefore(LiveRig rig) {
        var series = new SeriesKey(WITH_STANCE.versions().get(1).id(), Slice.ALL);
        var day = new Bucket(Grain.DAY, DAY - LiveRig.DAY, DAY);
        var row = new SignalRow(series, day, 1, Stage.CLOSED, 1, Tally.zero(), null, DAY_BEFORE);
        rig.store().write(ID, new Batch(List.of(row), List.of(), Map.of()));
    }

    private static Amount rain(LiveRig rig) {
        return rig.row("rain", Grain.DAY, DAY).tally().amountOf("posts");
    }

    /** Returns once the posts are in Kafka. */
    private static void collect(LiveRig rig, String author, int posts) {
        for (int i = 0; i < posts; i++) {
            rig.post(author + i, author, DAY, "rain from " + author);
        }
        long from = rig.clock.getAndAdd(HOUR);
        rig.feed.covered(new Span(from, from + HOUR));
        rig.feed.cursor("after " + author);
        await().atMost(Launched.PATIENCE)
                .until(() -> rig.store().collection().cursorOf(ID, "feed").equals(Optional.of("after " + author)));
    }

    /** As retention would. Otherwise a job that had lost its state could count them again, unnoticed. */
    private static void emptyPostsTopic(LiveRig rig) throws Exception {
        String topic = DataSet.LIVE.postsTopic();
        try (var admin = Admin.create(rig.services.kafka().with(Map.of()))) {
            for (var partition : admin.describeTopics(List.of(topic))
                    .allTopicNames()
                    .get()
                    .get(topic)
                    .partitions()) {
                admin.deleteRecords(Map.of(
                                new TopicPartition(topic, partition.partition()), RecordsToDelete.beforeOffset(-1)))
                        .all()
                        .get();
            }
        }
    }

    private static void awaitJob(LiveRig rig, long clock) {
        var bytes = new ByteArrayDeserializer();
        var settings = rig.services.kafka().with(Map.of("auto.offset.reset", "earliest"));
        try (var signals = new KafkaConsumer<>(settings, bytes, bytes)) {
            signals.assign(List.of(new TopicPartition(DataSet.LIVE.signalsTopic(), 0)));
            await().atMost(Launched.PATIENCE).pollInSameThread().until(() -> {
                for (var record : signals.poll(Duration.ofSeconds(1))) {
                    if (Records.read(record.value(), SignalUpdate.class) instanceof Progress progress
                            && progress.clock() >= clock) {
                        return true;
                    }
                }
                return false;
            });
        }
    }
}
