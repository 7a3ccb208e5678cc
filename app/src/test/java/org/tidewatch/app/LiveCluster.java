package org.tidewatch.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.tidewatch.app.ClusterFixture.launch;
import static org.tidewatch.app.LiveRig.DAY;
import static org.tidewatch.app.LiveRig.ID;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitions;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.Reach;
import org.tidewatch.core.settings.ClusterSettings;
import org.tidewatch.core.settings.Secret;
import org.tidewatch.core.settings.Settings;
import org.tidewatch.core.settings.SettingsFile;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;
import org.tidewatch.runtime.Resources;
import org.tidewatch.runtime.cluster.FlinkCluster;
import org.tidewatch.runtime.live.Role;
import org.tidewatch.runtime.pipeline.Checkpoints;
import org.tidewatch.runtime.pipeline.Recipe;
import org.tidewatch.sink.Store;

/**
 * A live installation in pieces: two ingests in this process, whose clock the test drives, and two processes that share
 * the other roles and are both sinks.
 */
final class LiveCluster implements AutoCloseable {
    private static final long START =
            InventedArchive.FIRST.atStartOfDay(ZoneOffset.UTC).toInstant().toEpochMilli();
    /** Coverage counts only if it is reported within the lateness. */
    private static final int DAYS_BETWEEN_TICKS = 5;

    private final Resources resources = new Resources();
    private final ClusterFixture fixture;
    private final Store store;
    private final Path settings;
    private final ClusterSettings cluster;
    private final Recipe recipe;
    private final WebhookInbox inbox;
    private final Launched web;
    private LiveRig ingest;

    LiveCluster(ClusterFixture fixture, Store store) throws Exception {
        this.fixture = fixture;
        this.store = store;
        try {
            inbox = resources.hold(new WebhookInbox());
            settings =
                    fixture.cluster.settings("live", 1, "retention: {lateness: 7d}\n" + inbox.settings(fixture.folder));
            Settings read = SettingsFile.load(settings, List.of(), Map.of());
            cluster = read.cluster();
            Recipe usual = Recipe.of(read, notice -> {});
            var plan = new Plan(
                    Map.of(ClusterFixture.TOPIC, ClusterFixture.TOPIC),
                    "UTC",
                    usual.plan().model(),
                    Map.of("feed", Reach.WHOLE),
                    List.of());
            recipe = new Recipe(plan, usual.schedule(), usual.scoring(), usual.detector());
            resources.hold((AutoCloseable) () -> command("submit", "--stop"));
            resources.hold(run("job,alerts,sink"));
            web = resources.hold(run("sink,web"));
            ingest = rig("ingest", cluster);
            ingest.clock.set(START);
            ingest.start(recipe, false);
        } catch (Exception e) {
            resources.close();
            throw e;
        }
    }

    /** Posts the archive's days, of which the first may be repeats, and returns once Kafka has them. */
    void feedDays(int from, int until) {
        for (int day = from; day < until; day++) {
            LocalDate date = InventedArchive.FIRST.plusDays(day);
            long end = START + (day + 1) * DAY;
            long now = ingest.clock.accumulateAndGet(end, Math::max);
            fixture.rows.stream()
                    .filter(row -> row.date().equals(date))
                    .forEach(row -> ingest.post(
                            Long.toString(row.id()), row.author(), row.time().toEpochMilli(), row.text()));
            if (!date.equals(InventedArchive.EMPTY)) {
                ingest.feed.covered(new Span(end - DAY, end));
            }
            if (day % DAYS_BETWEEN_TICKS == 0 || day == until - 1) {
                String cursor = "day " + day + " at " + now;
                ingest.feed.cursor(cursor);
                await().atMost(Launched.PATIENCE)
                        .until(() -> store.collection().cursorOf(ID, "feed").equals(Optional.of(cursor)));
            }
        }
    }

    void handIngestToItsStandby() throws Exception {
        LiveRig standby = rig("standby", cluster);
        standby.clock.set(ingest.clock.get());
        var collecting = standby.begin(recipe, false);
        await().atMost(Launched.PATIENCE).until(() -> standby.notices.toString().contains("Standing by"));
        assertThat(collecting).isNotDone();

        ingest.stop();
        assertThat(collecting).succeedsWithin(Launched.PATIENCE);
        assertThat(standby.cursorAtStart).startsWith("day ");
        ingest = standby;
    }

    /** As an operator of Kafka might. The job that is running does not read them. */
    void addPartitions() throws Exception {
        try (var admin = Admin.create(cluster.kafka().access().with(Map.of()))) {
            var more = NewPartitions.increaseTo(cluster.kafka().partitions() + 3);
            admin.createPartitions(Map.of(DataSet.LIVE.postsTopic(), more))
                    .all()
                    .get();
        }
    }

    void awaitOperatorMetrics() throws IOException {
        URI link = web.link();
        MetricsPage.awaitOperators(link.resolve("/metrics"), link.getQuery().replaceFirst(".*token=([^&]*).*", "$1"));
    }

