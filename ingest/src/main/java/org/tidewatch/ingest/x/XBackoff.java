package org.tidewatch.ingest.x;

import java.time.Duration;
import org.tidewatch.core.http.RetryPolicy;
import org.tidewatch.ingest.connect.Backoff;
import org.tidewatch.ingest.connect.SourceFault;

/** The pauses that X asks of its clients. */
final class XBackoff implements Backoff {
    private static final long NETWORK_STEP_MILLIS = 250;
    private static final long NETWORK_LONGEST_MILLIS = 16_000;

    @Override
    public Duration after(SourceFault fault, int repeats) {
        return switch (fault.kind()) {
            case NETWORK, SILENT -> Duration.ofMillis(Math.min(NETWORK_STEP_MILLIS * repeats, NETWORK_LONGEST_MILLIS));
            case REFUSED ->
                fault.status() == 429
                        ? new RetryPolicy(Duration.ofMinutes(1), Duration.ofMinutes(16)).pause(repeats)
                        : new RetryPolicy(Duration.ofSeconds(5), Duration.ofSeconds(320)).pause(repeats);
            // X was not asked, so a corrected topic can be tried at once.
            case SETTINGS -> Duration.ofSeconds(5);
        };
    }
}
