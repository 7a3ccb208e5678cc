package org.tidewatch.sink.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import java.util.function.IntSupplier;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.sink.database.Database;

/**
 * A PostgreSQL server with durable settings, which listens on loopback alone and asks for a generated password. Its
 * programs and its data are in one folder, and the data is kept between runs. Processes share it: the first starts it, and the
 * last to leave stops it.
 */
public final class EmbeddedPostgres implements AutoCloseable {
    private static final String HOST = "127.0.0.1";
    private static final String USER = "tidewatch";
    private static final String DATA = "data";
    private static final String LOG = "postgres.log";
    private static final int PORT_ATTEMPTS = 5;

    private final Path folder;
    private final Programs programs;
    private final Database database;
    private final ServerUse use;
    private final boolean joined;

    private EmbeddedPostgres(Path folder, Programs programs, Database database, ServerUse use, boolean joined) {
        this.folder = folder;
        this.programs = programs;
        this.database = database;
        this.use = use;
        this.joined = joined;
    }

    /** Joins the server that is in use in the folder, or else starts one. One that nobody uses is stopped first. */
    public static EmbeddedPostgres start(Path folder) {
        return start(folder, EmbeddedPostgres::freePort);
    }

    static EmbeddedPostgres start(Path folder, IntSupplier ports) {
        try (var turn = Turn.take(folder)) {
            Path home = folder.toRealPath();
            Staging.removeLeftovers(home);
            var programs = new Programs(Binaries.unpackedIn(home), home);
            if (!hasDataIn(home)) {
                createCluster(home, programs);
            }
            String password = PasswordFile.read(home);
            Path pidFile = home.resolve(DATA).resolve(PidFile.NAME);
            if (PidFile.ofRunningServer(home, DATA).isEmpty()) {
                Files.deleteIfExists(pidFile);
                ServerUse.forgetAllIn(home);
            }
            var use = new ServerUse(home, pidFile);
            try {
                Optional<Database> shared = use.hasCompany() ? runningIn(home) : Optional.empty();
                if (shared.isPresent()) {
                    return new EmbeddedPostgres(home, programs, shared.get(), use, true);
                }
                stop(home, programs);
                return new EmbeddedPostgres(
                        home, programs, databaseAt(listen(home, programs, ports), password), use, false);
            } catch (IOException | RuntimeException e) {
                use.end(() -> stop(home, programs));
                throw e;
            }
        } catch (IOException e) {
            throw new TidewatchException("Cannot start PostgreSQL in " + folder + ": " + e, e);
        }
    }

    /** Whether a server has ever run in the folder. */
    public static boolean hasDataIn(Path folder) {
        return Files.exists(folder.resolve(DATA));
    }

    /** Whether {@link #start} can tell who uses the server. It would stop that of release 0.1.0 under its owner. */
    public static boolean isShareable(Path folder) {
        return !hasDataIn(folder)
                || ServerUse.areNotedIn(folder)
                || runningIn(folder).isEmpty();
    }

    /** The server that another process runs in the folder, once it takes connections. */
    public static Optional<Database> runningIn(Path folder) {
        try {
            Optional<PidFile> server = PidFile.ofRunningServer(folder.toRealPath(), DATA);
            return server.isPresent() && server.get().isReady()
                    ? Optional.of(databaseAt(server.get().port(), PasswordFile.read(folder)))
                    : Optional.empty();
        } catch (IOException e) {
            throw new TidewatchException("Cannot find PostgreSQL in " + folder + ": " + e, e);
        }
    }

    public Database database() {
        return database;
    }

    /** Whether the server was in use already. */
    public boolean wasJoined() {
        return joined;
    }

    @Override
    public void close() {
        try (var turn = Turn.take(folder)) {
            use.end(() -> stop(folder, programs));
        } catch (IOException e) {
            throw new TidewatchException("Cannot stop PostgreSQL in " + folder + ": " + e, e);
        }
    }

    private static Database databaseAt(int port, String password) {
        return new Database("jdbc:postgresql://%s:%s/postgres?sslmode=disable".formatted(HOST, port), USER, password);
    }

    private static void createCluster(Path folder, Programs programs) throws IOException {
        Path passwordFile = PasswordFile.create(folder);
        Staging.build(
                folder.resolve(DATA),
                draft -> programs.run(
                        "initdb",
                        "--pgdata=" + draft.getFileName(),
                        "--username=" + USER,
                        "--pwfile=" + passwordFile.getFileName(),
                        "--auth=scram-sha-256",
                        "--encoding=UTF8",
                        "--locale=C",
                        "--no-instructions"));
    }

    /** Another process may take a free port before the server binds it. Returns the port. */
    private static int listen(Path folder, Programs programs, IntSupplier ports) throws IOException {
        Path log = folder.resolve(LOG);
        for (int attempt = 1; ; attempt++) {
            int port = ports.getAsInt();
            writeSettings(folder, port);
            if (Files.exists(log)) {
                Files.move(log, folder.resolve(LOG + ".previous"), StandardCopyOption.REPLACE_EXISTING);
            }
            try {
                // pg_ctl detaches the server, so Ctrl-C does not stop it under the writers that are still closing.
                programs.run("pg_ctl", "start", "--pgdata=" + DATA, "--log=" + LOG, "--timeout=300", "--silent");
                return port;
            } catch (TidewatchException e) {
                if (!Files.exists(log)) {
                    throw e;
                }
                String cause = new String(Files.readAllBytes(log), UTF_8).strip();
                if (attempt == PORT_ATTEMPTS || !cause.contains("could not bind")) {
                    throw new TidewatchException("PostgreSQL did not start in " + folder + ":\n" + cause, e);
                }
            }
        }
    }

    private static void writeSettings(Path folder, int port) throws IOException {
        try (InputStream in = requireNonNull(EmbeddedPostgres.class.getResourceAsStream("postgresql.conf"))) {
            String settings = new String(in.readAllBytes(), UTF_8) + "\nport = " + port + "\n";
            Files.writeString(folder.resolve(DATA).resolve("postgresql.conf"), settings);
        }
    }

    private static void stop(Path folder, Programs programs) throws IOException {
        if (PidFile.ofRunningServer(folder, DATA).isPresent()) {
            try {
                programs.run("pg_ctl", "stop", "--pgdata=" + DATA, "--mode=fast", "--silent");
            } catch (TidewatchException e) {
                // An orphan's watchdog may have stopped it just now.
                if (PidFile.ofRunningServer(folder, DATA).isPresent()) {
                    throw e;
                }
            }
        } else {
            Files.deleteIfExists(folder.resolve(DATA).resolve(PidFile.NAME));
        }
    }

    static int freePort() {
        try (var probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return probe.getLocalPort();
        } catch (IOException e) {
            throw new TidewatchException("No port on " + HOST + " is free for PostgreSQL: " + e.getMessage(), e);
        }
    }
}
