package org.tidewatch.core.count;

import java.io.Serializable;
import java.time.Duration;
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
 */
public record Schedule(Duration lateness, Duration textLife, Duration labellingTime) implements Serializable {
    public static final Schedule DEFAULT = new Schedule(Duration.ofDays(2), Duration.ofDays(3), Duration.ofDays(7));

    /** The earliest time of a post that is not late at the given clock. */
    public long horizon(long clock) {
        return clock - lateness.toMillis();
    }

    /** Text that arrived before this is due to go. */
    public long textHorizon(long clock) {
        return clock - textLife.toMillis();
    }

    public long sealTime(Bucket bucket) {
        return bucket.end() + openMillis();
    }

    /** No bucket of a post with this time seals until after the result. */
    public long earliestSealTime(long time) {
        return time + openMillis();
    }

    /** A time by which every bucket of a post that arrived then has sealed. A week can be longer than seven days. */
    public long forgetTime(long arrival) {
        return arrival + openMillis() + Duration.ofDays(8).toMillis();
    }

    public Stage stageOf(Bucket bucket, long clock) {
        if (clock >= sealTime(bucket)) {
            return Stage.SEALED;
        }
        return clock >= bucket.end() ? Stage.CLOSED : Stage.OPEN;
    }

    private long openMillis() {
        return Math.max(lateness.toMillis(), textLife.toMillis());
    }
}
