package org.tidewatch.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tidewatch.core.settings.ClusterSettings.EMBEDDED;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.DriverManager;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.tidewatch.core.Setting;
import org.tidewatch.core.settings.ClusterSettings;
import org.tidewatch.core.settings.Secret;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.record.RecordingReader;
import org.tidewatch.runtime.backup.BackupFile;
import org.tidewatch.runtime.backup.Restore;
import org.tidewatch.runtime.embedded.Services;
import org.tidewatch.runtime.embedded.StateFolder;
import org.tidewatch.sink.database.Database;
import org.tidewatch.sink.embedded.EmbeddedPostgres;

/** Each release leaves a backup of {@link SavedRun}, which holds every format, and each later one must carry on from it. */
class BackupIT {
    private static final Path SAVED = Path.of("src/test/resources/org/tidewatch/app/saved");

    @TempDir
    private Path folder;

    static List<Path> savedByReleases(@TempDir Path scratch) throws Exception {
        String release = System.getProperty("tidewatch.save");
        if (release != null) {
            Path backup = Files.createDirectories(SAVED).resolve(release + ".zip");
            Files.deleteIfExists(backup);
            SavedRun.save(scratch, EMBEDDED, backup);
            FileUtils.cleanDirectory(scratch.toFile());
        }
        try (var backups = Files.list(SAVED)) {
            return backups.sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("savedByReleases")
    void whatAReleaseSavedCarriesOnElsewhere(Path backup) throws Exception {
        Path state = folder.resolve("restored, with spaces");
        restore(backup, state, EMBEDDED);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(state.resolve("pseudonyms.secret"))))
                .isEqualTo("rw-------");

        assertThat(filesIn(state.resolve("checkpoints")))
                .as("a checkpoint names these by their old place")
                .anyMatch(file -> file.getParent().endsWith("shared"));
        assertThat(recordedIn(state))
                .hasSizeGreaterThanOrEqualTo(SavedRun.STORED)
                .noneMatch(Item.Reject.class::isInstance);
        SavedRun.assertCarriesOn(state, EMBEDDED);
    }

    @Test
    @EnabledIfSystemProperty(named = "tidewatch.long", matches = "true", disabledReason = "Runs with -Plong")
    void onExternalServicesItCarriesOnOnlyWhileKafkaIsUnchanged() throws Exception {
        try (var host = StateFolder.open(folder.resolve("host"));
                var services = new Services(host, false)) {
            services.store();
            Database server = EmbeddedPostgres.runningIn(host.resolve(StateFolder.POSTGRES))
                    .orElseThrow();
            Path backup = folder.resolve("backup.zip");
            ClusterSettings first = external(services, server, "first");
            SavedRun.save(folder.resolve("first"), first, backup);
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(backup)))
                    .isEqualTo("rw-------");

            ClusterSettings second = external(services, server, "second");
            Path state = folder.resolve("second");
            assertThatThrownBy(() -> restore(backup, state, first)).hasMessageContaining("live exists");
            var onUsedDatabase =
                    new ClusterSettings(first.kafka(), null, first.postgres(), second.checkpoints(), first.secret());
            assertThatThrownBy(() -> restore(backup, state, onUsedDatabase)).hasMessageContaining("holds data");
            var otherSecret = new ClusterSettings(
                    first.kafka(), null, second.postgres(), second.checkpoints(), new Secret("another"));
            assertThatThrownBy(() -> restore(backup, state, otherSecret)).hasMessageContaining("Set cluster.secret");

            FileUtils.deleteDirectory(first.checkpoints().toFile());
            restore(backup, state, second);
            SavedRun.assertCarriesOn(state, second);

            assertThatThrownBy(() -> restore(backup, folder.resolve("third"), external(services, server, "third")))
                    .hasMessageContainingAll("not as they were", new Setting("results").toString());
        }
    }

    /** One Kafka and one secret, with a new database and a new folder for checkpoints. */
    private ClusterSettings external(Services services, Database server, String name) throws Exception {
        try (var connection = DriverManager.getConnection(server.url(), server.user(), server.password());
                var statement = connection.createStatement()) {
            statement.execute("create database " + name);
        }
        var client = new HashMap<String, Secret>();
        services.kafka().settings().forEach((key, value) -> client.put(key, new Secret(value)));
        return new ClusterSettings(
                new ClusterSettings.Kafka(
                        client.remove("bootstrap.servers").value(), client, Services.parallelism(), null),
                null,
                new ClusterSettings.Postgres(
                        server.url().replace("/postgres?", "/" + name + "?"),
                        server.user(),
                        new Secret(server.password())),
                folder.resolve("checkpoints " + name),
                new Secret("s".repeat(32)));
    }

    private static void restore(Path file, Path state, ClusterSettings cluster) throws IOException {
        try (var backup = BackupFile.open(file);
                var target = StateFolder.open(state, cluster)) {
            new Restore(backup, target, notice -> {}).all();
        }
    }

    private static List<Item> recordedIn(Path state) throws IOException {
        var items = new ArrayList<Item>();
        for (Path file : filesIn(state.resolve("recording/feed"))) {
            try (var in = new GZIPInputStream(Files.newInputStream(file))) {
                List<String> lines = IOUtils.readLines(in, StandardCharsets.UTF_8);
                var reader = new RecordingReader(file.toString(), lines.get(0), items::add);
                lines.forEach(line -> reader.read(line, 0));
            }
        }
        return items;
    }

    private static List<Path> filesIn(Path top) throws IOException {
        try (Stream<Path> tree = Files.walk(top)) {
            return tree.filter(Files::isRegularFile).toList();
        }
    }
}
