package org.tidewatch.core.detect;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tidewatch.core.series.Handover;
import org.tidewatch.core.series.Handover.Shift;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.time.Span;

/**
 * Decides how a source's live series start from seeded ones. The two share no post, so the first whole live hours are
 * compared with the archive, several times as they grow.
 *
 * <p>Until the archive is found alike, alerts rest on it as it is, and are provisional. One that still differs after some
 * hours is converted, with wider limits. The run may have begun during an event, so only the last verdict is final.
 */
public final class SeedComparison {
    public static final Duration SEEDED_HOURS = Duration.ofDays(Hourly.HISTORY_DAYS);
    public static final int LIVE_HOURS = 48;

    private static final int PATIENCE_HOURS = 6;
    private static final int HOURS_FOR_ANY_VOLUME = 24;
    private static final List<Integer> LOOKS = List.of(1, 2, 4, PATIENCE_HOURS, 12, HOURS_FOR_ANY_VOLUME, LIVE_HOURS);

    /** Variances of the logarithm of a ratio. */
    private static final double UNTRIED = 0.015;

    private static final double LEAST_DRIFT = 0.005;
    private static final double DRIFT_A_DAY = 0.0015;

    /**
     * One series with hours, each list in time order.
     *
     * @param patterns those of the slices that divide it and are seeded. They have no hours to compare, and follow it
     */
    public record Pair(
            SeriesVersion seeded, Slice slice, List<Slice> patterns, List<SignalRow> past, List<SignalRow> live) {}

    public enum Standing {
        /** No hour has shown yet whether the archive fits. */
        ON_TRIAL,
        /** It is used, and later hours may change how. */
        INTERIM,
        USED,
        REFUSED
    }

    /** Its handovers replace all those of an earlier verdict. The note is for the user. */
    public record Verdict(Standing standing, List<Handover> handovers, String note) {}

    private final List<Pair> pairs;
    private final boolean wholePlatform;
    private final List<SignalRow> hours;
    private final Span compared;
    private final double drift;

    /**
     * @param pairs the first has all of the source's posts, or as many as any series has
     * @param wholePlatform whether the source is one whose volume no event multiplies, so that a sample is known sooner
     * @param now the live run's clock
     */
    public SeedComparison(List<Pair> pairs, boolean wholePlatform, long now) {
        this.pairs = pairs;
        this.wholePlatform = wholePlatform;
        hours = hoursToCompare(pairs.get(0));
        compared = hours.isEmpty()
                ? new Span(now, now)
                : new Span(
                        hours.get(0).bucket().start(),
                        hours.get(hours.size() - 1).bucket().end());
        List<SignalRow> past = pairs.get(0).past();
        long gapDays = Duration.ofMillis(
                        compared.from() - past.get(past.size() - 1).bucket().end())
                .toDays();
        drift = LEAST_DRIFT + DRIFT_A_DAY * Math.max(0, gapDays);
    }

    /** The verdict changes only with their number. Hours before a feed's first post say nothing: its sender may not be set up. */
    public static List<SignalRow> hoursToCompare(Pair stream) {
        List<SignalRow> whole = stream.live().stream()
                .filter(Observation::isWhole)
                .dropWhile(row -> row.amountOf(Measures.POSTS).count() == 0)
                .toList();
        return whole.subList(
                0, LOOKS.stream().filter(look -> look <= whole.size()).reduce(0, Math::max));
    }

    public Verdict verdict() {
        if (hours.isEmpty()) {
            return onTrial();
        }
        var all = new SeedWindow(pairs, hours);
        if (!all.hasEnough() && hours.size() < HOURS_FOR_ANY_VOLUME) {
            return onTrial();
        }
        Optional<SeedWindow> alike = all.isAlike() ? Optional.of(all) : alikeHalf();
        if (alike.isPresent()) {
            return used(alike.get(), Long.MIN_VALUE, "");
        }
        if (hours.size() < PATIENCE_HOURS) {
            return onTrial();
        }
        long endOfTrial = endOfTrial();
        if (!all.isAnotherCollection()) {
            return used(
                    all,
                    endOfTrial,
                    differenceIn(all) + " So what differs is converted, with wider limits, or warms up afresh.");
        }
        String note = differenceIn(all) + " It may be a sample, or of another query or source.";
        return wholePlatform || hours.size() == LIVE_HOURS
                ? new Verdict(Standing.REFUSED, withdrawals(), note)
                : new Verdict(
                        Standing.INTERIM,
                        handovers(pair -> handoverOf(pair, Map.of(), endOfTrial), pair -> false),
                        note + " Or an event is under way. Later hours raise no alert while that lasts.");
    }

