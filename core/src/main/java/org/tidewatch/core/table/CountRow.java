package org.tidewatch.core.table;

import java.time.LocalDate;

/** One day of one series, as a file gives it. An empty count or total is {@link #MISSING}. */
public record CountRow(long line, LocalDate date, long count, long total) {
    public static final long MISSING = -1;
}
