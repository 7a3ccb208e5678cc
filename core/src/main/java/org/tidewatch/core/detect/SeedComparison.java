package org.tidewatch.core.detect;

import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.tidewatch.core.alert.Alert;
import org.tidewatch.core.series.CustomTally;
import org.tidewatch.core.series.Handover;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.time.Span;

/**
 * Decides whether a source's live series may start from seeded ones. The two share no post, so the first whole live
 * hours are held against what the archive's last weeks lead one to expect.
 *
 * <p>An archive that is alike is taken at once. One that differs is given some hours, in case the run began during an
 * event. Then it is converted, with wider limits, or refused if it is plainly another collection.
 */
public final class SeedComparison {
    public static final Duration SEEDED_HOURS = Duration.ofDays(Hourly.HISTORY_DAYS);
    public static final int MOST_LIVE_HOURS = 48;

    private static final int PATIENCE_HOURS = 6;
    private static final int HOURS_FOR_ANY_VOLUME = 24;
    private static final double FEWEST_POSTS = 50;

    /** In deviations. The stream's volume is one test, and the others are many. */
    private static final double VOLUME_DIFFERS = 2.5;

    private static final double SIGNAL_DIFFERS = 4;
    /** One or two signals rise in an event. More are another kind of posts. */
    private static final int SIGNALS_OF_ANOTHER_MIX = 3;

    /** The factors beyond which an archive, or one signal of it, is not converted. */
    private static final double ANOTHER_COLLECTION = 3;

    private static final double ANOTHER_SIGNAL = 10;

    /** Variances of the logarithm of a ratio, before the hours are seen. */
    private static final double VOLUME_IF_ALIKE = 0.04;

    private static final double ANY_IF_UNLIKE = 0.25;
    private static final double LEAST_DRIFT = 0.005;
    private static final double DRIFT_A_DAY = 0.0015;

    /**
     * One series with hours, each list in time order.
     *
     * @param patterns those of the slices that divide it and are seeded. They have no hours to compare, and follow it
     */
    public record Pair(
            SeriesVersion seeded, Slice slice, List<Slice> patterns, List<SignalRow> past, List<SignalRow> live) {}

    /** A refusal has no handovers. The note says why, or what was converted, and is otherwise empty. */
    public record Verdict(List<Handover> handovers, String note) {}

    private final List<Pair> pairs;
    private final Pair stream;
    private final ZoneId zone;
    private final Span compared;
    private final SeedFit volume;
    private final boolean unlike;

    private SeedComparison(List<Pair> pairs, Pair stream, List<SignalRow> hours) {
        this.pairs = pairs;
        this.stream = stream;
        zone = ZoneId.of(stream.seeded().zone());
        compared = new Span(
                hours.get(0).bucket().start(),
                hours.get(hours.size() - 1).bucket().end());
        volume = SeedFit.of(SeedFit.volumeOf(stream.past()), SeedFit.volumeOf(hours), zone)
                .orElseThrow();
        unlike = volume.isBeyond(VOLUME_DIFFERS)
                || Watchlist.SIGNALS.stream()
                                .filter(signal -> differs(stream, signal))
                                .count()
                        >= SIGNALS_OF_ANOTHER_MIX;
    }

    /** Empty while it is too early to say. The first pair has all of the source's posts, or as many as any series has. */
    public static Optional<Verdict> of(List<Pair> pairs) {
        Pair stream = pairs.get(0);
        List<SignalRow> hours = stream.live().stream()
                .filter(Observation::isWhole)
                .limit(MOST_LIVE_HOURS)
                .toList();
        if (hours.isEmpty()) {
            return Optional.empty();
        }
        var all = new SeedComparison(pairs, stream, hours);
        if (!all.hasEnough() && hours.size() < HOURS_FOR_ANY_VOLUME) {
            return Optional.empty();
        }
        if (all.isAlike()) {
            return Optional.of(all.verdict());
        }
        var later = new SeedComparison(pairs, stream, hours.subList(hours.size() / 2, hours.size()));
        if (later.hasEnough() && later.isAlike()) {
            return Optional.of(later.verdict());
        }
        return hours.size() < PATIENCE_HOURS ? Optional.empty() : Optional.of(all.verdict());
    }

    private boolean hasEnough() {
        return Math.max(volume.observed(), volume.expected().mean()) >= FEWEST_POSTS;
    }