    /** Handovers that leave the series with nothing of the archive. */
    public List<Handover> withdrawals() {
        return pairs.stream()
                .flatMap(pair -> Stream.concat(Stream.of(pair.slice()), pair.patterns().stream())
                        .map(slice -> Handover.ofSeed(pair.seeded(), slice, compared, Map.of(), null)))
                .toList();
    }

    /** An event may have ended, or begun, within the hours. */
    private Optional<SeedWindow> alikeHalf() {
        int half = hours.size() / 2;
        return Stream.of(hours.subList(half, hours.size()), hours.subList(0, half))
                .filter(part -> half > 0)
                .map(part -> new SeedWindow(pairs, part))
                .filter(window -> window.hasEnough() && window.isAlike())
                .findFirst();
    }

    /** The first look at which an archive that differs could be converted. */
    private long endOfTrial() {
        int look = LOOKS.stream()
                .filter(size -> size >= PATIENCE_HOURS)
                .filter(size ->
                        size >= HOURS_FOR_ANY_VOLUME || new SeedWindow(pairs, hours.subList(0, size)).hasEnough())
                .findFirst()
                .orElseThrow();
        return hours.get(look - 1).bucket().end();
    }

    private Verdict onTrial() {
        return new Verdict(
                Standing.ON_TRIAL,
                handovers(pair -> handoverOf(pair, unconverted(pair), Long.MAX_VALUE), pair -> true),
                "Alerts are provisional until the live hours show that they fit.");
    }

    private Verdict used(SeedWindow window, long endOfTrial, String note) {
        Function<Pair, Handover> handoverOf = pair -> {
            var shifts = new TreeMap<String, Shift>();
            window.shiftsOf(pair)
                    .forEach((signal, shift) -> shifts.put(signal, new Shift(shift.ratio(), shift.doubt() + drift)));
            if (!window.converts(pair)) {
                customMeasuresOf(pair).forEach(measure -> shifts.put(measure, new Shift(1, drift)));
            }
            return handoverOf(pair, shifts, endOfTrial);
        };
        return new Verdict(
                hours.size() == LIVE_HOURS ? Standing.USED : Standing.INTERIM,
                handovers(handoverOf, pair -> !window.converts(pair)),
                note);
    }

    private List<Handover> handovers(Function<Pair, Handover> handoverOf, Predicate<Pair> patternsFollow) {
        var handovers = new ArrayList<Handover>();
        for (Pair pair : pairs) {
            Handover handover = handoverOf.apply(pair);
            handovers.add(handover);
            Handover ofPatterns = patternsFollow.test(pair) ? handover : handover.withShifts(Map.of());
            pair.patterns().forEach(pattern -> handovers.add(ofPatterns.in(pattern)));
        }
        return handovers;
    }

    private Handover handoverOf(Pair pair, Map<String, Shift> shifts, long endOfTrial) {
        return Handover.ofSeed(
                pair.seeded(), pair.slice(), compared, shifts, new Handover.Trial(endOfTrial, unconverted(pair)));
    }

    /** Where a whole platform has more posts than its archive, that is a sample and no event. */
    private Map<String, Shift> unconverted(Pair pair) {
        boolean isVolume = wholePlatform && pair.seeded().topic().equals(SeriesVersion.ALL_TOPIC);
        var shifts = new TreeMap<String, Shift>();
        Stream.concat(Measures.SIGNALS.stream(), customMeasuresOf(pair))
                .filter(measure -> !(isVolume && measure.equals(Measures.POSTS)))
                .forEach(measure -> shifts.put(measure, new Shift(1, UNTRIED + drift)));
        return shifts;
    }

    private static Stream<String> customMeasuresOf(Pair pair) {
        return pair.past().get(0).custom().stream()
                .flatMap(part -> Stream.concat(Stream.of(part.task().name()), part.task().signals().stream())
                        .map(measure -> Handover.keyOf(part.task(), measure)));
    }

    private String differenceIn(SeedWindow window) {
        if (window.differsInVolume()) {
            return String.format(
                    Locale.ROOT,
                    "The live hours that were compared had %,.0f posts, where the archive has about %,.0f.",
                    window.volume().observed(),
                    window.volume().expected().mean());
        }
        return window.differsThroughout()
                ? "The live posts have another mix of signals."
                : pairs.stream()
                        .filter(window::differs)
                        .map(pair -> pair.seeded().topic())
                        .distinct()
                        .sorted()
                        .collect(Collectors.joining(", ", "The live hours are unlike the archive's in ", "."));
    }
}
