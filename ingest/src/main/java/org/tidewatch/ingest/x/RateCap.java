package org.tidewatch.ingest.x;

import java.time.Duration;
import java.util.Locale;
import java.util.TreeMap;
import org.tidewatch.core.collect.CollectionAlarm.Kind;
import org.tidewatch.ingest.live.Feed;

/**
 * Notices that the stream runs at the plan's limit, beyond which X leaves posts out without a word. It goes by the second
 * in which posts were written, since a backlog arrives in bursts that are no sign of the limit.
 */
final class RateCap {
    /** X's seconds of delivery are not quite those of writing. */
    private static final double NEAR = 0.9;

    private static final int SECONDS_KEPT = 600;
    private static final long GAP = Duration.ofMinutes(1).toMillis();
    /** Long enough for the alarm to be delivered. */
    private static final long ALARM = Duration.ofMinutes(5).toMillis();

    private final int limit;
    private final Feed feed;
    private final TreeMap<Long, Integer> postsBySecond = new TreeMap<>();
    private long lastReached;
    private boolean alarmed;

    RateCap(int limit, Feed feed) {
        this.limit = limit;
        this.feed = feed;
        // A connector that was started again may have left one open.
        feed.alarm(Kind.CAPPED, null);
    }

    void note(long written, long now) {
        if (postsBySecond.merge(written / 1000, 1, Integer::sum) >= NEAR * limit) {
            lastReached = now;
            if (!alarmed) {
                alarmed = true;
                feed.alarm(
                        Kind.CAPPED,
                        String.format(
                                Locale.ROOT,
                                "X is sending about %,d posts a second, the most that its plan delivers. The true count may be"
                                        + " higher, so this time is not covered.",
                                limit));
            }
        }
        if (postsBySecond.size() > SECONDS_KEPT) {
            postsBySecond.pollFirstEntry();
        }
    }

    /** Whether posts may be missing at this time. */
    boolean cuts(long now) {
        return alarmed && now - lastReached < GAP;
    }

    void endOldAlarm(long now) {
        if (alarmed && now - lastReached >= ALARM) {
            alarmed = false;
            feed.alarm(Kind.CAPPED, null);
        }
    }
}
