package org.tidewatch.ingest.push;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.ReentrantLock;
import org.tidewatch.core.Json;
import org.tidewatch.core.time.Span;
import org.tidewatch.ingest.connect.Delivery;
import org.tidewatch.ingest.connect.Timing;
import org.tidewatch.ingest.connect.Unreadable;

/** Delivers the bodies of requests, one at a time, and counts each as a sign of life. */
final class Batches {
    private static final int MAX_LISTED_REJECTS = 100;

    /** The batch has a post with no time, and the system's clock cannot be trusted to give it one. None of it was taken. */
    static final class TimeUnknown extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    record Reject(int line, String cause) {}

    /** Lists only the first rejects. */
    record Receipt(int accepted, int rejected, List<Reject> rejects) {}

    private final FlatPosts posts;
    private final Delivery delivery;
    private final Timing timing;
    private final ReentrantLock turn = new ReentrantLock(true);
    private long lastRequest;

    Batches(FlatPosts posts, Delivery delivery, Timing timing) {
        this.posts = posts;
        this.delivery = delivery;
        this.timing = timing;
        this.lastRequest = timing.now();
    }

    /** Returns once Kafka durably holds the batch. */
    Receipt deliver(String body) throws InterruptedException {
        turn.lockInterruptibly();
        try {
            long arrival = timing.now();
            if (!delivery.feed().knowsTime()
                    && FlatPosts.linesOf(body).anyMatch(line -> posts.isUndated(line.json()))) {
                delivery.feed().needsTime();
                throw new TimeUnknown();
            }
            Receipt receipt = decode(body, Instant.ofEpochMilli(arrival));
            delivery.feed().flush();
            delivery.signOfLifeAt(arrival);
            // The sender was waiting all this while, which is no silence.
            lastRequest = timing.now();
            delivery.advanceTo(lastRequest);
            // No time is covered by a first request alone, but the source has started.
            delivery.feed().covered(new Span(lastRequest, lastRequest));
            delivery.feed().cursor(Json.text(Map.of("time", lastRequest)));
            return receipt;
        } finally {
            turn.unlock();
        }
    }

    /** Raises the alarm if no request has come for so long, and says whether it did. */
    boolean failIfSilent(Duration silence, String cause) throws InterruptedException {
        turn.lockInterruptibly();
        try {
            boolean silent = timing.now() - lastRequest > silence.toMillis();
            if (silent) {
                lastRequest = timing.now();
                delivery.breakOff();
                delivery.feed().failing(cause);
            }
            return silent;
        } finally {
            turn.unlock();
        }
    }

    private Receipt decode(String body, Instant arrival) {
        int accepted = 0;
        int rejected = 0;
        var rejects = new ArrayList<Reject>();
        for (var lines = FlatPosts.linesOf(body).iterator(); lines.hasNext(); ) {
            FlatPosts.Line line = lines.next();
            try {
                delivery.accept(posts.decode(line.json(), arrival));
                accepted++;
            } catch (Unreadable cause) {
                delivery.reject(cause, line.json());
                if (rejected++ < MAX_LISTED_REJECTS) {
                    rejects.add(new Reject(line.number(), cause.reason()));
                }
            }
        }
        return new Receipt(accepted, rejected, rejects);
    }
}
