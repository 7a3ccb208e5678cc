package org.tidewatch.research;

import static java.util.Objects.requireNonNullElse;

import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * Every service of this module is cancelled by interrupting the thread that called it. It then throws a {@link
 * CancellationException}.
 */
public final class Cancellation {
    private Cancellation() {}

    /** Called between the steps of long work, on the caller's thread or within {@link #onWorkers}. */
    public static void check() {
        ForkJoinPool pool = ForkJoinTask.getPool();
        if (Thread.currentThread().isInterrupted() || (pool != null && pool.isShutdown())) {
            throw new CancellationException();
        }
    }

    /**
     * Runs work, and its parallel streams, on so many threads. An interrupted caller returns at once, and the workers stop at
     * their next {@link #check}.
     */
    public static <T> T onWorkers(int threads, Supplier<T> work) {
        var pool = new ForkJoinPool(threads);
        try {
            return await(CompletableFuture.supplyAsync(work, pool));
        } finally {
            pool.shutdownNow();
        }
    }

    /** Waits for a result, and throws a failure as it was first thrown. */
    public static <T> T await(Future<T> result) {
        try {
            return result.get();
        } catch (InterruptedException e) {
            throw new CancellationException();
        } catch (ExecutionException e) {
            throw ExceptionUtils.asRuntimeException(requireNonNullElse(e.getCause(), e));
        }
    }
}