    /** As a JobManager that restarts would, so that the role {@code job} has to send it again. */
    void loseTheJob() throws IOException {
        String lost = fixture.newestJob();
        try (var flink = new FlinkCluster(cluster)) {
            flink.cancel(ID);
        }
        await().atMost(Launched.PATIENCE).until(() -> !fixture.newestJob().equals(lost));
    }

    /** As {@code run} does by itself. */
    void restartIngest() throws Exception {
        ingest.abandon();
        await().atMost(Launched.PATIENCE)
                .ignoreExceptions()
                .until(() -> store.collection().clocksOf(ID).isPresent());
        ingest.start(recipe, false);
    }

    void awaitCounted() {
        long now = ingest.clock.incrementAndGet();
        await().atMost(Launched.PATIENCE)
                .until(() -> store.collection().countedUntil(ID).orElse(0L) >= now);
    }

    /** As {@code date,topic,signal}. */
    List<String> alarmingDays() {
        var days = new ArrayList<String>();
        store.alerts()
                .forEach(
                        ID,
                        Grain.DAY,
                        stored -> days.add(String.join(
                                ",",
                                stored.date().toString(),
                                stored.version().topic(),
                                stored.alert().signal())));
        return days;
    }

    void assertEachEpisodeWasSentUnderOneId() throws SQLException {
        // A sink that lost the database while it was sending holds its recipient for five minutes. They pass here.
        fixture.column("update recipient set busy_until = now() returning name");
        await().atMost(Launched.PATIENCE)
                .until(() -> fixture.column("select 1 from outbox where state <> 'DELIVERED'")
                        .isEmpty());

        var idsByNews = new HashMap<List<String>, Set<String>>();
        var opened = new HashSet<String>();
        for (WebhookInbox.Message message : inbox.messages) {
            JsonNode data = message.data();
            List<String> news = message.type().equals("episode.opened")
                    ? List.of(data.get("topic").asText(), data.get("opened").asText())
                    : List.of(data.get("episode").asText(), data.get("sequence").asText());
            idsByNews.computeIfAbsent(news, unused -> new HashSet<>()).add(message.id());
            opened.add(data.get("episode").asText());
        }
        assertThat(idsByNews.values()).isNotEmpty().allMatch(ids -> ids.size() == 1);
        assertThat(opened)
                .containsAll(
                        fixture.column("select episode from alert where data_set = 'live' and episode is not null"));
    }

    /** Asks the process that serves the dashboard. */
    JsonNode api(String endpoint) throws IOException {
        return web.api(endpoint, "");
    }

    void assertANewTopicIsCountedByTheSameJob() throws IOException {
        String job = fixture.newestJob();
        long yesterday = START + 39 * DAY;
        long soups = fixture.rows.stream()
                .filter(row ->
                        row.time().toEpochMilli() >= yesterday && row.text().startsWith("Soup"))
                .count();
        ingest.topics.set(Map.of(ClusterFixture.TOPIC, ClusterFixture.TOPIC, "soup", "soup"));

        await().atMost(Launched.PATIENCE)
                .untilAsserted(() -> assertThat(ingest.row("soup", Grain.DAY, yesterday))
                        .isNotNull()
                        .returns(soups, row -> row.tally().amountOf("posts").count()));
        assertThat(fixture.newestJob()).isEqualTo(job);
    }

    void assertStrangersAreRefused() throws IOException {
        ingest.stop();
        assertRefused(
                new ClusterSettings(cluster.kafka(), null, cluster.postgres(), null, new Secret("another")),
                "made with another secret");
        assertRefused(
                new ClusterSettings(null, null, cluster.postgres(), null, cluster.secret()), "from another Kafka");
        assertRefused(new ClusterSettings(cluster.kafka(), null, null, null, cluster.secret()), "with another store");
        assertThatThrownBy(() -> new Checkpoints(fixture.folder("empty")).requireStateOf(store, DataSet.LIVE))
                .hasMessageContaining("holds no checkpoint");
    }

    private void assertRefused(ClusterSettings other, String cause) throws IOException {
        LiveRig stranger = rig(cause, other);
        assertThatThrownBy(() -> stranger.start(recipe, false)).hasMessageContaining(cause);
    }

    /** Runs a command on a host that holds no state, and returns what it printed. */
    String command(Object... arguments) throws Exception {
        Object[] all = Stream.concat(Stream.of(arguments), Stream.of("--config", settings))
                .toArray();
        try (var command = launch(fixture.folder("operator"), all)) {
            return command.exits(0).out();
        }
    }

    @Override
    public void close() {
        resources.close();
    }

    private Launched run(String roles) throws IOException {
        return launch(fixture.folder(roles), "run", "--role", roles, "--config", settings, "--port", 0);
    }

    private LiveRig rig(String name, ClusterSettings shared) throws IOException {
        var rig = resources.hold(new LiveRig(fixture.folder(name), shared, Set.of(Role.INGEST)));
        resources.hold((AutoCloseable) rig::abandon);
        return rig;
    }
}
