package org.tidewatch.runtime;

import java.time.Duration;
import java.util.Deque;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.slf4j.LoggerFactory;
import org.tidewatch.core.TidewatchException;

/** Things to stop, which may still be starting. They are closed last to first, whatever fails. */
public final class Resources implements AutoCloseable {
    private final Deque<CompletableFuture<? extends AutoCloseable>> held = new ConcurrentLinkedDeque<>();

    public <T extends AutoCloseable> T hold(T resource) {
        held.push(CompletableFuture.completedFuture(resource));
        return resource;
    }

    /** Starts something on a thread of its own. */
    public <T extends AutoCloseable> CompletableFuture<T> start(String name, Callable<T> starter) {
        var started = new CompletableFuture<T>();
        held.push(started);
        new Thread(
                        () -> {
                            try {
                                started.complete(starter.call());
                            } catch (Throwable e) {
                                started.completeExceptionally(explain("Could not start " + name, e));
                            }
                        },
                        "start " + name)
                .start();
        return started;
    }

    /**
     * Waits for a result, and throws a failure as it was first thrown.
     *
     * @throws CancellationException if the user stops the command
     */
    public static <T> T await(CompletableFuture<T> future) {
        try {
            return future.get();
        } catch (InterruptedException e) {
            throw new CancellationException();
        } catch (ExecutionException e) {
            throw explain("The pipeline stopped", e);
        }
    }

    /** Ends only when the user stops the command. */
    public static void awaitStop() {
        await(new CompletableFuture<>());
    }

    public static void pause(Duration duration) {
        pause(duration, new CompletableFuture<>());
    }

    /** Waits for a while, unless what is running fails first. */
    public static void pause(Duration duration, CompletableFuture<?> running) {
        try {
            running.get(duration.toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException expected) {
            // Still running.
        } catch (InterruptedException e) {
            throw new CancellationException();
        } catch (ExecutionException e) {
            await(running);
        }
    }

    /** Ends the target when, and as, the source ends. */
    @SuppressWarnings("FutureReturnValueIgnored") // The target carries the outcome.
    public static void relay(CompletableFuture<?> source, CompletableFuture<Void> target) {
        source.handle(
                (result, failure) -> failure == null ? target.complete(null) : target.completeExceptionally(failure));
    }

    @Override
    public void close() {
        // A command is stopped by an interrupt, which must not cut its clean-up short as well.
        Thread.interrupted();
        while (!held.isEmpty()) {
            try {
                held.pop().join().close();
            } catch (Exception e) {
                LoggerFactory.getLogger(Resources.class).warn("Did not start, or did not stop cleanly", e);
            }
        }
    }

    private static TidewatchException explain(String what, Throwable failure) {
        TidewatchException explained = ExceptionUtils.throwableOfType(failure, TidewatchException.class);
        return explained != null
                ? explained
                : new TidewatchException(what + ": " + ExceptionUtils.getRootCauseMessage(failure), failure);
    }
}
