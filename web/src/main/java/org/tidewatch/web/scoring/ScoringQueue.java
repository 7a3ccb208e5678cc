package org.tidewatch.web.scoring;

import io.javalin.http.TooManyRequestsResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Daemons;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.signal.Scores;

/**
 * Gathers concurrent requests into batches. Only a few batches are with the scorer at once, so a pipeline that shares
 * it never waits behind more; and a long request joins the queue one turn at a time, so short ones pass it.
 */
public final class ScoringQueue implements AutoCloseable {
    /** Each holds one of the server's threads. */
    static final int MOST_REQUESTS = 128;

    static final int TURN = 128;
    /** One batch is prepared while the other runs. */
    static final int LANES = 2;

    private record Turn(List<Passage> passages, CompletableFuture<List<Scores>> scores) {}

    private final Supplier<Scorer> opener;
    private final BlockingQueue<Turn> waiting = new LinkedBlockingQueue<>();
    private final Semaphore places = new Semaphore(MOST_REQUESTS);
    private final LongAdder scored = new LongAdder();
    private final ExecutorService lanes = Executors.newFixedThreadPool(LANES, Daemons.named("scoring-queue"));
    private @Nullable Scorer scorer;
    private boolean closed;

    /** The scorer is opened for the first request, and closed with the queue. */
    public ScoringQueue(Supplier<Scorer> opener) {
        this.opener = opener;
    }

    public long textsScored() {
        return scored.sum();
    }

    List<Scores> score(List<Passage> passages) {
        if (!places.tryAcquire()) {
            throw new TooManyRequestsResponse(
                    MOST_REQUESTS + " requests are already waiting to be scored. Send fewer at once.");
        }
        try {
            var scores = new ArrayList<Scores>();
            for (int from = 0; from < passages.size(); from += TURN) {
                var turn = new Turn(
                        passages.subList(from, Math.min(from + TURN, passages.size())), new CompletableFuture<>());
                waiting.add(turn);
                lanes.execute(this::scoreWaiting);
                scores.addAll(turn.scores().get());
            }
            return scores;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new TidewatchException("Tidewatch is stopping.", e);
        } catch (ExecutionException e) {
            throw new TidewatchException(
                    "Scoring failed: "
                            + Objects.requireNonNullElse(e.getCause(), e).getMessage(),
                    e);
        } finally {
            places.release();
        }
    }

    Object inputOf(Passage passage, String signal) {
        return scorer().inputOf(passage, signal);
    }

    String fingerprint() {
        return scorer().fingerprint();
    }

    @Override
    public synchronized void close() {
        closed = true;
        lanes.shutdown();
        if (scorer != null) {
            scorer.close();
            scorer = null;
        }
    }

    private void scoreWaiting() {
        var turns = new ArrayList<Turn>();
        var batch = new ArrayList<Passage>();
        for (Turn turn; batch.size() < TURN && (turn = waiting.poll()) != null; ) {
            turns.add(turn);
            batch.addAll(turn.passages());
        }
        if (turns.isEmpty()) {
            return;
        }
        try {
            List<Scores> scores = scorer().score(batch);
            scored.add(batch.size());
            int from = 0;
            for (Turn turn : turns) {
                int to = from + turn.passages().size();
                turn.scores().complete(scores.subList(from, to));
                from = to;
            }
        } catch (RuntimeException | LinkageError e) {
            turns.forEach(turn -> turn.scores().completeExceptionally(e));
        }
    }

    private synchronized Scorer scorer() {
        if (closed) {
            throw new TidewatchException("Tidewatch is stopping.");
        }
        if (scorer == null) {
            scorer = opener.get();
        }
        return scorer;
    }
}
