package org.tidewatch.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.testcontainers.DockerClientFactory;
import org.tidewatch.app.external.Cluster;
import org.tidewatch.app.external.ContainerCluster;
import org.tidewatch.app.external.LocalCluster;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.database.Database;

/** An invented archive, what the embedded services make of it, and a cluster to compare with. */
final class ClusterFixture implements AutoCloseable {
    static final String TOPIC = "flood";

    final Path folder = Files.createTempDirectory("tidewatch-cluster");
    /** No two texts are alike, so the model has to score each. */
    final List<InventedArchive.Row> rows = InventedArchive.rows(100).stream()
            .map(row ->
                    new InventedArchive.Row(row.id(), row.author(), row.time(), row.text() + " " + row.id() % 10_000))
            .toList();

    final Path embedded = folder("embedded");
    final Cluster cluster;

    ClusterFixture() throws Exception {
        InventedArchive.write(folder.resolve("posts.csv"), rows);
        try (var replay = replay(embedded)) {
            replay.exits(0);
        }
        cluster = useContainers()
                ? new ContainerCluster(folder)
                : new LocalCluster(folder, Path.of("target", "lib").toAbsolutePath(), false);
    }

    /** A working directory, with a state folder of its own, as another host would have. */
    Path folder(String name) throws IOException {
        return Files.createDirectories(folder.resolve(name));
    }

    Launched replay(Path directory, Object... more) throws IOException {
        List<Object> usual = List.of(
                "replay",
                folder.resolve("posts.csv"),
                "--topic",
                TOPIC + "=" + TOPIC,
                "--out",
                "signals.csv",
                "--alerts",
                "alerts.csv");
        return launch(directory, Stream.concat(usual.stream(), Stream.of(more)).toArray());
    }

    static Launched launch(Path directory, Object... arguments) throws IOException {
        return new Launched(directory, Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
    }

    Store openStore() {
        return Store.open(new Database("jdbc:" + cluster.postgresUrl(), "tidewatch", Cluster.PASSWORD));
    }

    /** The first column of a statement's rows. */
    List<String> column(String sql) throws SQLException {
        try (var connection =
                        DriverManager.getConnection("jdbc:" + cluster.postgresUrl(), "tidewatch", Cluster.PASSWORD);
                var statement = connection.createStatement();
                var rows = statement.executeQuery(sql)) {
            var values = new ArrayList<String>();
            while (rows.next()) {
                values.add(rows.getString(1));
            }
            return values;
        }
    }

    JsonNode flink(String path) throws IOException {
        return new ObjectMapper().readTree(Cluster.get(cluster.flinkPort(), path));
    }

    /** The path of the job that was started last, in Flink's API. */
    String newestJob() throws IOException {
        var jobs = new ArrayList<JsonNode>();
        flink("/jobs/overview").get("jobs").forEach(jobs::add);
        return "/jobs/"
                + Collections.max(
                                jobs,
                                Comparator.comparingLong(
                                        job -> job.get("start-time").asLong()))
                        .get("jid")
                        .asText();
    }

    void assertNewestJobRestoredASavepoint(int parallelism) throws IOException {
        assertThat(flink(newestJob() + "/config")
                        .at("/execution-config/job-parallelism")
                        .asInt())
                .isEqualTo(parallelism);
        assertThat(flink(newestJob() + "/checkpoints")
                        .at("/latest/restored/external_path")
                        .asText())
                .contains("/savepoint-");
    }

    @Override
    public void close() {
        cluster.close();
        // With the property, the logs stay to be read.
        if (!Boolean.getBoolean("tidewatch.keep")) {
            FileUtils.deleteQuietly(folder.toFile());
        }
    }

    private static boolean useContainers() {
        boolean configured = System.getenv("DOCKER_HOST") != null || Files.exists(Path.of("/var/run/docker.sock"));
        return !Boolean.getBoolean("tidewatch.local")
                && configured
                && DockerClientFactory.instance().isDockerAvailable();
    }
}
