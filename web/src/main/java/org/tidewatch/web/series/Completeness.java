package org.tidewatch.web.series;

import java.time.Duration;
import java.util.Optional;
import org.tidewatch.core.report.Disclosure;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.time.Bucket;

/** How much of a bucket's time was collected. An open bucket is judged by the time that has passed. */
public enum Completeness {
    COMPLETE,
    PARTIAL,
    MISSING,
    /** Collected, but of a place in which too few people wrote. */
    WITHHELD;

    /** How far a healthy source's coverage may trail the clock. A source with no posts reports only at each heartbeat. */
    public static final long USUAL_DELAY = Duration.ofMinutes(2).toMillis();

    static Completeness of(SignalRow row, Optional<Long> countedUntil) {
        if (Disclosure.withholds(row)) {
            return WITHHELD;
        }
        Bucket bucket = row.bucket();
        double due = row.stage() == Stage.OPEN && countedUntil.isPresent()
                ? (double) (countedUntil.get() - USUAL_DELAY - bucket.start()) / (bucket.end() - bucket.start())
                : 1;
        return row.coverage() >= Math.min(due, 1) ? COMPLETE : PARTIAL;
    }
}
