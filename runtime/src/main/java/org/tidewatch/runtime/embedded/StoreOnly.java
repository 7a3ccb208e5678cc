package org.tidewatch.runtime.embedded;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Supplier;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.settings.ClusterSettings;
import org.tidewatch.runtime.Resources;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.database.Database;
import org.tidewatch.sink.embedded.EmbeddedPostgres;

/** The store, without Kafka or Flink. While another process holds an embedded one, that process's server is used. */
public final class StoreOnly implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private final Resources resources = new Resources();
    private final Store store;

    public StoreOnly(ClusterSettings.Postgres external) {
        store = resources.hold(Store.open(Database.of(external)));
    }

    /** For a folder that the caller holds. */
    public StoreOnly(StateFolder folder) {
        try {
            store = resources.hold(Store.open(databaseOf(folder, resources)));
        } catch (RuntimeException e) {
            resources.close();
            throw e;
        }
    }

    /** {@code take} is called only if the folder is free. */
    public StoreOnly(Path folder, Supplier<StateFolder> take) {
        try {
            store = resources.hold(serverOfHolder(folder).map(Store::join).orElseGet(() -> start(take.get())));
        } catch (RuntimeException e) {
            resources.close();
            throw e;
        }
    }

    public static boolean hasDataIn(Path folder) {
        return EmbeddedPostgres.hasDataIn(folder.resolve(StateFolder.POSTGRES));
    }

    /** The external database, or else the folder's own, which then runs until the holder closes. */
    public static Database databaseOf(StateFolder folder, Resources holder) {
        var external = folder.cluster().postgres();
        return external != null
                ? Database.of(external)
                : holder.hold(EmbeddedPostgres.start(folder.resolve(StateFolder.POSTGRES)))
                        .database();
    }

    public Store store() {
        return store;
    }

    @Override
    public void close() {
        resources.close();
    }

    private Store start(StateFolder folder) {
        return Store.open(databaseOf(resources.hold(folder), resources));
    }

    /** Waits while the holder is starting or stopping. */
    private static Optional<Database> serverOfHolder(Path folder) {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (StateFolder.isInUse(folder)) {
            Optional<Database> server = EmbeddedPostgres.runningIn(folder.resolve(StateFolder.POSTGRES));
            if (server.isPresent()) {
                return server;
            }
            if (Instant.now().isAfter(deadline)) {
                throw new TidewatchException(
                        "Another Tidewatch process holds " + folder + ", and has not started its store. Try again.");
            }
            Resources.pause(Duration.ofMillis(200));
        }
        return Optional.empty();
    }
}
