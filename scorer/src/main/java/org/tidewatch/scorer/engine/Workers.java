package org.tidewatch.scorer.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.tidewatch.core.Daemons;
import org.tidewatch.core.TidewatchException;

/** The threads that do all of a scorer's native work, so that any number of callers use no more cores than these. */
public final class Workers implements AutoCloseable {
    private final ExecutorService pool;

    public Workers(int threads) {
        pool = Executors.newFixedThreadPool(threads, Daemons.named("scorer"));
    }

    /** Returns when the action has run for every item, with its writes visible to the caller. */
    public <T> void forEach(List<T> items, Consumer<T> action) {
        var jobs = new ArrayList<Callable<Object>>();
        items.forEach(item -> jobs.add(Executors.callable(() -> action.accept(item))));
        try {
            for (Future<Object> result : pool.invokeAll(jobs)) {
                result.get();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new TidewatchException("Scoring was interrupted.", e);
        } catch (RejectedExecutionException | CancellationException e) {
            throw new TidewatchException("The scorer is closed.", e);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e.getCause());
        }
    }

    /** Cancels what is queued and waits for what is running, even when interrupted: it uses native memory. */
    @Override
    public void close() {
        pool.shutdownNow().forEach(queued -> ((Future<?>) queued).cancel(false));
        boolean interrupted = false;
        while (!pool.isTerminated()) {
            try {
                pool.awaitTermination(1, TimeUnit.MINUTES);
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
