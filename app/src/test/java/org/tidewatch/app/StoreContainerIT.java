package org.tidewatch.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.postgresql.PostgreSQLContainer;
import org.testcontainers.utility.DockerImageName;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.series.Outcome;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.Progress;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.database.Database;
import org.tidewatch.sink.intake.Batch;

/** The store on a TimescaleDB server, as in a cluster. */
class StoreContainerIT {
    @Test
    void migratesAndStores() {
        boolean configured = System.getenv("DOCKER_HOST") != null || Files.exists(Path.of("/var/run/docker.sock"));
        assumeTrue(
                configured && DockerClientFactory.instance().isDockerAvailable(), "Skipped: there is no Docker engine");
        var image = DockerImageName.parse("timescale/timescaledb:2.22.1-pg17").asCompatibleSubstituteFor("postgres");
        try (var server = new PostgreSQLContainer(image).withEnv("TIMESCALEDB_TELEMETRY", "off")) {
            server.start();
            try (var store =
                    Store.open(new Database(server.getJdbcUrl(), server.getUsername(), server.getPassword()))) {
                var plan = new Plan(Map.of("rain", "rain"), "UTC", "none");
                store.dataSets().create(new DataSet("one", "One", DataSet.Kind.REPLAY), plan);
                store.write(
                        "one",
                        new Batch(
                                List.of(new Progress(Progress.END, Map.of(Outcome.COUNTED, 3L))), List.of(), Map.of()));
                assertThat(store.dataSets().plansOf("one")).containsExactly(plan);
                assertThat(store.dataSets().find("one").orElseThrow().accounts())
                        .isEqualTo(Map.of(Outcome.COUNTED, 3L));
            }
        }
    }
}
