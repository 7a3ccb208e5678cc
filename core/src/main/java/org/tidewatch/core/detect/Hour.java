package org.tidewatch.core.detect;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;

/**
 * An hour by the local clock, which people keep to when the clocks change.
 *
 * @param day the local date, in days from the epoch
 * @param exposure see {@link Observation#exposure}
 */
record Hour(Observation seen, long day, int ofDay, double exposure) {
    static Hour of(Observation seen, ZoneId zone) {
        var start = LocalDateTime.ofInstant(Instant.ofEpochMilli(seen.bucket().start()), zone);
        return new Hour(seen, start.toLocalDate().toEpochDay(), start.getHour(), seen.exposure());
    }

    double count() {
        return (double) seen.count();
    }

    double share() {
        return count() / exposure;
    }

    int weekday() {
        return Math.floorMod(day, 7);
    }
}
