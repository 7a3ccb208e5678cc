package org.tidewatch.core.detect;

import java.time.ZoneId;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.tidewatch.core.alert.Alert.Unit;
import org.tidewatch.core.detect.SeedComparison.Pair;
import org.tidewatch.core.series.Handover.Shift;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.time.Span;

/** Some live hours of a source, held against what the last weeks of its archive lead one to expect. */
final class SeedWindow {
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

    private final List<Pair> pairs;
    private final ZoneId zone;
    private final Span span;
    private final SeedFit volume;
    private final IdentityHashMap<Pair, Map<String, Optional<SeedFit>>> fits = new IdentityHashMap<>();

    /** The hours are those of the first pair. */
    SeedWindow(List<Pair> pairs, List<SignalRow> hours) {
        this.pairs = pairs;
        Pair stream = pairs.get(0);
        zone = ZoneId.of(stream.seeded().zone());
        span = new Span(
                hours.get(0).bucket().start(),
                hours.get(hours.size() - 1).bucket().end());
        volume = SeedFit.of(SeedFit.volumeOf(stream.past()), SeedFit.volumeOf(hours), zone)
                .orElseThrow();
    }

    Span span() {
        return span;
    }

    SeedFit volume() {
        return volume;
    }

    boolean hasEnough() {
        return Math.max(volume.observed(), volume.expected().mean()) >= FEWEST_POSTS;
    }

    boolean isAlike() {
        return !differsInVolume() && pairs.stream().noneMatch(this::differs);
    }

    boolean differsInVolume() {
        return volume.isBeyond(VOLUME_DIFFERS);
    }

    boolean isAnotherCollection() {
        return differsInVolume() && volume.differsBy(ANOTHER_COLLECTION);
    }

    boolean differsThroughout() {
        return differsInVolume()
                || Watchlist.SIGNALS.stream()
                                .filter(signal -> differs(pairs.get(0), signal))
                                .count()
                        >= SIGNALS_OF_ANOTHER_MIX;
    }

    boolean differs(Pair pair) {
        return Watchlist.SIGNALS.stream().anyMatch(signal -> differs(pair, signal));
    }

    /** Whether its posts are others, so that all of its signals are converted. */
    boolean converts(Pair pair) {
        return differsThroughout() || differs(pair, Measures.POSTS);
    }

    /** For the built-in signals that can be carried over. */
    Map<String, Shift> shiftsOf(Pair pair) {
        boolean converted = converts(pair);
        var shifts = new TreeMap<String, Shift>();
        for (String signal : Measures.SIGNALS) {
            Optional<SeedFit> fit = fitOf(pair, signal);
            if (differs(pair, signal) && fit.orElseThrow().differsBy(ANOTHER_SIGNAL)) {
                continue;
            }
            boolean isCount =
                    signal.equals(Measures.POSTS) && pair.past().stream().allMatch(row -> row.population() == null);
            Shift usual = isCount
                    ? volume.update(new Shift(1, differsThroughout() ? ANY_IF_UNLIKE : VOLUME_IF_ALIKE))
                    : new Shift(1, 0);
            // Even in an archive that is alike, a signal is converted as far as it plainly differs.
            var open = new Shift(
                    usual.ratio(),
                    Math.max(
                            converted ? ANY_IF_UNLIKE : usual.doubt(),
                            fit.map(seen -> seen.unexplained(usual.ratio())).orElse(0.0)));
            shifts.put(
                    signal,
                    open.doubt() > usual.doubt()
                            ? fit.map(seen -> seen.update(open)).orElse(open)
                            : usual);
        }
        return shifts;
    }

    private boolean differs(Pair pair, String signal) {
        return fitOf(pair, signal).filter(fit -> fit.isBeyond(SIGNAL_DIFFERS)).isPresent();
    }

    private Optional<SeedFit> fitOf(Pair pair, String signal) {
        return fits.computeIfAbsent(pair, unused -> new HashMap<>())
                .computeIfAbsent(signal, unused -> fit(pair, signal));
    }

    /** In the unit that the live hours are judged in. */
    private Optional<SeedFit> fit(Pair pair, String signal) {
        List<SignalRow> live = pair.live().stream()
                .filter(row ->
                        row.bucket().start() >= span.from() && row.bucket().end() <= span.to())
                .toList();
        Unit unit = live.stream().allMatch(row -> Observation.unitOf(row, signal) == Unit.AUTHORS)
                ? Unit.AUTHORS
                : Unit.POSTS;
        return SeedFit.of(Observation.of(pair.past(), signal, unit), Observation.of(live, signal, unit), zone);
    }
}
