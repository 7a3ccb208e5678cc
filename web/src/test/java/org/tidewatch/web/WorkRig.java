package org.tidewatch.web;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.tidewatch.core.settings.ClusterSettings;
import org.tidewatch.core.work.WorkQueue;
import org.tidewatch.runtime.Resources;
import org.tidewatch.runtime.embedded.Installation;
import org.tidewatch.runtime.embedded.Services;
import org.tidewatch.runtime.embedded.StateFolder;
import org.tidewatch.runtime.work.Host;
import org.tidewatch.runtime.work.StoredQueue;
import org.tidewatch.runtime.work.Worker;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.database.Database;

/** The real queue, in a state folder of its own. Its work waits unless a test has started a worker. */
final class WorkRig {
    final WorkQueue queue;
    private final Store store;
    private final Installation installation;

    WorkRig(Store store) {
        this.store = store;
        try {
            Path folder = StateFolder.prepare(Files.createTempDirectory("tidewatch-work"));
            Runtime.getRuntime().addShutdownHook(new Thread(() -> FileUtils.deleteQuietly(folder.toFile())));
            installation = new Installation(folder, ClusterSettings.EMBEDDED, taken -> {});
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        queue = new StoredQueue(installation, store);
    }

    /** Does the queue's work until it is closed. Kafka and Flink start only if some work needs them. */
    Resources startWorker() {
        var resources = new Resources();
        StateFolder folder = resources.hold(installation.takeIfFree().orElseThrow());
        var services = resources.hold(new Services(folder, CompletableFuture.completedFuture(store)));
        resources.hold(new Worker(installation, services, Host.SERVER));
        return resources;
    }

    /** The folders of the uploads that are on disk. */
    List<Path> inputFolders() {
        return Stream.ofNullable(installation
                        .folder()
                        .resolve("tidewatch.inputs")
                        .toFile()
                        .listFiles())
                .flatMap(Arrays::stream)
                .map(File::toPath)
                .toList();
    }

    void forgetAll(Database database) {
        inputFolders().forEach(folder -> FileUtils.deleteQuietly(folder.toFile()));
        if (!queue.list().isEmpty()) {
            try (var connection = database.connect();
                    var statement = connection.createStatement()) {
                statement.execute("delete from work");
            } catch (SQLException e) {
                throw new IllegalStateException(e);
            }
        }
    }
}
