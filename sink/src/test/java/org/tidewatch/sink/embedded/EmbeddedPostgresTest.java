package org.tidewatch.sink.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.database.Database;

/** The tests share one folder, as a first start takes seconds. Each leaves the server stopped. */
class EmbeddedPostgresTest {
    private static Path folder;

    @BeforeAll
    static void startAfterAnInterruptedFirstStart(@TempDir Path temporary) throws Exception {
        folder = temporary.resolve("state with spaces");
        Path leftover = Files.createDirectories(folder.resolve("unfinished-1"));
        Files.writeString(leftover.resolve("PG_VERSION"), "17");
        Files.writeString(folder.resolve("password"), "");

        try (var postgres = EmbeddedPostgres.start(folder);
                Connection connection = connect(postgres.database())) {
            connection.createStatement().execute("create table kept as select 'from the first run' as note");
        }
        assertThat(leftover).doesNotExist();
    }

    @Test
    void isDurableAndPrivate() throws Exception {
        try (var postgres = EmbeddedPostgres.start(folder)) {
            Database database = postgres.database();

            assertThat(ask(database, "show server_version")).startsWith("17.");
            assertThat(ask(database, "show fsync")).isEqualTo("on");
            assertThat(ask(database, "show synchronous_commit")).isEqualTo("on");
            assertThat(ask(database, "show listen_addresses")).isEqualTo("127.0.0.1");
            assertThat(ask(database, "show unix_socket_directories")).isEmpty();
            assertThat(ask(database, "select string_agg(distinct auth_method, ',') from pg_hba_file_rules"))
                    .isEqualTo("scram-sha-256");
            assertThat(database.toString()).doesNotContain(database.password());
            assertThatThrownBy(() -> Store.open(new Database(database.url(), database.user(), "wrong")))
                    .isInstanceOf(TidewatchException.class)
                    .hasMessageContaining("password authentication failed");
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void onlyItsOwnerCanReadThePassword() throws IOException {
        assertThat(Files.getPosixFilePermissions(folder.resolve("password")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    @Test
    void theLastToLeaveStopsTheServer() throws Exception {
        var first = EmbeddedPostgres.start(folder);
        try (var second = EmbeddedPostgres.start(folder);
                Connection connection = connect(second.database())) {
            first.close();

            assertThat(second.wasJoined()).isTrue();
            assertThat(connection.isValid(5)).isTrue();
        }
        assertThat(folder.resolve("data/postmaster.pid")).doesNotExist();
    }

    @Test
    void stopsAnOrphanAndKeepsItsData() throws Exception {
        Database orphan = EmbeddedPostgres.start(folder).database();
        try (var uses = Files.list(folder.resolve("uses"))) {
            Files.delete(uses.findAny().orElseThrow());
        }

        try (Connection toOrphan = connect(orphan);
                var postgres = EmbeddedPostgres.start(folder)) {
            assertThat(toOrphan.isValid(5)).isFalse();
            assertThat(ask(postgres.database(), "select note from kept")).isEqualTo("from the first run");
        }
        assertThat(folder.resolve("data/postmaster.pid")).doesNotExist();
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void sparesAStrangerThatHasTheLastServersProcessId() throws Exception {
        Process stranger = new ProcessBuilder("sleep", "60").start();
        Files.writeString(folder.resolve("data/postmaster.pid"), stranger.pid() + "\n");

        try (var postgres = EmbeddedPostgres.start(folder)) {
            assertThat(ask(postgres.database(), "select note from kept")).isEqualTo("from the first run");
            assertThat(stranger.isAlive()).isTrue();
        } finally {
            stranger.destroy();
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void stopsWhenItsOwnerRunsOutOfMemory() throws Exception {
        runOutOfMemory();

        Path pidFile = folder.resolve("data/postmaster.pid");
        for (int look = 0; look < 600 && Files.exists(pidFile); look++) {
            Thread.sleep(100);
        }
        assertThat(pidFile).doesNotExist();
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void outlivesAProcessThatDiesWhileAnotherUsesIt() throws Exception {
        try (var postgres = EmbeddedPostgres.start(folder)) {
            runOutOfMemory();
            for (int look = 0; look < 600 && folder.resolve("uses").toFile().list().length > 1; look++) {
                Thread.sleep(100);
            }

            assertThat(folder.resolve("uses").toFile().list()).hasSize(1);
            assertThat(ask(postgres.database(), "select note from kept")).isEqualTo("from the first run");
        }
    }

    private static void runOutOfMemory() throws Exception {
        Process owner = new ProcessBuilder(
                        ProcessHandle.current().info().command().orElseThrow(),
                        "-Xmx64m",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-cp",
                        System.getProperty("java.class.path"),
                        GreedyOwner.class.getName(),
                        folder.toString())
                .redirectErrorStream(true)
                .start();
        assertThat(owner.inputReader().lines()).contains("started");
        assertThat(owner.waitFor()).as("Java's status for a lack of memory").isEqualTo(3);
    }

    static final class GreedyOwner {
        public static void main(String[] arguments) {
            try (var postgres = EmbeddedPostgres.start(Path.of(arguments[0]))) {
                System.out.println("started");
                System.out.println(postgres.database().url().repeat(10_000_000));
            }
        }
    }

    @Test
    void triesAnotherPortWhenItsOwnIsTaken() throws Exception {
        try (var taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            var ports =
                    List.of(taken.getLocalPort(), EmbeddedPostgres.freePort()).iterator();

            try (var postgres = EmbeddedPostgres.start(folder, ports::next)) {
                assertThat(ask(postgres.database(), "show port")).isNotEqualTo(Integer.toString(taken.getLocalPort()));
            }
        }
    }

    private static String ask(Database database, String sql) throws SQLException {
        try (Connection connection = connect(database);
                ResultSet rows = connection.createStatement().executeQuery(sql)) {
            rows.next();
            return rows.getString(1);
        }
    }

    private static Connection connect(Database database) throws SQLException {
        return DriverManager.getConnection(database.url(), database.user(), database.password());
    }
}
