package org.tidewatch.ingest.live;

import java.time.InstantSource;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.tidewatch.core.count.Schedule;

/**
 * The time by which posts are stamped. Ingest's clock never goes back, so following a wrong leap of the system's would
 * seal the days between and make every later post late. A long leap is therefore not believed: the time then goes on as
 * it was passing, until the system's clock returns or the process is started again.
 */
public final class CollectionClock {
    /** The usual lateness. After a shorter leap, posts that are on time are still counted. */
    private static final long LONGEST_LEAP = Schedule.DEFAULT.lateness().toMillis();

    private final InstantSource wall;
    private final LongSupplier elapsedMillis;
    private long believedLead;

    CollectionClock(InstantSource wall, LongSupplier elapsedMillis) {
        this.wall = wall;
        this.elapsedMillis = elapsedMillis;
        this.believedLead = wall.millis() - elapsedMillis.getAsLong();
    }

    public static CollectionClock system() {
        return new CollectionClock(InstantSource.system(), () -> TimeUnit.NANOSECONDS.toMillis(System.nanoTime()));
    }

    /** One that is believed however it moves. */
    public static CollectionClock simulated(InstantSource time) {
        return new CollectionClock(time, time::millis);
    }

    synchronized long millis() {
        long now = wall.millis();
        long elapsed = elapsedMillis.getAsLong();
        if (isLeap(now - elapsed)) {
            return elapsed + believedLead;
        }
        believedLead = Math.max(believedLead, now - elapsed);
        return now;
    }

    synchronized boolean hasLeapt() {
        return isLeap(wall.millis() - elapsedMillis.getAsLong());
    }

    private boolean isLeap(long lead) {
        return lead - believedLead > LONGEST_LEAP;
    }
}
