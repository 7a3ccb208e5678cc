package org.tidewatch.core.count;

import java.io.Serializable;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.time.Bucket;

/**
 * When buckets close and seal, on ingest's clock. Every decision here rests on times that ingest stamped, so a
 * recovery makes the same ones.
 *
 * @param lateness how long after its own time a post may still arrive
 * @param textLife how long text is held; a bucket stays open for as long, for deletions and backfills
 * @param labellingTime how much longer a sample to be labelled holds text. It must end before {@link #forgetTime},
 *     after which no deletion finds a post
 * @param earlier what held before the user changed these durations; null if nothing else has
 */
public record Schedule(
        Duration lateness,
        Duration textLife,
        Duration labellingTime,
        @Nullable Earlier earlier) implements Serializable {
    public static final Schedule DEFAULT = new Schedule(Duration.ofDays(2), Duration.ofDays(3), Duration.ofDays(7));

    /** A week can be longer than seven days. */
    private static final long LONGEST_BUCKET = Duration.ofDays(8).toMillis();

    /** Decides all up to and including a time, so that a change neither reopens a bucket nor seals one in the past. */
    public record Earlier(Schedule schedule, long until) implements Serializable {}

    public Schedule(Duration lateness, Duration textLife, Duration labellingTime) {
        this(lateness, textLife, labellingTime, null);
    }

    /** This schedule up to a time, and the other's durations after it. */
    public Schedule followedBy(Schedule next, long after) {
        return new Schedule(next.lateness, next.textLife, next.labellingTime, new Earlier(this, after));
    }

    /** The earliest time of a post that is not late at the given clock. None of its buckets has sealed. */
    public long horizon(long clock) {
        if (earlier != null && clock <= earlier.until) {
            return earlier.schedule.horizon(clock);
        }
        return Math.max(clock - lateness.toMillis(), sealedUntil(clock));
    }

    /** Text that arrived before this is due to go, or has gone. */
    public long textHorizon(long clock) {
        if (earlier == null) {
            return clock - textLife.toMillis();
        }
        return clock <= earlier.until
                ? earlier.schedule.textHorizon(clock)
                : Math.max(clock - textLife.toMillis(), earlier.schedule.textHorizon(earlier.until));
    }

    public long sealTime(Bucket bucket) {
        return earliestSealTime(bucket.end());
    }

    /** When a bucket that ends at this time seals. No bucket of a post with this time seals before. */
    public long earliestSealTime(long time) {
        if (earlier == null) {
            return time + openMillis();
        }
        long before = earlier.schedule.earliestSealTime(time);
        return before <= earlier.until ? before : Math.max(time + openMillis(), earlier.until + 1);
    }

    /** A time by which every bucket of a post that arrived then has sealed. */
    public long forgetTime(long arrival) {
        return earliestSealTime(arrival + LONGEST_BUCKET);
    }

    public Stage stageOf(Bucket bucket, long clock) {
        if (clock >= sealTime(bucket)) {
            return Stage.SEALED;
        }
        return clock >= bucket.end() ? Stage.CLOSED : Stage.OPEN;
    }

    /** The latest end of a bucket that is sealed at this clock. */
    private long sealedUntil(long clock) {
        if (earlier == null) {
            return clock - openMillis();
        }
        return clock <= earlier.until
                ? earlier.schedule.sealedUntil(clock)
                : Math.max(clock - openMillis(), earlier.schedule.sealedUntil(earlier.until));
    }

    private long openMillis() {
        return Math.max(lateness.toMillis(), textLife.toMillis());
    }
}
