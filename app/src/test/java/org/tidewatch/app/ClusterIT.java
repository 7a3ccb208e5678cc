package org.tidewatch.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.tidewatch.app.ClusterFixture.launch;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tidewatch.app.external.Cluster;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.series.Outcome;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.series.DataSetState;

/** Tidewatch on external services, with the model inside the job. Run it with {@code -Pcluster}. */
@EnabledIfSystemProperty(named = "tidewatch.cluster", matches = "true")
class ClusterIT {
    /** Forty days in twenty seconds, and in an hour. */
    private static final int BRISK = 172_800;

    private static final int SLOW = 960;

    private static ClusterFixture fixture;
    private static Cluster cluster;
    private static Store store;

    @BeforeAll
    static void start() throws Exception {
        fixture = new ClusterFixture();
        cluster = fixture.cluster;
        store = fixture.openStore();
    }

    @AfterAll
    static void stop() {
        try (var services = fixture;
                var opened = store) {
            // Closed, if they started.
        }
    }

    @Test
    void aReplayThatIsRescaledThroughASavepointGivesTheEmbeddedResult() throws Exception {
        Path directory = fixture.folder("rescaled");
        try (var first = fixture.replay(directory, "--config", cluster.settings("one", 1, ""), "--speed", SLOW)) {
            awaitFirstCounts(first);
        }
        try (var second = fixture.replay(directory, "--config", cluster.settings("two", 2, ""))) {
            second.exits(0);
        }

        fixture.assertNewestJobRestoredASavepoint(2);
        assertSameAsEmbedded(directory);
        assertThat(cluster.checkpoints()).isDirectoryNotContaining("glob:**/replay-*");
    }

    @Test
    void aReplayOutlivesItsTaskManagerBrokerAndDatabase() throws Exception {
        Path directory = fixture.folder("crashed");
        try (var replay = fixture.replay(directory, "--config", cluster.settings("two", 2, ""), "--speed", BRISK)) {
            awaitFirstCounts(replay);
            cluster.crashAndRestart();
            replay.exits(0);
        }

        String job = fixture.newestJob();
        assertThat(fixture.flink(job + "/checkpoints").at("/counts/restored").asInt())
                .isPositive();
        assertSameAsEmbedded(directory);
        assertThat(cluster.flinkLogs()).contains("Checkpoints are synced to disk");
        var shown = new StringBuilder(cluster.flinkLogs());
        for (String page : List.of("", "/plan", "/config", "/exceptions", "/jobmanager/config")) {
            shown.append(fixture.flink(job + page));
        }
        shown.append(Files.readString(directory.resolve("state, with spaces").resolve("tidewatch.0.log")));
        assertThat(shown.indexOf(Cluster.PASSWORD)).isNegative();
    }

    @Test
    void separateProcessesCountLiveAsTheEmbeddedReplayDoes() throws Exception {
        try (var live = new LiveCluster(fixture, store)) {
            live.feedDays(0, 10);
            live.awaitCounted();
            live.addPartitions();
            live.handIngestToItsStandby();
            live.feedDays(10, 12);
            live.awaitCounted();
            live.awaitOperatorMetrics();
            live.loseTheJob();
            live.feedDays(8, 20);
            live.awaitCounted();

            live.command("submit", "--parallelism", 2);
            fixture.assertNewestJobRestoredASavepoint(2);
            live.feedDays(18, 37);
            cluster.crashAndRestart();
            live.restartIngest();
            live.feedDays(33, 40);
            live.awaitCounted();

            assertThat(rowsOf(live.command("export", "live"), 8)).isEqualTo(rowsOf(embedded("signals.csv"), 8));
            await().atMost(Launched.PATIENCE)
                    .untilAsserted(() -> assertThat(live.alarmingDays()).isEqualTo(rowsOf(embedded("alerts.csv"), 3)));
            live.assertEachEpisodeWasSentUnderOneId();
            assertThat(live.api("datasets").toString()).contains("\"live\"");
            live.assertANewTopicIsCountedByTheSameJob();
            String lastPost =
                    Long.toString(fixture.rows.get(fixture.rows.size() - 1).id());
            assertThat(live.command("erase", "--post", lastPost)).endsWith(": 1\n");
            live.assertStrangersAreRefused();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"flink|postgres|checkpoints|secret", "kafka|flink"})
    void servicesThatAreLeftOutRunEmbedded(String leftOut) throws Exception {
        Path settings = cluster.settings("mixed", 1, "");
        Files.writeString(settings, Files.readString(settings).replaceAll("(?m)^  (" + leftOut + "):.*$", ""));
        Path directory = fixture.folder("without " + leftOut);

        try (var replay = fixture.replay(directory, "--config", settings)) {
            replay.exits(0);
        }
        assertSameAsEmbedded(directory);
    }

    @Test
    void doctorTriesEachServiceAndRepeatsNoPassword() throws Exception {
        Path settings = cluster.settings("doctor", 2, "");
        Files.writeString(fixture.folder.resolve("wrong"), "wrong-" + Cluster.PASSWORD);
        Files.writeString(settings, Files.readString(settings).replace("{file: password}", "{file: wrong}"));

        try (var doctor = launch(fixture.folder("doctor"), "doctor", "--config", settings, "--port", 0)) {
            assertThat(doctor.exits(1).out())
                    .containsPattern("warning +Kafka .*brokers: 1")
                    .containsPattern("ok +Flink .*slots: 2")
                    .containsPattern("failed +PostgreSQL .*password authentication failed")
                    .containsPattern("ok +checkpoints")
                    .doesNotContain(Cluster.PASSWORD);
        }
    }

    private static void awaitFirstCounts(Launched replay) throws IOException {
        await().atMost(Launched.PATIENCE)
                .until(() -> !replay.process.isAlive()
                        || store.dataSets().list().stream()
                                .filter(stored -> stored.dataSet().kind() == DataSet.Kind.REPLAY)
                                .anyMatch(stored -> stored.state() == DataSetState.RUNNING
                                        && stored.accounts().containsKey(Outcome.COUNTED)));
        assertThat(replay.process.isAlive())
                .as("is in mid-run; it said: %s", replay.err())
                .isTrue();
    }

    private static void assertSameAsEmbedded(Path directory) throws IOException {
        assertThat(embedded("alerts.csv")).contains(InventedArchive.FLOOD + ",flood,posts");
        for (String file : List.of("signals.csv", "alerts.csv")) {
            assertThat(directory.resolve(file)).hasSameTextualContentAs(fixture.embedded.resolve(file));
        }
    }

    private static String embedded(String file) throws IOException {
        return Files.readString(fixture.embedded.resolve(file));
    }

    /** The first columns of the archive's days, with no header. */
    private static List<String> rowsOf(String csv, int columns) {
        return csv.lines()
                .filter(line ->
                        line.compareTo(InventedArchive.FIRST.plusDays(40).toString()) < 0)
                .map(line -> String.join(",", List.of(line.split(",")).subList(0, columns)))
                .toList();
    }
}
