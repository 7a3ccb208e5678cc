package org.tidewatch.ingest.connect;

import java.net.URI;
import java.time.Duration;
import java.util.function.LongSupplier;

/** Measures a silence in time spent waiting for the source, so that a slow feed does not count against it. */
public final class Watchdog {
    private final LongSupplier waitedNanos;
    private final Duration silence;
    private final URI address;
    private long lastReset;

    Watchdog(LongSupplier waitedNanos, Duration silence, URI address) {
        this.waitedNanos = waitedNanos;
        this.silence = silence;
        this.address = address;
        this.lastReset = waitedNanos.getAsLong();
    }

    public void reset() {
        lastReset = waitedNanos.getAsLong();
    }

    public boolean expired() {
        return waitedNanos.getAsLong() - lastReset > silence.toNanos();
    }

    /** Fails once the silence is over, saying that the source sent {@code what}, such as "no post". */
    public void require(String what) throws SourceFault {
        if (expired()) {
            throw new SourceFault(
                    SourceFault.Kind.SILENT,
                    "%s sent %s for %d s".formatted(Http.place(address), what, silence.toSeconds()));
        }
    }
}
