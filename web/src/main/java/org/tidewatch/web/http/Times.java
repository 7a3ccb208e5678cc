package org.tidewatch.web.http;

import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.time.Calendar;

/** How the API writes a time: to the second, in the data set's zone, with its offset. */
public final class Times {
    private Times() {}

    public static String local(long time, Calendar calendar) {
        return DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(
                Instant.ofEpochMilli(time).truncatedTo(ChronoUnit.SECONDS).atZone(calendar.zone()));
    }

    public static @Nullable String localOrNull(@Nullable Long time, Calendar calendar) {
        return time == null ? null : local(time, calendar);
    }
}
