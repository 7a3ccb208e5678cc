package org.tidewatch.runtime.embedded;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import org.tidewatch.core.settings.ClusterSettings;
import org.tidewatch.runtime.Resources;

/**
 * Where an installation is: its state folder, and the services that lie outside it.
 *
 * @param onTaken is given the folder each time that this process takes it
 */
public record Installation(Path folder, ClusterSettings cluster, Consumer<Path> onTaken) {
    private static final Duration LOOK = Duration.ofMillis(500);

    /** What a process does while it holds the folder. */
    public interface Tenure {
        /** Returns only once {@link StateFolder#isWanted}. */
        void run(StateFolder folder) throws InterruptedException;
    }

    /** See {@link StateFolder#open(Path, ClusterSettings, Precedence)}. */
    public StateFolder take(Precedence precedence) {
        return noted(StateFolder.open(folder, cluster, precedence));
    }

    /** See {@link StateFolder#ifFree}. */
    public Optional<StateFolder> takeIfFree() {
        return StateFolder.ifFree(folder, cluster).map(this::noted);
    }

    /** Holds the folder to count a stream, until interrupted. It lends the folder to a backup, and takes it back. */
    public void holdForLive(Consumer<String> notices, Tenure tenure) throws IOException, InterruptedException {
        for (StateFolder held = take(Precedence.LIVE); ; held = takeBack()) {
            try (StateFolder lent = held) {
                tenure.run(lent);
            }
            notices.accept("Pausing for a backup.");
        }
    }

    public StoreOnly openStore() {
        return new StoreOnly(folder, cluster);
    }

    /** Tells this folder's work from that of other folders that share an external store. */
    public String queueName() {
        return cluster.postgres() == null ? "" : StateFolder.identityOf(StateFolder.prepare(folder));
    }

    private StateFolder takeBack() {
        while (true) {
            Resources.pause(LOOK);
            try {
                return take(Precedence.LIVE);
            } catch (FolderInUse expected) {
                // The backup is still being written.
            }
        }
    }

    private StateFolder noted(StateFolder taken) {
        onTaken.accept(taken.root());
        return taken;
    }
}
