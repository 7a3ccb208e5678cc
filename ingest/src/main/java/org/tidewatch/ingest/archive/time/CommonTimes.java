package org.tidewatch.ingest.archive.time;

import java.time.Instant;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import org.jspecify.annotations.Nullable;

/** A short cut for the three spellings that nearly every large archive uses. It gives null for anything else. */
public final class CommonTimes {
    private static final String MONTHS = "JanFebMarAprMayJunJulAugSepOctNovDec";
    private static final String WEEKDAYS = "MonTueWedThuFriSatSun";
    private static final int TWITTER_LENGTH = "Wed Jan 06 19:30:00 +0000 2021".length();
    private static final int ISO_LENGTH = "2021-01-06T19:30:00".length();
    private static final int NANO_DIGITS = 9;

    private CommonTimes() {}

    public static @Nullable Instant parse(String text, boolean bareIsUtc) {
        int length = text.length();
        if (length >= ISO_LENGTH && text.charAt(4) == '-') {
            return iso(text, bareIsUtc);
        } else if (length == TWITTER_LENGTH && text.startsWith(" +0000 ", 19)) {
            return twitter(text);
        } else if ((length == 10 || length == 13) && text.charAt(0) == '1') {
            long epoch = digits(text, 0, length);
            return epoch < 0 ? null : Instant.ofEpochMilli(length == 10 ? epoch * 1000 : epoch);
        }
        return null;
    }

    private static @Nullable Instant iso(String text, boolean bareIsUtc) {
        if (text.charAt(7) != '-' || (text.charAt(10) != 'T' && text.charAt(10) != ' ')) {
            return null;
        }
        int zone = text.length() - (text.endsWith("Z") ? 1 : text.endsWith("+00:00") ? 6 : 0);
        long nanos = 0;
        if (zone != ISO_LENGTH) {
            int places = zone - ISO_LENGTH - 1;
            if (places < 1 || places > NANO_DIGITS || text.charAt(ISO_LENGTH) != '.') {
                return null;
            }
            nanos = digits(text, ISO_LENGTH + 1, zone);
            for (; places < NANO_DIGITS; places++) {
                nanos *= 10;
            }
        }
        return nanos < 0 || (zone == text.length() && !bareIsUtc)
                ? null
                : utc(digits(text, 0, 4), digits(text, 5, 7), digits(text, 8, 10), text, nanos);
    }

    private static @Nullable Instant twitter(String text) {
        return text.charAt(3) != ' ' || text.charAt(7) != ' ' || text.charAt(10) != ' ' || named(WEEKDAYS, text, 0) < 0
                ? null
                : utc(digits(text, 26, 30), named(MONTHS, text, 4), digits(text, 8, 10), text, 0);
    }

    /** Both spellings have their time of day in the same place. */
    private static @Nullable Instant utc(long year, long month, long day, String text, long nanos) {
        long hour = digits(text, 11, 13);
        long minute = digits(text, 14, 16);
        long second = digits(text, 17, 19);
        boolean clock = text.charAt(13) == ':'
                && text.charAt(16) == ':'
                && (hour | minute | second) >= 0
                && hour < 24
                && minute < 60
                && second < 60;
        if (!clock
                || year < 0
                || month < 1
                || month > 12
                || day < 1
                || day > Month.of((int) month).length(Year.isLeap(year))) {
            return null;
        }
        long days = LocalDate.of((int) year, (int) month, (int) day).toEpochDay();
        return Instant.ofEpochSecond(((days * 24 + hour) * 60 + minute) * 60 + second, nanos);
    }

    /** Counts from 1, and is negative if no name fits. */
    private static int named(String names, String text, int at) {
        for (int from = 0; from < names.length(); from += 3) {
            if (names.charAt(from) == text.charAt(at) && names.regionMatches(from, text, at, 3)) {
                return from / 3 + 1;
            }
        }
        return -1;
    }

    /** Negative unless all are digits. */
    private static long digits(String text, int from, int to) {
        long value = 0;
        for (int at = from; at < to; at++) {
            int digit = text.charAt(at) - '0';
            if (digit < 0 || digit > 9) {
                return -1;
            }
            value = value * 10 + digit;
        }
        return value;
    }
}
