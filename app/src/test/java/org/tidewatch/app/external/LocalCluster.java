package org.tidewatch.app.external;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.tidewatch.runtime.Resources;

/** The cluster as five processes on this computer, on loopback. It needs no test library, so the benchmarks use it too. */
public final class LocalCluster implements Cluster {
    private final Resources started = new Resources();
    private final Path folder;
    private final LocalKafka kafka;
    private final LocalFlink flink;
    private final LocalPostgres postgres;

    public LocalCluster(Path folder, Path libraries, boolean pinned) throws Exception {
        this.folder = folder;
        try {
            Files.createDirectory(checkpoints());
            flink = new LocalFlink(folder, libraries, pinned);
            flink.daemons().forEach(daemon -> started.hold((AutoCloseable) daemon::kill));
            kafka = new LocalKafka(folder, libraries);
            started.hold((AutoCloseable) kafka.daemon::kill);
            postgres = new LocalPostgres(folder);
            started.hold((AutoCloseable) postgres::crash);
            postgres.await();
            kafka.await();
            flink.await();
        } catch (Exception e) {
            started.close();
            throw e;
        }
    }

    /**
     * Takes an empty folder and the folder of Tidewatch's libraries. Writes {@code 1.yaml} and {@code 2.yaml}, for each
     * parallelism, prints a line, and runs until its input ends.
     */
    public static void main(String[] arguments) throws Exception {
        try (var cluster = new LocalCluster(Path.of(arguments[0]), Path.of(arguments[1]), true)) {
            cluster.settings("1", 1, "");
            cluster.settings("2", 2, "");
            System.out.println("ready");
            System.in.transferTo(OutputStream.nullOutputStream());
        }
    }

    @Override
    public int flinkPort() {
        return flink.port;
    }

    @Override
    public String kafka() {
        return kafka.settings();
    }

    @Override
    public String postgresUrl() {
        return postgres.url();
    }

    @Override
    public Path folder() {
        return folder;
    }

    @Override
    public void crashAndRestart() throws Exception {
        Daemon taskManager = flink.taskManagers.get(0);
        taskManager.kill();
        kafka.daemon.kill();
        postgres.crash();
        kafka.daemon.start();
        taskManager.start();
        kafka.await();
        postgres.daemon.start();
        postgres.await();
    }

    @Override
    public String flinkLogs() throws IOException {
        var logs = new StringBuilder();
        for (Daemon daemon : flink.daemons()) {
            logs.append(daemon.log());
        }
        return logs.toString();
    }

    @Override
    public void close() {
        started.close();
    }
}
