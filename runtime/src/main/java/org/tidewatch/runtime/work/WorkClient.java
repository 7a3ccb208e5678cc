package org.tidewatch.runtime.work;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;
import org.tidewatch.core.Daemons;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.work.Work;
import org.tidewatch.core.work.WorkQueue;
import org.tidewatch.core.work.WorkRequest;
import org.tidewatch.runtime.Resources;
import org.tidewatch.runtime.embedded.Installation;
import org.tidewatch.runtime.embedded.Services;
import org.tidewatch.runtime.embedded.StateFolder;
import org.tidewatch.runtime.embedded.StoreOnly;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.database.StoreUnavailable;
import org.tidewatch.sink.work.WorkTable;

/**
 * The store and the queue, for a process that counts no stream. Its work is done by the process that holds the state
 * folder. While there is none, this process is that one.
 */
public final class WorkClient implements AutoCloseable {
    private static final Duration LOOK = Duration.ofMillis(50);
    private static final Duration PATIENCE_TO_CANCEL = Duration.ofSeconds(20);

    private final Installation installation;
    private final Resources resources = new Resources();
    private final CompletableFuture<Store> store;
    private final Standby standby;
    private final ScheduledExecutorService thread =
            Executors.newSingleThreadScheduledExecutor(Daemons.named("standby"));

    /** Starts the store, and takes the folder if it is free. Nothing else starts before work needs it. */
    public WorkClient(Installation installation, Host host) {
        this.installation = installation;
        StateFolder.prepare(installation.folder());
        store = resources.start("the store", installation::openStore).thenApply(StoreOnly::store);
        standby = resources.hold(new Standby(installation, store, host));
        resources.hold(this::stopAttending);
        try {
            standby.take();
        } catch (RuntimeException e) {
            resources.close();
            throw e;
        }
    }

    /** For work that is sure to come. True if this process holds the folder, and so starts Kafka and Flink. */
    public boolean startEngines() {
        Optional<Services> services = standby.take();
        services.ifPresent(Services::startEngines);
        return services.isPresent();
    }

    public Store store() {
        return Resources.await(store);
    }

    public WorkQueue queue() {
        return storedQueue();
    }

    /** Like {@link WorkQueue#newInputFolder}, but it does not wait for the store. */
    public Path newInputFolder() {
        return InputFolders.in(installation.folder()).create();
    }

    /** From now on, and until it closes, this process does the queue's work whenever no other does. */
    @SuppressWarnings("FutureReturnValueIgnored") // Failures are logged.
    public void serve() {
        WorkTable table = storedQueue().table();
        Runnable attend = () -> {
            try {
                standby.attend(() -> !table.pending().isEmpty());
            } catch (RuntimeException e) {
                LoggerFactory.getLogger(WorkClient.class).debug("This is tried again", e);
            }
        };
        thread.scheduleWithFixedDelay(attend, 0, Worker.LOOK.toMillis(), TimeUnit.MILLISECONDS);
    }

    /**
     * Has the work done, and waits for it. An interrupt cancels it.
     *
     * @throws TidewatchException with the work's own failure
     */
    public <R> R run(WorkRequest<R> request, String requestedBy, Consumer<Work> watcher) {
        StoredQueue queue = storedQueue();
        long command = ProcessHandle.current().pid();
        long id = (standby.holds() ? queue.adopt(request, command) : Optional.<Long>empty())
                .orElseGet(() -> queue.submit(request, requestedBy, command));
        Work work;
        try {
            work = follow(queue, id, watcher);
        } catch (RuntimeException e) {
            withdraw(queue, id);
            throw e;
        }
        if (work.failure() != null) {
            throw work.failure().toException();
        }
        return queue.result(id, request.resultType())
                .orElseThrow(() -> new TidewatchException("The work was cancelled."));
    }

    @Override
    public void close() {
        resources.close();
    }

    private Work follow(StoredQueue queue, long id, Consumer<Work> watcher) {
        while (true) {
            Work work = findPatiently(queue, id);
            watcher.accept(work);
            if (work.state().hasEnded()) {
                return work;
            }
            standby.attend(() -> true);
            Resources.pause(LOOK);
        }
    }

    /** The work itself outlasts a restart of the database, so the command that follows it must too. */
    private static Work findPatiently(StoredQueue queue, long id) {
        Instant deadline = Instant.now().plus(StoreUnavailable.PATIENCE);
        while (true) {
            try {
                return queue.find(id).orElseThrow(() -> new TidewatchException("The work has left the queue."));
            } catch (StoreUnavailable e) {
                if (Instant.now().isAfter(deadline)) {
                    throw e;
                }
                Resources.pause(Duration.ofSeconds(1));
            }
        }
    }

    /** Work in this process is only stopped first, which leaves a replay's data set for the same command to resume. */
    private void withdraw(StoredQueue queue, long id) {
        standby.close();
        queue.cancel(id);
        Instant deadline = Instant.now().plus(PATIENCE_TO_CANCEL);
        while (queue.find(id).filter(work -> !work.state().hasEnded()).isPresent()
                && StateFolder.isInUse(installation.folder())
                && Instant.now().isBefore(deadline)) {
            Resources.pause(LOOK);
        }
    }

    private StoredQueue storedQueue() {
        return new StoredQueue(installation, store());
    }

    private void stopAttending() throws InterruptedException {
        thread.shutdown();
        thread.awaitTermination(1, TimeUnit.MINUTES);
    }
}
