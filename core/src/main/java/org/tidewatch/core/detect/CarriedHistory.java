package org.tidewatch.core.detect;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.alert.Alert.Unit;
import org.tidewatch.core.series.Handover;
import org.tidewatch.core.series.Overlap;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Span;

/** The rows of a series' earlier versions in one grain. They stand in for the buckets that it did not count itself. */
public final class CarriedHistory {
    public static final CarriedHistory NONE =
            of(new Ancestry(new SeriesKey("", Slice.ALL), List.of()), key -> List.of());

    private static final Overlap UNCHANGED = new Overlap(0, 0, 0);
    private static final long USUAL_LEVEL =
            Duration.ofDays(Baseline.WARM_UP_DAYS).toMillis();

    private final Ancestry ancestry;
    private final Map<String, List<SignalRow>> rowsByVersion;
    private final UnaryOperator<String> keyOfMeasure;

    private CarriedHistory(
            Ancestry ancestry, Map<String, List<SignalRow>> rowsByVersion, UnaryOperator<String> keyOfMeasure) {
        this.ancestry = ancestry;
        this.rowsByVersion = rowsByVersion;
        this.keyOfMeasure = keyOfMeasure;
    }

    /** {@code rowsOf} gives a series' rows in time order. */
    public static CarriedHistory of(Ancestry ancestry, Function<SeriesKey, List<SignalRow>> rowsOf) {
        var rows = new TreeMap<String, List<SignalRow>>();
        for (Handover handover : ancestry.handovers()) {
            if (!handover.earlierSeries().equals(ancestry.series())) {
                rows.computeIfAbsent(handover.predecessor(), unused -> rowsOf.apply(handover.earlierSeries()));
            }
        }
        rows.values().removeIf(List::isEmpty);
        return new CarriedHistory(ancestry, rows, UnaryOperator.identity());
    }

    /** The history of one version of a custom task, in rows as {@link SignalRow#seenBy} gives them. */
    public CarriedHistory seenBy(CustomTask task) {
        var rows = new TreeMap<String, List<SignalRow>>();
        rowsByVersion.forEach((version, all) -> rows.put(
                version,
                all.stream()
                        .flatMap(row -> row.custom().stream()
                                .filter(part -> part.task().version().equals(task.version()))
                                .map(row::seenBy))
                        .toList()));
        rows.values().removeIf(List::isEmpty);
        return new CarriedHistory(ancestry, rows, measure -> Handover.keyOf(task, measure));
    }

    /** The series' own seed as it is, with nothing converted. Empty if it has none. */
    Optional<SeededStart> seededStart() {
        return ancestry.handovers().stream()
                .filter(handover -> handover.series().equals(ancestry.series()) && handover.trial() != null)
                .findFirst()
                .map(handover -> {
                    Handover.Trial trial = requireNonNull(handover.trial());
                    var direct = new Ancestry(ancestry.series(), List.of(handover.withShifts(trial.shifts())));
                    return new SeededStart(new CarriedHistory(direct, rowsByVersion, keyOfMeasure), trial.until());
                });
    }

    /** The alerts of buckets that begin before this may rest on an archive that is not known to fit. */
    long provisionalUntil() {
        return ancestry.handovers().stream()
                .flatMap(handover -> Stream.ofNullable(handover.trial()))
                .mapToLong(Handover.Trial::until)
                .max()
                .orElse(Long.MIN_VALUE);
    }

    /** The series' own observations, and in place of each that is missing or not whole the surest earlier one. */
    List<Observation> complete(List<SignalRow> own, String signal, Unit unit) {
        if (rowsByVersion.isEmpty()) {
            return Observation.of(own, signal, unit);
        }
        var earlier = new TreeMap<String, List<Observation>>();
        rowsByVersion.forEach((version, rows) -> earlier.put(version, Observation.of(rows, signal, unit)));
        var byPeriod = new HashMap<Integer, Map<String, Conversion>>();
        var byTime = new TreeMap<Long, Observation>();
        Observation.of(own, signal, unit)
                .forEach(seen -> byTime.put(seen.bucket().start(), seen));
        earlier.forEach((version, observations) -> {
            for (Observation seen : observations) {
                Conversion conversion = byPeriod.computeIfAbsent(
                                Handover.periodOf(seen.bucket()), period -> conversions(earlier, signal, unit, period))
                        .get(version);
                if (conversion != null && seen.isWhole()) {
                    byTime.merge(seen.bucket().start(), seen.convertedBy(conversion), CarriedHistory::surer);
                }
            }
        });
        return Observation.comparable(byTime.values());
    }

    /** Whether a version that is older than the series' own rows counted the whole bucket, and so has judged it. A seed judges nothing. */
    boolean hasJudged(Bucket bucket, List<SignalRow> own) {
        return rowsByVersion.entrySet().stream()
                .filter(version -> !version.getKey().startsWith(SeriesVersion.SEEDED))
                .map(Map.Entry::getValue)
                .filter(rows ->
                        rows.get(0).bucket().start() < own.get(0).bucket().start())
                .flatMap(List::stream)
                .anyMatch(row -> row.bucket().equals(bucket) && Observation.isWhole(row));
    }

    private static Observation surer(Observation known, Observation other) {
        return known.isWhole()
                        && known.conversion().doubt() <= other.conversion().doubt()
                ? known
                : other;
    }

    private Map<String, Conversion> conversions(
            Map<String, List<Observation>> earlier, String signal, Unit unit, int period) {
        String measure = keyOfMeasure.apply(signal);
        return ancestry.conversions(measure, handover -> {
            Handover.Shift shift = handover.shifts().get(measure);
            if (shift != null) {
                return new Conversion(shift.ratio(), 1, shift.doubt(), 0);
            }
            Handover.Overlaps denominator = signal.equals(Measures.POSTS)
                    ? handover.population()
                    : handover.measures().get(keyOfMeasure.apply(Measures.denominatorOf(signal)));
            return Conversion.of(
                    overlapIn(requireNonNull(handover.measures().get(measure)), unit, period),
                    overlapIn(denominator, unit, period),
                    handover.compared(),
                    surgeIn(handover.compared(), period, earlier.getOrDefault(handover.predecessor(), List.of())));
        });
    }

    private static Overlap overlapIn(Handover.@Nullable Overlaps overlaps, Unit unit, int period) {
        return overlaps == null
                ? UNCHANGED
                : (unit == Unit.AUTHORS ? overlaps.authors() : overlaps.posts()).get(period);
    }

    /** How many times its level of the two weeks before a signal had in the span; 1 if it has no such past. */
    private static double surgeIn(Span span, int period, List<Observation> observations) {
        double usualCount = 0;
        double usualExposure = 0;
        double count = 0;
        double exposure = 0;
        for (Observation seen : observations) {
            Bucket bucket = seen.bucket();
            if (Handover.periodOf(bucket) != period || bucket.start() >= span.to()) {
                continue;
            }
            if (bucket.end() > span.from()) {
                count += (double) seen.count();
                exposure += seen.exposure();
            } else if (bucket.end() > span.from() - USUAL_LEVEL) {
                usualCount += (double) seen.count();
                usualExposure += seen.exposure();
            }
        }
        return usualExposure == 0 ? 1 : (count + 1) / (usualCount / usualExposure * exposure + 1);
    }
}
