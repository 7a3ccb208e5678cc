package org.tidewatch.ingest.bluesky;

import java.time.Duration;
import java.util.Arrays;

/**
 * How long after their writing a host sees posts. A host stamps an event when it sees it, so its times hide its own
 * delay. The lower quartile of recent posts shows it, whatever imports and wrong clocks some of them have.
 */
final class HostLag {
    private static final int RECENT = 128;
    private static final int LEAST = 20;
    /** A shorter delay is within the overlap of a reconnection. */
    private static final long USUAL = Duration.ofSeconds(30).toMillis();
    /** No host replays more, so an older post is an import. */
    private static final long LONGEST = Duration.ofHours(36).toMillis();

    private final long[] delays = new long[RECENT];
    private long noted;
    private long lag;

    void note(long written, long seen) {
        if (seen - written > LONGEST) {
            return;
        }
        delays[(int) (noted++ % RECENT)] = seen - written;
        if (noted % LEAST == 0) {
            long[] sorted = Arrays.copyOf(delays, (int) Math.min(noted, RECENT));
            Arrays.sort(sorted);
            lag = sorted[sorted.length / 4];
        }
    }

    /** In milliseconds, and 0 for a host that keeps up. */
    long millis() {
        return lag > USUAL ? lag : 0;
    }
}
