package org.tidewatch.core.theme;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;

/**
 * The day or hour whose themes are wanted.
 *
 * @param closesDay whether the posts are all that the day will have, so that it becomes part of the past
 */
public record ThemePeriod(LocalDate date, ZoneId zone, boolean closesDay) {
    static final int HOURS = 24;

    /** A day that has ended. One with gaps is given as it is, and one that was not collected at all is left out. */
    public static ThemePeriod day(LocalDate date, ZoneId zone) {
        return new ThemePeriod(date, zone, true);
    }

    /** An hour, or the day so far. It is judged against those hours of earlier days in which it has posts. */
    public static ThemePeriod partOf(LocalDate date, ZoneId zone) {
        return new ThemePeriod(date, zone, false);
    }

    int day() {
        return Math.toIntExact(date.toEpochDay());
    }

    int hourOf(long time) {
        return Instant.ofEpochMilli(time).atZone(zone).getHour();
    }
}
