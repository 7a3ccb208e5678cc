package org.tidewatch.core.count;

import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.tidewatch.core.signal.Scorer;

/** Works off one slow signal's queue on a thread of its own, so that it holds up neither counting nor another signal. */
public final class SlowSignalWorker implements AutoCloseable {
    private static final int SMALLEST_BATCH = 16;
    private static final int LARGEST_BATCH = 2048;
    /** A batch grows while it takes less than this. A signal that reads few posts needs large ones to be busy. */
    private static final Duration BATCH_TIME = Duration.ofSeconds(5);

    private final SlowSignalQueue queue;
    private final Scorer scorer;
    private final Duration pauseAfterFailure;
    private final Consumer<RuntimeException> failures;
    private final Thread thread = new Thread(this::run, "slow-signal");

    /** The scorer has that one signal, and closes with this. */
    public SlowSignalWorker(
            SlowSignalQueue queue, Scorer scorer, Duration pauseAfterFailure, Consumer<RuntimeException> failures) {
        this.queue = queue;
        this.scorer = scorer;
        this.pauseAfterFailure = pauseAfterFailure;
        this.failures = failures;
        thread.setDaemon(true);
        thread.start();
    }

    private void run() {
        try (scorer) {
            int size = SMALLEST_BATCH;
            while (!thread.isInterrupted()) {
                List<PendingScore> batch = queue.take(size);
                long start = System.nanoTime();
                if (!score(batch)) {
                    size = SMALLEST_BATCH;
                    Thread.sleep(pauseAfterFailure.toMillis());
                } else if (System.nanoTime() - start > BATCH_TIME.toNanos()) {
                    size = Math.max(SMALLEST_BATCH, size / 2);
                } else if (batch.size() == size) {
                    size = Math.min(LARGEST_BATCH, size * 2);
                }
            }
        } catch (InterruptedException closed) {
            // The last checkpoint holds what was waiting.
        }
    }

    private boolean score(List<PendingScore> batch) {
        try {
            queue.settle(
                    batch,
                    scorer.score(batch.stream().map(PendingScore::passage).toList()));
            return true;
        } catch (RuntimeException e) {
            if (!thread.isInterrupted()) {
                failures.accept(e);
            }
            return false;
        } finally {
            queue.release();
        }
    }

    /** Does not wait. The thread closes the scorer once it has left it. */
    @Override
    public void close() {
        thread.interrupt();
    }
}
