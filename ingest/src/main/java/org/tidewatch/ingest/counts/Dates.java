package org.tidewatch.ingest.counts;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.tidewatch.ingest.archive.ReadOptions;
import org.tidewatch.ingest.archive.ReadOptions.DateOrder;
import org.tidewatch.ingest.archive.time.Timestamps;

/** Reads the dates of one file. Every series repeats them, so each spelling is parsed once. */
public final class Dates {
    /** A day's label is the date as written: midnight at +02:00 is not the day before. */
    private static final Pattern OFFSET =
            Pattern.compile("(?i)(\\d:\\d\\d(?:[.,]\\d+)?(?:\\h?[ap]m)?)\\h?(?:utc|gmt)?[+-]\\d\\d?(?::?\\d\\d)?");

    private final Timestamps timestamps;
    private final Map<String, LocalDate> known = new HashMap<>();

    public Dates(String source, @Nullable DateOrder order) {
        timestamps = new Timestamps(source, new ReadOptions(Map.of(), order, ZoneOffset.UTC, null, true));
    }

    /**
     * Returns null for a date that fits both orders of day and month, until another has shown which the file uses.
     *
     * @throws DateTimeException if this is no date
     */
    public @Nullable LocalDate parse(String cell) {
        return known.computeIfAbsent(cell, text -> {
            Instant time = timestamps.parse(OFFSET.matcher(text).replaceFirst("$1"));
            return time == null ? null : LocalDate.ofInstant(time, ZoneOffset.UTC);
        });
    }
}
