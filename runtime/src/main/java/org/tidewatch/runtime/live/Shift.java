package org.tidewatch.runtime.live;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.tidewatch.runtime.Resources;

/** One role's time at work: what it holds, and the chores that it repeats. A failure ends the run, which starts again. */
final class Shift implements AutoCloseable {
    static final Duration OFTEN = Duration.ofSeconds(1);

    private final Resources resources = new Resources();
    private final ScheduledThreadPoolExecutor threads =
            new ScheduledThreadPoolExecutor(0, task -> new Thread(task, "chore"));
    private final CompletableFuture<Void> running;
    private volatile Runnable guard = () -> {};

    Shift(CompletableFuture<Void> running) {
        this.running = running;
    }

    /** Closes it when the shift ends, after the chores. */
    <T extends AutoCloseable> T hold(T resource) {
        return resources.hold(resource);
    }

    /** Ends the run when this fails. */
    void watch(CompletableFuture<?> failure) {
        Resources.relay(failure, running);
    }

    /** Runs the check often, and before each chore, so that a process which wakes without its role does none. */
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
