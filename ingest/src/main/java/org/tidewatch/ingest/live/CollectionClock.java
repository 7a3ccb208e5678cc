package org.tidewatch.ingest.live;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.tidewatch.core.count.Schedule;

/**
 * The time by which posts are stamped. Ingest's clock never goes back, so following a wrong leap of the system's would
 * seal the days between and make every later post late. A long leap, in a run or between two, is therefore in doubt
 * until a second clock agrees: the system's uptime, which counts sleep, or the times that the sources give their posts.
 * Meanwhile the time goes on as it was passing.
 */
public final class CollectionClock {
    private static final long LONGEST_LEAP = Schedule.DEFAULT.lateness().toMillis();

    /** A clock that is wrong at boot is mostly set right within this time. */
    private static final long UNDISPUTED = Duration.ofMinutes(10).toMillis();

    /** After a real pause, the first posts end the doubt within this time, and nobody need hear of it. */
    private static final long SHORT_DOUBT = Duration.ofMinutes(2).toMillis();

    private final InstantSource wall;
    private final LongSupplier elapsedMillis;
    private final LongSupplier uptimeMillis;
    private boolean alwaysBelieved;
    private long bootTime;
    private long believedLead;
    private long lastBelieved;
    private long lastDisputed = Long.MIN_VALUE;
    private long longestLeap = LONGEST_LEAP;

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
        this.lastBelieved = elapsedMillis.getAsLong();
    }

    public static CollectionClock system() {
        return new CollectionClock(InstantSource.system(), CollectionClock::awakeMillis, CollectionClock::uptimeMillis);
    }

    /** One that is believed however it moves. */
    public static CollectionClock simulated(InstantSource time) {
        var clock = new CollectionClock(time, time::millis, time::millis);
        clock.alwaysBelieved = true;
        return clock;
    }

    /** After a leap that is shorter than the lateness, posts that are on time are still counted. */
    synchronized void doubtLeapsOver(Duration lateness) {
        longestLeap = Math.min(LONGEST_LEAP, lateness.toMillis());
    }

    /** Takes the time that an earlier run reached. A start long after it looks just like one with a wrong clock. */
    synchronized void resumeFrom(long reached) {
        if (wall.millis() - reached > longestLeap) {
            believedLead = reached - elapsedMillis.getAsLong();
            bootTime = reached - uptimeMillis.getAsLong();
        }
    }

    /** Takes a post's own time. A clock in doubt moves on to it, unless it is far beyond even the system's clock. */
    synchronized void confirm(long time) {
        long now = wall.millis();
        long elapsed = elapsedMillis.getAsLong();
        if (isLeap(now, elapsed) && time <= now + longestLeap) {
            lastDisputed = elapsed;
            believedLead = Math.max(believedLead, Math.min(time, now) - elapsed);
            bootTime = elapsed + believedLead - uptimeMillis.getAsLong();
        }
    }

    synchronized long millis() {
        long now = wall.millis();
        long elapsed = elapsedMillis.getAsLong();
        if (isLeap(now, elapsed)) {
            return elapsed + believedLead;
        }
        believedLead = Math.max(believedLead, now - elapsed);
        lastBelieved = elapsed;
        return now;
    }

    /**
     * For a source that waits with undated posts, and may never send a dated one. A leap is believed for its sake once it
     * has stood for a while with no post against it.
     */
    synchronized void endOldDoubt() {
        if (elapsedMillis.getAsLong() - Math.max(lastBelieved, lastDisputed) > UNDISPUTED) {
            confirm(wall.millis());
        }
    }

    synchronized boolean isInDoubt() {
        return isLeap(wall.millis(), elapsedMillis.getAsLong());
    }

    synchronized boolean hasLongBeenInDoubt() {
        return isInDoubt() && elapsedMillis.getAsLong() - lastBelieved > SHORT_DOUBT;
    }

    private boolean isLeap(long now, long elapsed) {
        return !alwaysBelieved
                && now - elapsed - believedLead > longestLeap
                && now - uptimeMillis.getAsLong() - bootTime > longestLeap;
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
