package org.tidewatch.runtime.doctor;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.tidewatch.core.Setting;
import org.tidewatch.core.settings.ClusterSettings;
import org.tidewatch.runtime.cluster.FlinkApi;
import org.tidewatch.runtime.cluster.KafkaCluster;
import org.tidewatch.sink.database.Database;

/** Tries the external services, and changes nothing in them. */
record ClusterChecks(ClusterSettings cluster, boolean offline) {
    private static final Setting OFFLINE = new Setting("offline");

    private static final int OLDEST_POSTGRES = 15;

    void addTo(CheckRunner runner) throws InterruptedException {
        var kafka = cluster.kafka();
        if (kafka != null) {
            connect(runner, "Kafka", () -> checkKafka(kafka));
        }
        var flink = cluster.flink();
        if (flink != null) {
            connect(runner, "Flink", () -> checkFlink(flink));
        }
        var postgres = cluster.postgres();
        if (postgres != null) {
            connect(runner, "PostgreSQL", () -> checkPostgres(Database.of(postgres)));
        }
        Path checkpoints = cluster.checkpoints();
        if (checkpoints != null) {
            runner.check("checkpoints", () -> checkFolder(checkpoints));
        }
    }

    private void connect(CheckRunner runner, String service, Callable<Finding> check) throws InterruptedException {
        runner.check(service, offline ? () -> Finding.warning("not tried, because of " + OFFLINE) : check);
    }

    private static Finding checkKafka(ClusterSettings.Kafka kafka) {
        int brokers = KafkaCluster.countBrokers(kafka);
        if (kafka.replication() != null && kafka.replication() > brokers) {
            return Finding.failed(
                    "replication is %s, but the brokers number %s".formatted(kafka.replication(), brokers));
        }
        String found = "%s answers; brokers: %s".formatted(kafka.servers(), brokers);
        if (brokers == 1 || Objects.equals(kafka.replication(), 1)) {
            return Finding.warning(
                    found + ". With one copy of each post, the loss of that broker's disk ends the live data set");
        }
        return Finding.ok(found);
    }

    private static Finding checkFlink(ClusterSettings.Flink flink) {
        try (var api = new FlinkApi(flink)) {
            var overview = api.overview();
            String found = "version %s at %s; slots: %s, of which free: %s"
                    .formatted(
                            overview.getVersion(),
                            flink.address(),
                            overview.getNumSlotsTotal(),
                            overview.getNumSlotsAvailable());
            return overview.getNumSlotsTotal() < flink.parallelism()
                    ? Finding.failed(
                            found + ". The parallelism is " + flink.parallelism() + "; start more TaskManagers")
                    : Finding.ok(found);
        }
    }

    private static Finding checkPostgres(Database database) {
        Database.Facts facts = database.examine();
        if (facts.version() < OLDEST_POSTGRES) {
            return Finding.failed("version %s is too old; use %s or newer".formatted(facts.version(), OLDEST_POSTGRES));
        }
        if (!facts.encoding().equals("UTF8")) {
            return Finding.failed("the database's encoding is " + facts.encoding() + "; make one with UTF8");
        }
        if (!facts.mayCreate()) {
            return Finding.failed(database.user() + " may not make tables; let that user own the database");
        }
        return Finding.ok("version %s, %s, %s"
                .formatted(
                        facts.version(),
                        facts.encrypted() ? "over TLS" : "without TLS",
                        facts.timescale() == null ? "without TimescaleDB" : "with TimescaleDB " + facts.timescale()));
    }

    private static Finding checkFolder(Path folder) {
        return Files.isDirectory(folder) && Files.isWritable(folder)
                ? Finding.ok(folder + " can be written")
                : Finding.failed(folder + " is not a folder that this user can write; make or mount it");
    }
}
