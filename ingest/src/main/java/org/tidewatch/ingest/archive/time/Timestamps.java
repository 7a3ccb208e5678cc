package org.tidewatch.ingest.archive.time;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.tidewatch.ingest.archive.ReadOptions;
import org.tidewatch.ingest.archive.ReadOptions.DateOrder;

/**
 * The one parser of times, for files and live sources. An instance reads the times of one file, and learns from them
 * whether its dates put the day or the month first.
 */
public final class Timestamps {
    public static final String PLACEHOLDER = "a date before 1971 or after 2199 is a placeholder";

    /** An epoch that has lost its last digit falls before this. */
    private static final Instant EARLIEST_EPOCH = Instant.ofEpochSecond(1_000_000_000);

    private static final Instant EARLIEST = Instant.parse("1971-01-01T00:00:00Z");
    private static final Instant LATEST = Instant.parse("2200-01-01T00:00:00Z");

    private static final ReadOptions IN_UTC = ReadOptions.countingIn(ZoneOffset.UTC);

    private final ReadOptions options;
    private final String source;
    /** That of times with no offset; null if the user must say. */
    private @Nullable ZoneId localZone;

    private @Nullable String headerLabel;
    private @Nullable DateOrder order;
    private boolean hasLongYears;
    private boolean needsOffset;
    /** Tried first, since a file nearly always keeps to one. */
    private Pattern lastSpelling = Spellings.ORDERED.get(0);

    private @Nullable SpelledDay lastDay;

    public Timestamps(String source, ReadOptions options) {
        this.source = source;
        this.options = options;
        this.order = options.dateOrder();
        boolean allInUtc = options.zone().normalized().equals(ZoneOffset.UTC);
        this.localZone = options.inputZone() == null && allInUtc ? ZoneOffset.UTC : options.inputZone();
    }

    /**
     * Reads a time that needs no setting: an epoch, or one with its offset.
     *
     * @throws DateTimeException if this is no such time
     */
    public static Instant absolute(String value) {
        var timestamps = new Timestamps("", IN_UTC);
        timestamps.needsOffset = true;
        return Objects.requireNonNull(timestamps.read(value.strip()));
    }

    /** Takes the zone that a header such as "Date (CET)" names, unless the user has named one. Returns whether it did. */
    public boolean noteHeaderLabel(String label) {
        Optional<ZoneId> named = ZoneNames.inHeader(label);
        if (options.inputZone() != null
                || (named.isEmpty() && ZoneNames.meaningsOf(label).isEmpty())) {
            return false;
        }
        localZone = named.orElse(null);
        headerLabel = label;
        return named.isPresent();
    }

    /**
     * Returns null for a date that fits both orders, until another date has shown which the file uses.
     *
     * @throws DateTimeException if this is no time
     * @throws AmbiguousTime if it needs a setting that was not given
     */
    public @Nullable Instant parse(String value) {
        Instant time = read(value.strip());
        if (time != null && isPlaceholder(time)) {
            throw new DateTimeException(PLACEHOLDER);
        }
        return time;
    }

    public static boolean isPlaceholder(Instant time) {
        return time.isBefore(EARLIEST) || time.isAfter(LATEST);
    }

    /** A date and a time of day that a file keeps apart. */
    public static String join(String date, String clock) {
        if (!clock.contains(":")) {
            return date;
        }
        // A spreadsheet or a data frame gives a date the time of midnight.
        String day = Spellings.MIDNIGHT.matcher(date.strip()).replaceFirst("");
        return day.contains(":") ? date : day + " " + clock.strip();
    }

    private @Nullable Instant read(String spelled) {
        Instant onLastDay = lastDay == null ? null : lastDay.read(spelled);
        if (onLastDay != null) {
            return onLastDay;
        }
        Matcher asLast = lastSpelling.matcher(spelled);
        if (asLast.matches()) {
            Instant time = readOrdered(asLast);
            lastDay = SpelledDay.of(spelled, asLast, time);
            return time;
        }
        String text = Spellings.COMPACT.matcher(spelled).replaceFirst("$1T$2:$3:$4$5");
        Matcher epoch = Spellings.EPOCH.matcher(text);
        if (Spellings.COMPACT_OR_EPOCH.matcher(text).matches()) {
            throw new DateTimeException("it could be a date with no separators, or an epoch");
        }
        if (epoch.matches()) {
            int digitsPastSeconds = (epoch.group(1).length() - 9) / 3 * 3;
            Instant time = Instant.ofEpochMilli(new BigDecimal(text.replace(',', '.'))
                    .scaleByPowerOfTen(3 - digitsPastSeconds)
                    .longValue());
            if (time.isBefore(EARLIEST_EPOCH)) {
                throw new DateTimeException("an epoch before September 2001 is taken to be cut short");
            }
            return time;
        }
        for (Pattern spelling : Spellings.ORDERED) {
            Matcher date = spelling.matcher(text);
            if (date.matches()) {
                lastSpelling = spelling;
                return readOrdered(date);
            }
        }
        Matcher date = Spellings.NUMERIC_DATE.matcher(text);
        if (!date.matches() || needsOffset) {
            throw new DateTimeException(
                    Spellings.SERIAL.matcher(text).matches()
                            ? "it looks like a spreadsheet's day number; format the column as dates and save again"
                            : "expected one such as 2021-01-06T19:30:00Z, or epoch seconds");
        }
        return readNumeric(date);
    }

    private Instant readOrdered(Matcher date) {
        return instantOf(date, "year", monthOf(date.group("month")), number(date, "day"));
    }

