package org.tidewatch.core.delivery;

import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZonedDateTime;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.alert.EpisodeKind;
import org.tidewatch.core.alert.Severity;

/**
 * When a recipient hears of an episode.
 *
 * @param digest the local time of its daily digest, as in 08:00; null for none
 * @param atOnce an episode that fits none of these waits for the digest. Each is as {@link #ruleIn} gives it
 * @param revisions whether it takes the news that {@link EpisodeChange.Kind#isRevision} names
 */
public record Timing(@Nullable String digest, List<String> atOnce, boolean revisions) {
    private static final String ALL = "all";
    private static final String NONE = "none";
    private static final List<String> KINDS =
            Stream.of(EpisodeKind.values()).map(EpisodeKind::id).toList();
    private static final List<String> SEVERITIES =
            Stream.of(Severity.values()).map(Severity::id).toList();

    public static final Timing ALL_AT_ONCE = new Timing(null, List.of(ALL), true);

    /** With a digest, only the episodes of low severity wait, and distress never does. */
    public static final List<String> USUALLY_AT_ONCE = List.of(EpisodeKind.DISTRESS.id(), Severity.MEDIUM.id());

    /** Reads "all", "none", a kind, a least severity, or both as in "medium death". */
    public static String ruleIn(String text) {
        List<String> words = List.of(text.strip().toLowerCase(Locale.ROOT).split("\\s+"));
        if (words.equals(List.of(ALL)) || words.equals(List.of(NONE))) {
            return words.get(0);
        }
        List<String> known = Stream.of(SEVERITIES, KINDS)
                .flatMap(choices -> words.stream().filter(choices::contains).limit(1))
                .toList();
        if (known.size() != words.size()) {
            throw new TidewatchException(
                    "'%s' is not a kind (%s), a severity (%s), one of each as in 'medium death', 'all' or 'none'"
                            .formatted(text, String.join(", ", KINDS), String.join(", ", SEVERITIES)));
        }
        return String.join(" ", known);
    }

    /** Reads a time of day such as 8 or 17:30. Empty for "none". */
    public static Optional<String> digestIn(String text) {
        if (text.equalsIgnoreCase(NONE)) {
            return Optional.empty();
        }
        if (!text.matches("([01]?\\d|2[0-3])(:[0-5]\\d)?")) {
            throw new TidewatchException("'" + text + "' is not a time from 00:00 to 23:59, or 'none'");
        }
        String time = text.contains(":") ? text : text + ":00";
        return Optional.of("0".repeat(5 - time.length()) + time);
    }

    public boolean sendsAtOnce(EpisodeKind kind, Severity severity) {
        var fitting = new HashSet<>(List.of(ALL, kind.id()));
        EnumSet.range(Severity.LOW, severity).forEach(least -> fitting.add(least.id()));
        return atOnce.stream().anyMatch(rule -> fitting.containsAll(List.of(rule.split(" "))));
    }

    /**
     * The date of the latest digest whose time has come, or with no digest today. A time that the clocks skip comes as much
     * later, and one that they repeat counts the first time.
     */
    public LocalDate lastDigestDay(ZonedDateTime now) {
        LocalDate today = now.toLocalDate();
        boolean ahead = digest != null
                && today.atTime(LocalTime.parse(digest)).atZone(now.getZone()).isAfter(now);
        return ahead ? today.minusDays(1) : today;
    }

    public String inWords() {
        return digest == null
                ? "every alert at once"
                : "at once: " + String.join(", ", atOnce) + "; the rest in a digest at " + digest;
    }
}
