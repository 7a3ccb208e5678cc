package org.tidewatch.runtime.embedded;

import java.io.IOException;
import java.nio.file.Path;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.settings.ClusterSettings;
import org.tidewatch.runtime.Resources;
import org.tidewatch.runtime.backup.Backup;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.database.Database;
import org.tidewatch.sink.embedded.EmbeddedPostgres;
import org.tidewatch.sink.embedded.Turn;

/** The store, without Kafka or Flink. It needs no hold on the state folder, as processes share an embedded store. */
public final class StoreOnly implements AutoCloseable {
    private final Resources resources = new Resources();
    private final Store store;

    public StoreOnly(Path folder, ClusterSettings cluster) {
        this(folder, cluster, false);
    }

    /** For a folder that the caller holds. */
    public StoreOnly(StateFolder folder) {
        this(folder.root(), folder.cluster(), true);
    }

    private StoreOnly(Path folder, ClusterSettings cluster, boolean held) {
        var external = cluster.postgres();
        try {
            store = resources.hold(external != null ? Store.open(Database.of(external)) : embeddedIn(folder, held));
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

    private Store embeddedIn(Path folder, boolean held) {
        Path home = StateFolder.prepare(folder).resolve(StateFolder.POSTGRES);
        // The turn lasts until the tables are up to date, so that nobody joins before that.
        try (var turn = Turn.take(home)) {
            if (!held && !EmbeddedPostgres.isShareable(home) && StateFolder.isInUse(folder)) {
                throw new TidewatchException("An older Tidewatch is running in " + folder + ". Stop it first.");
            }
            var postgres = resources.hold(EmbeddedPostgres.start(home));
            return postgres.wasJoined()
                    ? Store.join(postgres.database())
                    : Store.openSaving(postgres.database(), dump -> Backup.beforeUpgrade(dump, folder));
        } catch (IOException e) {
            throw new TidewatchException("Cannot start PostgreSQL in " + home + ": " + e, e);
        }
    }
}