    private @Nullable Instant readNumeric(Matcher date) {
        int first = number(date, "first");
        int other = number(date, "other");
        int last = number(date, "year");
        boolean yearMayLead = date.group("first").length() == 2
                && date.group("year").length() <= 2
                && other <= 12
                && last >= 1
                && last <= 31;
        if (order == DateOrder.YMD) {
            if (!yearMayLead) {
                throw new DateTimeException("it does not fit " + ReadOptions.DATE_ORDER + " ymd");
            }
            return instantOf(date, "first", other, last);
        }
        if (date.group("year").length() == 1) {
            throw new DateTimeException(
                    "a year needs two digits or four; if it comes first, say " + ReadOptions.DATE_ORDER + " ymd");
        }
        DateOrder proven = (first > 12) == (other > 12) ? null : first > 12 ? DateOrder.DMY : DateOrder.MDY;
        // Among dates with whole years, 24-05-12 is more likely an ISO date that lost its century.
        boolean cutIso = hasLongYears && yearMayLead && date.group().charAt(2) == '-';
        hasLongYears |= date.group("year").length() == 4;
        boolean conflicts = proven != null && (order == null ? yearMayLead : proven != order);
        if (options.dateOrder() == null && (cutIso || conflicts)) {
            throw new AmbiguousTime(
                    ReadOptions.DATE_ORDER,
                    source,
                    "'%s' leaves the order of its dates in doubt; say it with %s dmy, mdy or ymd"
                            .formatted(date.group(), ReadOptions.DATE_ORDER));
        }
        DateOrder shown = order != null ? order : proven;
        if (first > 12 && other > 12) {
            throw new DateTimeException("neither number is a month");
        }
        if (shown == null && (first != other || yearMayLead)) {
            return null;
        }
        Instant time =
                shown == DateOrder.DMY ? instantOf(date, "year", other, first) : instantOf(date, "year", first, other);
        order = shown;
        return time;
    }

    /** Whether a text is spelled as a time, without learning from it. */
    public static boolean looksLikeTime(String value) {
        String text = value.strip();
        return Spellings.EPOCH.matcher(text).matches()
                || Spellings.NUMERIC_DATE.matcher(text).matches()
                || Spellings.ORDERED.stream()
                        .anyMatch(spelling -> spelling.matcher(text).matches());
    }

    public boolean knowsOrder() {
        return order != null;
    }

    private Instant instantOf(Matcher match, String yearGroup, int month, int day) {
        int year = number(match, yearGroup);
        // Two digits follow the spreadsheets' rule, by which 1/1/70 is the placeholder 1970.
        var date =
                LocalDate.of(match.group(yearGroup).length() > 2 ? year : year + (year < 50 ? 2000 : 1900), month, day);
        if (needsOffset && match.group("offset") == null) {
            throw new DateTimeException("it has no offset");
        }
        if (match.group("hour") == null) {
            return date.atStartOfDay(options.zone()).toInstant();
        }
        int hour = number(match, "hour");
        String half = match.group("half");
        if (half != null) {
            hour = hour % 12 + (half.equalsIgnoreCase("p") ? 12 : 0);
        }
        String part = match.group("part");
        int nanos = part == null ? 0 : Integer.parseInt((part + "00000000").substring(0, 9));
        var time = LocalTime.of(hour, number(match, "minute"), number(match, "second"), nanos);
        return date.atTime(time).atZone(zoneOf(match, date.atTime(time))).toInstant();
    }

    private ZoneId zoneOf(Matcher match, LocalDateTime time) {
        String offset = match.group("offset");
        if (offset != null) {
            return offset.isEmpty() ? ZoneOffset.UTC : ZoneOffset.of(offset);
        }
        String name = match.group("zone");
        if (name != null) {
            return ZoneNames.afterTime(name, options.inputZone(), time.toInstant(ZoneOffset.UTC))
                    .orElseThrow(() -> unclearZone(name, match.group()));
        }
        if (localZone == null && headerLabel != null) {
            throw unclearZone(headerLabel, match.group() + " (" + headerLabel + ")");
        }
        if (localZone == null) {
            throw new AmbiguousTime(
                    ReadOptions.INPUT_ZONE,
                    source,
                    "the time '%s' has no offset, and could be in UTC or in %s; say which with %s"
                            .formatted(match.group(), options.zone(), ReadOptions.INPUT_ZONE));
        }
        return localZone;
    }

    private AmbiguousTime unclearZone(String name, String time) {
        List<ZoneOffset> meanings = ZoneNames.meaningsOf(name);
        String cause = meanings.isEmpty()
                ? "is no zone that Tidewatch knows"
                : "is ambiguous: it stands for the offsets " + StringUtils.join(meanings, " and ");
        return new AmbiguousTime(
                ReadOptions.INPUT_ZONE,
                source,
                "in the time '%s', %s %s; name the zone that it means with %s, as in America/Chicago"
                        .formatted(time, name, cause, ReadOptions.INPUT_ZONE));
    }

    private static int monthOf(String month) {
        if (Character.isDigit(month.charAt(0))) {
            return Integer.parseInt(month);
        }
        String name = month.toUpperCase(Locale.ROOT);
        for (Month candidate : Month.values()) {
            if (candidate.name().startsWith(name)) {
                return candidate.getValue();
            }
        }
        throw new DateTimeException("'" + month + "' is no English month");
    }

    private static int number(Matcher match, String group) {
        String digits = match.group(group);
        return digits == null ? 0 : Integer.parseInt(digits);
    }
}
