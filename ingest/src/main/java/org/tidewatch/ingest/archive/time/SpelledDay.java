package org.tidewatch.ingest.archive.time;

import java.time.Instant;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/**
 * A time that has been read, with the place of its clock. The next time in a file is mostly spelled alike but for those
 * digits, and is then read with no pattern.
 *
 * @param clock where {@code hh:mm:ss} begins
 * @param midnight the same time with a clock of 00:00:00
 */
record SpelledDay(String spelled, int clock, Instant midnight) {
    private static final int CLOCK_LENGTH = "hh:mm:ss".length();

    /** Null unless the time has a 24-hour clock with seconds, and an offset, which holds for the whole day. */
    static @Nullable SpelledDay of(String spelled, Matcher match, Instant time) {
        int clock = match.start("hour");
        if (clock < 0
                || match.end("second") != clock + CLOCK_LENGTH
                || match.start("offset") < 0
                || match.start("half") >= 0) {
            return null;
        }
        return new SpelledDay(spelled, clock, time.minusSeconds(secondsAt(spelled, clock)));
    }

    /** Null if the other differs in more than its clock, or that is no time of day. */
    @Nullable
    Instant read(String other) {
        int end = clock + CLOCK_LENGTH;
        boolean alike = other.length() == spelled.length()
                && other.regionMatches(0, spelled, 0, clock)
                && other.regionMatches(end, spelled, end, spelled.length() - end);
        int seconds = alike ? secondsAt(other, clock) : -1;
        return seconds < 0 ? null : midnight.plusSeconds(seconds);
    }

    private static int secondsAt(String text, int at) {
        int hour = twoDigits(text, at);
        int minute = twoDigits(text, at + 3);
        int second = twoDigits(text, at + 6);
        boolean valid =
                hour < 24 && minute < 60 && second < 60 && text.charAt(at + 2) == ':' && text.charAt(at + 5) == ':';
        return valid ? (hour * 60 + minute) * 60 + second : -1;
    }

    private static int twoDigits(String text, int at) {
        char tens = text.charAt(at);
        char ones = text.charAt(at + 1);
        return tens < '0' || tens > '9' || ones < '0' || ones > '9'
                ? Integer.MAX_VALUE
                : (tens - '0') * 10 + ones - '0';
    }
}
