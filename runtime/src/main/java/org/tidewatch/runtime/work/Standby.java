package org.tidewatch.runtime.work;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.tidewatch.runtime.Resources;
import org.tidewatch.runtime.embedded.Installation;
import org.tidewatch.runtime.embedded.Services;
import org.tidewatch.runtime.embedded.StateFolder;
import org.tidewatch.sink.Store;

/**
 * Holds the state folder for a process that counts no stream. It takes the folder when work waits and nobody holds it,
 * and gives it up to a live run or a backup.
 */
final class Standby implements AutoCloseable {
    private final Installation installation;
    private final CompletableFuture<Store> store;
    private final Host host;
    private @Nullable StateFolder folder;
    private @Nullable Services services;
    private @Nullable Worker worker;
    private final Resources held = new Resources();

    Standby(Installation installation, CompletableFuture<Store> store, Host host) {
        this.installation = installation;
        this.store = store;
        this.host = host;
    }

    /** Takes the folder if it is free, and starts no work yet. */
    synchronized Optional<Services> take() {
        if (folder == null) {
            installation.takeIfFree().ifPresent(taken -> {
                folder = held.hold(taken);
                services = held.hold(new Services(taken, store));
            });
        }
        return Optional.ofNullable(services);
    }

    synchronized boolean holds() {
        return folder != null;
    }

    /** To be called every so often. */
    synchronized void attend(BooleanSupplier workWaits) {
        if (folder == null && workWaits.getAsBoolean()) {
            take();
        }
        if (folder == null || services == null) {
            return;
        }
        if (worker == null) {
            worker = held.hold(new Worker(installation, services, host));
        } else if (folder.isWanted() || (services.areBroken() && worker.isIdle())) {
            close();
        }
    }

    /** Gives the folder up. It can be taken again. */
    @Override
    public synchronized void close() {
        held.close();
        folder = null;
        services = null;
        worker = null;
    }
}
