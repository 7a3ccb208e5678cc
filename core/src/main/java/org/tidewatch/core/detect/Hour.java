package org.tidewatch.core.detect;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;

/**
 * An hour by the local clock, which people keep to when the clocks change.
 *
 * @param day the local date, in days from the epoch
 * @param exposure its total or, where there is none, the hours that were collected
 */
record Hour(Observation seen, long day, int ofDay, double exposure) {
    private static final double HOUR = (double) Duration.ofHours(1).toMillis();

    static Hour of(Observation seen, ZoneId zone) {
        var start = LocalDateTime.ofInstant(Instant.ofEpochMilli(seen.bucket().start()), zone);
        double collected =
                seen.row().coverage() * (seen.bucket().end() - seen.bucket().start()) / HOUR;
        return new Hour(
                seen,
                start.toLocalDate().toEpochDay(),
                start.getHour(),
                seen.hasTotal() ? (double) seen.total() : collected);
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