    private boolean isAlike() {
        return !unlike && pairs.stream().noneMatch(pair -> differs(pair, Measures.POSTS));
    }

    private Verdict verdict() {
        String volumes = String.format(
                Locale.ROOT,
                "The live hours that were compared had %,.0f posts, where the archive has about %,.0f.",
                volume.observed(),
                volume.expected().mean());
        if (volume.isBeyond(VOLUME_DIFFERS) && volume.differsBy(ANOTHER_COLLECTION)) {
            return new Verdict(List.of(), volumes + " It may be a sample, or of another query or source.");
        }
        var handovers = new ArrayList<Handover>();
        var differing = new TreeSet<String>();
        for (Pair pair : pairs) {
            boolean converted = unlike || differs(pair, Measures.POSTS);
            var handover = new Handover(
                    new SeriesKey(pair.seeded().withSeed("").id(), pair.slice()),
                    pair.seeded().id(),
                    compared,
                    Map.of(),
                    null,
                    shiftsOf(pair, converted));
            handovers.add(handover);
            if (converted) {
                differing.add(pair.seeded().topic());
            } else {
                pair.patterns().forEach(pattern -> handovers.add(handover.in(pattern)));
            }
        }
        String treatment = " So what differs is converted, with wider limits, or warms up afresh.";
        if (unlike) {
            return new Verdict(
                    handovers,
                    (volume.isBeyond(VOLUME_DIFFERS) ? volumes : "The live posts have another mix of signals.")
                            + treatment);
        }
        return new Verdict(
                handovers,
                differing.isEmpty()
                        ? ""
                        : "The live hours are unlike the archive's in " + String.join(", ", differing) + "."
                                + treatment);
    }

    private Map<String, Handover.Shift> shiftsOf(Pair pair, boolean converted) {
        double gapDays = (double) Duration.ofMillis(compared.from()
                        - stream.past().get(stream.past().size() - 1).bucket().end())
                .toDays();
        double drift = LEAST_DRIFT + DRIFT_A_DAY * Math.max(0, gapDays);
        var shifts = new TreeMap<String, Handover.Shift>();
        for (String signal : Measures.SIGNALS) {
            Optional<SeedFit> fit = fitOf(pair, signal);
            if (fit.filter(seen -> seen.isBeyond(SIGNAL_DIFFERS) && seen.differsBy(ANOTHER_SIGNAL))
                    .isPresent()) {
                continue;
            }
            boolean isCount =
                    signal.equals(Measures.POSTS) && pair.past().stream().allMatch(row -> row.population() == null);
            Handover.Shift shift = isCount
                    ? volume.update(new Handover.Shift(1, unlike ? ANY_IF_UNLIKE : VOLUME_IF_ALIKE))
                    : new Handover.Shift(1, 0);
            // Even in an archive that is alike, a signal is converted as far as it plainly differs.
            double ratio = shift.ratio();
            var open = new Handover.Shift(
                    ratio,
                    Math.max(
                            converted ? ANY_IF_UNLIKE : shift.doubt(),
                            fit.map(seen -> seen.unexplained(ratio)).orElse(0.0)));
            shift = open.doubt() > shift.doubt()
                    ? fit.map(seen -> seen.update(open)).orElse(open)
                    : shift;
            shifts.put(signal, new Handover.Shift(shift.ratio(), shift.doubt() + drift));
        }
        if (!converted && !pair.past().isEmpty()) {
            for (CustomTally part : pair.past().get(0).custom()) {
                Stream.concat(Stream.of(part.task().name()), part.task().signals().stream())
                        .forEach(measure ->
                                shifts.put(Handover.keyOf(part.task(), measure), new Handover.Shift(1, drift)));
            }
        }
        return shifts;
    }

    private boolean differs(Pair pair, String signal) {
        return fitOf(pair, signal).filter(fit -> fit.isBeyond(SIGNAL_DIFFERS)).isPresent();
    }

    private Optional<SeedFit> fitOf(Pair pair, String signal) {
        List<SignalRow> live = pair.live().stream()
                .filter(row ->
                        row.bucket().start() >= compared.from() && row.bucket().end() <= compared.to())
                .toList();
        return SeedFit.of(
                Observation.of(pair.past(), signal, Alert.Unit.POSTS),
                Observation.of(live, signal, Alert.Unit.POSTS),
                zone);
    }
}
