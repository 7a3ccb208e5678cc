package org.tidewatch.ingest.live;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.tidewatch.core.count.Schedule;

/**
 * The time by which posts are stamped. Ingest's clock never goes back, so following a wrong leap of the system's would
 * seal the days between and make every later post late. A long leap is therefore not believed: the time then goes on as
 * it was passing, until the system's clock returns or the process is started again. A sleep that the system
 * itself accounts for is no leap.
 */
public final class CollectionClock {
    /** The usual lateness. After a shorter leap, posts that are on time are still counted. */
    private static final long LONGEST_LEAP = Schedule.DEFAULT.lateness().toMillis();

    private final InstantSource wall;
    private final LongSupplier elapsedMillis;
    private final LongSupplier uptimeMillis;
    private final long bootTime;
    private long believedLead;

    /**
     * @param elapsedMillis stands still while the computer sleeps
     * @param uptimeMillis goes on meanwhile, and is slower to read
     */
    CollectionClock(InstantSource wall, LongSupplier elapsedMillis, LongSupplier uptimeMillis) {
        this.wall = wall;
        this.elapsedMillis = elapsedMillis;
        this.uptimeMillis = uptimeMillis;
        this.bootTime = wall.millis() - uptimeMillis.getAsLong();
        this.believedLead = wall.millis() - elapsedMillis.getAsLong();
    }

    public static CollectionClock system() {
        return new CollectionClock(InstantSource.system(), CollectionClock::awakeMillis, CollectionClock::uptimeMillis);
    }

    /** One that is believed however it moves. */
    public static CollectionClock simulated(InstantSource time) {
        return new CollectionClock(time, time::millis, time::millis);
    }

    synchronized long millis() {
        long now = wall.millis();
        long elapsed = elapsedMillis.getAsLong();
        if (isLeap(now, elapsed)) {
            return elapsed + believedLead;
        }
        believedLead = Math.max(believedLead, now - elapsed);
        return now;
    }

    synchronized boolean hasLeapt() {
        return isLeap(wall.millis(), elapsedMillis.getAsLong());
    }

    private boolean isLeap(long now, long elapsed) {
        return now - elapsed - believedLead > LONGEST_LEAP && now - uptimeMillis.getAsLong() - bootTime > LONGEST_LEAP;
    }

    private static long awakeMillis() {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
    }

    /** Java has no clock that counts sleep, and only Linux has this file. */
    static long uptimeMillis() {
        try {
            return (long) (1000
                    * Double.parseDouble(
                            Files.readString(Path.of("/proc/uptime")).split(" ")[0]));
        } catch (IOException e) {
            return awakeMillis();
        }
    }
}
