package org.tidewatch.ingest.bluesky;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.apache.commons.lang3.ObjectUtils;
import org.tidewatch.core.collect.CollectionAlarm.Kind;
import org.tidewatch.ingest.connect.Backoff;
import org.tidewatch.ingest.connect.SourceFault;
import org.tidewatch.ingest.connect.Timing;
import org.tidewatch.ingest.live.Feed;

/** Looks up the wishes that posts wait for, on a thread of its own, so that counting never waits. */
final class WishLookups implements AutoCloseable {
    /** Half of Bluesky's 3,000 requests in five minutes, and enough for 125 new accounts a second. */
    private static final Duration BETWEEN_CALLS = Duration.ofMillis(200);

    private static final int FAULTS_TO_ALARM = 3;
    private static final String EFFECT = "Posts are counted, but no text is kept of accounts whose wish is unknown.";

    private final Wishes wishes;
    private final Profiles profiles;
    private final Feed feed;
    private final Timing timing;
    private final Thread thread = new Thread(this::run, "bluesky wishes");
    private int faults;

    WishLookups(Wishes wishes, Profiles profiles, Feed feed, Timing timing) {
        this.wishes = wishes;
        this.profiles = profiles;
        this.feed = feed;
        this.timing = timing;
        thread.setDaemon(true);
        thread.start();
    }

    /** Throws if the thread has died of a fault, such as Kafka's, so that the connector starts again. */
    void requireRunning() {
        if (!thread.isAlive()) {
            throw new IllegalStateException("The lookups of Bluesky's profiles have stopped");
        }
    }

    @Override
    public void close() {
        thread.interrupt();
    }

    private void run() {
        try {
            while (true) {
                timing.sleeper().sleep(ask(wishes.nextToAsk()));
            }
        } catch (InterruptedException | CancellationException expected) {
            // Closed.
        }
    }

    /** Returns the pause before the next call. */
    private Duration ask(List<String> accounts) throws InterruptedException {
        try {
            wishes.settle(accounts, profiles.wishesOf(accounts)).forEach(feed::accept);
            faults = 0;
            feed.alarm(
                    Kind.PROFILES,
                    wishes.overflows() ? "New accounts come faster than they can be looked up. " + EFFECT : null);
            return BETWEEN_CALLS;
        } catch (SourceFault fault) {
            if (fault.status() == 400) {
                // The same accounts would be refused again, and hold up all others.
                wishes.settle(accounts, Map.of());
            }
            if (++faults >= FAULTS_TO_ALARM) {
                feed.alarm(Kind.PROFILES, fault.getMessage() + "; check the source's 'profiles'. " + EFFECT);
            }
            return ObjectUtils.max(Backoff.USUAL.after(fault, faults - 1), fault.retryAfter());
        }
    }
}
