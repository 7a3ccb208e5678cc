package org.tidewatch.runtime.live;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.tidewatch.runtime.Resources;

/** The resources and repeating chores of one {@link Role}. A failure of any of them ends the run, which starts again. */
final class RoleTasks implements AutoCloseable {
    static final Duration OFTEN = Duration.ofSeconds(1);

    private final Resources resources = new Resources();
    private final ScheduledThreadPoolExecutor threads =
            new ScheduledThreadPoolExecutor(0, task -> new Thread(task, "chore"));
    private final CompletableFuture<Void> running;
    private volatile Runnable guard = () -> {};

    RoleTasks(CompletableFuture<Void> running) {
        this.running = running;
    }

    /** Closes the resource when this closes, after the chores have stopped. */
    <T extends AutoCloseable> T hold(T resource) {
        return resources.hold(resource);
    }

    /** As {@link #hold}, but the step is left out if the run has failed or the role is lost. */
    void atCleanStop(AutoCloseable step) {
        hold(() -> {
            if (!running.isDone()) {
                guard.run();
                step.close();
            }
        });
    }

    /** Ends the run when this fails. */
    void watch(CompletableFuture<?> failure) {
        Resources.relay(failure, running);
    }

    /** Runs the check every second and before each chore, so that a process that lost its role while paused stops. */
    void guardWith(Runnable check) {
        guard = check;
        every(OFTEN, () -> {});
    }

    /** Each chore has a thread, so that a slow one holds up no other. None begins once the run has failed. */
    @SuppressWarnings("FutureReturnValueIgnored") // A failure goes to the run instead.
    void every(Duration pause, Runnable chore) {
        Runnable watched = () -> {
            try {
                guard.run();
                if (!running.isDone()) {
                    chore.run();
                }
            } catch (RuntimeException | Error e) {
                running.completeExceptionally(e);
            }
        };
        threads.setCorePoolSize(threads.getCorePoolSize() + 1);
        threads.scheduleWithFixedDelay(watched, 0, pause.toMillis(), TimeUnit.MILLISECONDS);
    }

    @Override
    public void close() throws InterruptedException {
        try (resources) {
            threads.shutdownNow();
            threads.awaitTermination(20, TimeUnit.SECONDS);
        }
    }
}
