package org.tidewatch.ingest.connect;

import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import org.tidewatch.core.http.RetryPolicy;

/** How long to wait before the next attempt. */
@FunctionalInterface
public interface Backoff {
    /** From one second to a minute, shortened at random so that installations do not all return at once. */
    Backoff USUAL = (fault, repeats) -> {
        long millis = new RetryPolicy(Duration.ofSeconds(1), Duration.ofMinutes(1))
                .pause(repeats)
                .toMillis();
        return Duration.ofMillis(millis - ThreadLocalRandom.current().nextLong(millis / 4));
    };

    /** Gives the pause after a fault that follows {@code repeats} others of its kind and status. */
    Duration after(SourceFault fault, int repeats);
}
