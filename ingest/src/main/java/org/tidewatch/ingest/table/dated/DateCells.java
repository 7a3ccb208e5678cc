package org.tidewatch.ingest.table.dated;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.tidewatch.ingest.archive.ReadOptions;
import org.tidewatch.ingest.archive.ReadOptions.DateOrder;
import org.tidewatch.ingest.archive.time.Timestamps;

/** Reads the dates of one file. Every series repeats them, so each spelling is parsed once. */
final class DateCells {
    /** A day's label is the date as written: midnight at +02:00 is not the day before. */
    private static final Pattern OFFSET =
            Pattern.compile("(?i)(\\d:\\d\\d(?:[.,]\\d+)?(?:\\h?[ap]m)?)\\h?(?:utc|gmt)?[+-]\\d\\d?(?::?\\d\\d)?");

    private static final Pattern MONTH = Pattern.compile("\\d{4}[-/]\\d\\d");
    private static final Pattern NAMED_MONTH = Pattern.compile("[A-Za-z]{3,9}[ -]\\d{4}");
    private static final Pattern ISO_WEEK = Pattern.compile("(?i)(\\d{4})[- ]?W(\\d\\d?)");

    private final Timestamps timestamps;
    private final Map<String, LocalDate> known = new HashMap<>();

    DateCells(String source, @Nullable DateOrder order) {
        timestamps = new Timestamps(source, new ReadOptions(Map.of(), order, ZoneOffset.UTC, null, true));
    }

    /**
     * Returns null for a date that fits both orders of day and month, until another has shown which the file uses.
     *
     * @throws DateTimeException if this is no date
     */
    @Nullable
    LocalDate parse(String cell) {
        return known.computeIfAbsent(cell, text -> {
            Instant time = timestamps.parse(OFFSET.matcher(asDay(text)).replaceFirst("$1"));
            return time == null ? null : LocalDate.ofInstant(time, ZoneOffset.UTC);
        });
    }

    /** A month or an ISO week as its first day. Anything else stays as it is. */
    static String asDay(String cell) {
        Matcher week = ISO_WEEK.matcher(cell);
        if (week.matches()) {
            try {
                return LocalDate.parse(
                                week.group(1) + "-W" + StringUtils.leftPad(week.group(2), 2, '0') + "-1",
                                DateTimeFormatter.ISO_WEEK_DATE)
                        .toString();
            } catch (DateTimeException e) {
                return cell;
            }
        }
        return MONTH.matcher(cell).matches()
                ? cell + "-01"
                : NAMED_MONTH.matcher(cell).matches() ? "1 " + cell : cell;
    }
}
