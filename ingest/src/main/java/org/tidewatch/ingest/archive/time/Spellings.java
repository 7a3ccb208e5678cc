package org.tidewatch.ingest.archive.time;

import java.util.List;
import java.util.regex.Pattern;

/** The ways in which times are spelled. {@link Timestamps} reads their named groups. */
final class Spellings {
    private static final String OFFSET = "(?:z|utc|gmt)?(?<offset>(?<=z|utc|gmt)(?![+-])|[+-]\\d\\d?(?::?\\d\\d)?)";
    /** An abbreviation, a region such as Europe/Vienna, or a name such as Windows gives. */
    private static final String ZONE = "(?-i:[A-Z]{2,5})|[a-z]+/[\\w/+-]+|\\p{L}[\\p{L}\\h.]{1,40}(?:time|zeit)";

    private static final String CLOCK =
            "(?<hour>\\d\\d?):(?<minute>\\d\\d)(?::(?<second>\\d\\d)(?:[.,](?<part>\\d{1,9})\\d*+)?)?"
                    + "(?:\\h?(?<half>[ap])\\.?m\\.?)?\\h?(?:" + OFFSET + "|\\(?(?<zone>" + ZONE + ")\\)?)?";
    /** Java, JavaScript and Go repeat in words what the offset before it says. */
    private static final String REPEATED_ZONE =
            "(?:(?<=[+-]\\d{4}|[+-]\\d\\d:\\d\\d|\\dz)\\h?(?:\\[[\\w/+-]+]|\\([\\p{L}\\w\\h]+\\)|[a-z]{3,5}))?";

    private static final String THEN_CLOCK = "(?:(?:t|,?\\h+(?:(?:at|[@·-])\\h)?)" + CLOCK + REPEATED_ZONE + ")?";
    private static final String ORDINAL = "(?:st|nd|rd|th|\\.)?";
    private static final String WEEKDAY = "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,?\\h+)?";
    /** Those whose order of year, month and day is certain. */
    static final List<Pattern> ORDERED = List.of(
            spelling("(?<year>\\d{4})[-/.](?<month>\\d\\d?)[-/.](?<day>\\d\\d?)" + THEN_CLOCK),
            spelling(WEEKDAY + "(?<month>[a-z]{3})\\h+(?<day>\\d\\d?)\\h" + CLOCK + "\\h(?<year>\\d{4})"),
            spelling(WEEKDAY + "(?<day>\\d\\d?)" + ORDINAL
                    + "[\\h/-](?<month>[a-z]{3})[a-z]*\\.?,?[\\h/-](?<year>\\d{4}|\\d\\d)" + THEN_CLOCK),
            spelling(WEEKDAY + "(?<month>[a-z]{3})[a-z]*\\.?\\h(?<day>\\d\\d?)" + ORDINAL + ",?\\h(?<year>\\d{4})"
                    + THEN_CLOCK),
            spelling("(?<year>20\\d\\d)(?<month>\\d\\d)(?<day>\\d\\d)" + THEN_CLOCK));

    static final Pattern NUMERIC_DATE =
            spelling("(?<first>\\d\\d?)[-/.](?<other>\\d\\d?)[-/.](?<year>\\d{4}|\\d\\d?)" + THEN_CLOCK);
    /** Seconds, milliseconds, microseconds or nanoseconds, up to 2286. */
    static final Pattern EPOCH = Pattern.compile("(\\d{9,10}(?:\\d{3}){0,3})([.,]\\d{1,40})?");

    static final Pattern COMPACT_OR_EPOCH = Pattern.compile("20[0-3]\\d(?:0[1-9]|1[0-2])[0-3]\\d[0-2]\\d(?:[0-5]\\d)?");
    static final Pattern COMPACT = Pattern.compile("^(20\\d{6})T?(\\d\\d)(\\d\\d)(\\d\\d)(Z|[+-]\\d{4})?$");
    static final Pattern MIDNIGHT = Pattern.compile("[T ]0?0:00(?::00)?$");
    static final Pattern SERIAL = Pattern.compile("[345]\\d{4}(?:[.,]\\d+)?");

    private Spellings() {}

    private static Pattern spelling(String regex) {
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE);
    }
}
