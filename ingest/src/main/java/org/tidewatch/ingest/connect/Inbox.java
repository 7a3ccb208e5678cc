package org.tidewatch.ingest.connect;

import java.net.URI;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * An open stream, read by one thread. More is asked of the socket only as messages are taken, so a slow reader slows the
 * sender.
 */
public abstract class Inbox implements AutoCloseable {
    private static final long POLL_MILLIS = 50;
    /** A message that took this long to come was not waiting in a buffer. */
    private static final long CAUGHT_UP_NANOS = Duration.ofMillis(2).toNanos();

    /** Exactly one of the two is set. */
    private record Arrival(
            @Nullable Message message, @Nullable SourceFault end) {}

    // Bounded by the demand that subclasses signal.
    private final BlockingQueue<Arrival> arrivals = new LinkedBlockingQueue<>();
    private final URI address;
    private long waited;
    private long waitedAtLastMessage;
    private boolean caughtUp;

    Inbox(URI address) {
        this.address = address;
    }

    /** Returns null if nothing comes within a moment, so that the caller can see to other things. */
    public @Nullable Message poll() throws SourceFault, InterruptedException {
        long start = System.nanoTime();
        Arrival arrival = arrivals.poll(POLL_MILLIS, TimeUnit.MILLISECONDS);
        waited += System.nanoTime() - start;
        if (arrival == null) {
            return null;
        }
        if (arrival.end() != null) {
            throw arrival.end();
        }
        caughtUp = waited - waitedAtLastMessage >= CAUGHT_UP_NANOS;
        waitedAtLastMessage = waited;
        taken();
        return arrival.message();
    }

    /** Whether the last message was fresh, rather than part of a backlog. */
    public boolean caughtUp() {
        return caughtUp;
    }

    public Watchdog watchdog(Duration silence) {
        return new Watchdog(() -> waited, silence, address);
    }

    @Override
    public abstract void close();

    abstract void taken();

    void arrived(Message message) {
        arrivals.add(new Arrival(message, null));
    }

    void ended() {
        arrivals.add(new Arrival(
                null, new SourceFault(SourceFault.Kind.NETWORK, Http.place(address) + " closed the connection")));
    }

    void failed(Throwable cause) {
        arrivals.add(new Arrival(null, Faults.of(address, cause)));
    }
}
