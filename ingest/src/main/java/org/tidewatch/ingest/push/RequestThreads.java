package org.tidewatch.ingest.push;

import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.tidewatch.core.Daemons;

/** A few threads for requests. The JDK's server has no read timeout, so a stalled sender is interrupted here. */
final class RequestThreads implements Executor, AutoCloseable {
    private static final int THREADS = 8;
    private static final int WAITING = 64;

    private final ThreadPoolExecutor workers = new ThreadPoolExecutor(
            THREADS, THREADS, 0, TimeUnit.SECONDS, new ArrayBlockingQueue<>(WAITING), Daemons.named("push-request"));
    private final ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(1, Daemons.named("push-request"));
    private final Map<Thread, Object> receiving = new ConcurrentHashMap<>();
    private final Duration patience;

    RequestThreads(Duration patience) {
        this.patience = patience;
        timer.setRemoveOnCancelPolicy(true);
    }

    @Override
    public void execute(Runnable request) {
        workers.execute(() -> {
            Thread worker = Thread.currentThread();
            receiving.put(worker, request);
            Future<?> deadline =
                    timer.schedule(() -> expire(worker, request), patience.toMillis(), TimeUnit.MILLISECONDS);
            try {
                request.run();
            } finally {
                deadline.cancel(false);
                receiving.remove(worker);
            }
        });
    }

    /** Lifts the calling thread's deadline, since the feed may rightly take long. */
    synchronized void received() throws IOException {
        if (receiving.remove(Thread.currentThread()) == null) {
            throw new IOException("The request took too long to arrive");
        }
    }

    @Override
    public void close() {
        workers.shutdownNow();
        timer.shutdownNow();
    }

    private synchronized void expire(Thread worker, Runnable request) {
        if (receiving.remove(worker, request)) {
            worker.interrupt();
        }
    }
}
