package org.tidewatch.core.alert;

import java.time.Period;
import java.util.List;
import java.util.Locale;
import org.tidewatch.core.theme.ThemeAlerts;

/**
 * Gives a rise its severity. On real series large rises are common, so the top level also asks that a rise be rare for
 * its own series.
 *
 * @param earlier the {@link EpisodeSize#extra} of each of the series' episodes within {@link #MEMORY} before it
 */
public record SeverityRule(EpisodeKind kind, EpisodeSize size, List<Double> earlier) {
    public static final Period MEMORY = Period.ofYears(1);

    private static final int LARGEST_OF_YEAR = 3;
    private static final int LASTING_DAYS = 3;

    private static final Bar NOTABLE = new Bar(3, 20);
    private static final Bar NOTABLE_DEATH = new Bar(2, 10);
    private static final Bar LARGE = new Bar(4, 50);
    private static final Bar LARGE_DISTRESS = new Bar(3, 20);

    /** Distress or a death of this size is high, however bad the year has been. */
    private static final double ALWAYS_HIGH_TIMES = 10;

    private record Bar(double times, double extra) {
        boolean isMetBy(EpisodeSize size) {
            return size.times() >= times && size.extra() >= extra;
        }
    }

    /** The earliest time at which an episode that this one is ranked against may have opened. */
    public static long memoryStart(Episode episode) {
        Episode.Member first = episode.alerts().get(0);
        return first.version().calendar().startOf(first.date().minus(MEMORY));
    }

    /** The signal whose earlier episodes this one is ranked against. Themes seldom come back, so they count as one. */
    public static String rankedBy(Episode episode) {
        Episode.Member peak = episode.peak();
        return peak.isOfTheme() ? ThemeAlerts.PREFIX : peak.alert().signal();
    }

    public Severity severity() {
        boolean high = isLarge() && (isRare() || isExtreme());
        if (kind.lowersSeverity()) {
            return high ? Severity.MEDIUM : Severity.LOW;
        }
        boolean medium = kind == EpisodeKind.DISTRESS
                || size.days() >= LASTING_DAYS
                || (kind == EpisodeKind.DEATH ? NOTABLE_DEATH : NOTABLE).isMetBy(size);
        return high ? Severity.HIGH : medium ? Severity.MEDIUM : Severity.LOW;
    }

    public String reason() {
        String figures = String.format(
                Locale.ROOT,
                "It reached %,.1f times the expected level, with %s%,.0f more %s than expected over %s%s",
                // Rounding up would show a rise at a bar that it has not met.
                Math.floor(10 * size.times()) / 10,
                size.estimated() ? "roughly " : "",
                Math.floor(size.extra()),
                size.unit().name().toLowerCase(Locale.ROOT),
                size.days() == 1 ? "one day" : size.days() + " days",
                size.estimated() ? ", going by the sample" : "");
        return figures + rank() + weightOfKind() + ".";
    }

    private String rank() {
        if (!isLarge()) {
            return "";
        }
        long larger = larger();
        return larger == 0
                ? "; no rise of this signal on record in the year before was larger"
                : "; %d %s of this signal in the year before %s larger"
                        .formatted(larger, larger == 1 ? "rise" : "rises", larger == 1 ? "was" : "were");
    }

    private String weightOfKind() {
        if (kind.lowersSeverity()) {
            return "; its kind counts for less";
        }
        return kind == EpisodeKind.DISTRESS && severity() == Severity.MEDIUM ? "; distress is never low" : "";
    }

    private boolean isLarge() {
        return (kind == EpisodeKind.DISTRESS ? LARGE_DISTRESS : LARGE).isMetBy(size);
    }

    private boolean isRare() {
        return larger() < LARGEST_OF_YEAR;
    }

    private boolean isExtreme() {
        return (kind == EpisodeKind.DISTRESS || kind == EpisodeKind.DEATH) && size.times() >= ALWAYS_HIGH_TIMES;
    }

    private long larger() {
        return earlier.stream().filter(extra -> extra > size.extra()).count();
    }
}
