package org.tidewatch.web.map;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.alert.Alert;
import org.tidewatch.core.report.Base;
import org.tidewatch.core.report.Disclosure;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;
import org.tidewatch.sink.SeriesStore;
import org.tidewatch.sink.series.Baselines;
import org.tidewatch.sink.series.Forecaster;
import org.tidewatch.sink.series.StoredRow;
import org.tidewatch.web.catalog.NamedSeries;
import org.tidewatch.web.catalog.VersionChoice;

/** Reads the places of one series, in the buckets and versions that the whole series is shown in. */
final class PlaceReadings {
    /** A place's figures in one bucket. {@code expected} is above zero. */
    record Reading(Base base, @Nullable Double expected) {}

    private record At(SeriesVersion version, Bucket bucket) {
        static At of(StoredRow stored) {
            return new At(stored.version(), stored.row().bucket());
        }
    }

    private final SeriesStore store;
    private final NamedSeries whole;
    private final String signal;
    private final Grain grain;
    private final Span span;
    private final List<StoredRow> wholeDays;
    private final List<StoredRow> line;

    PlaceReadings(SeriesStore store, NamedSeries whole, String signal, Grain grain, Span span) {
        this.store = store;
        this.whole = whole;
        this.signal = signal;
        this.grain = grain;
        this.span = span;
        this.wholeDays = rowsOf(whole.slice(), Grain.DAY, Baselines.withHistory(Grain.DAY, span));
        this.line =
                VersionChoice.oneLine(
                                rowsOf(whole.slice(), grain, span),
                                whole.stored().versionsOf(whole.topic()))
                        .stream()
                        .filter(stored -> stored.measures(signal))
                        .toList();
    }

    /** The whole series, in the buckets that measure the signal. */
    List<StoredRow> line() {
        return line;
    }

    /** For each of the places. A bucket that is withheld or missing has no reading. */
    Map<Slice, Map<Bucket, Reading>> of(List<Slice> places) {
        Forecaster forecaster = store.baselines().forecasterOfPlaces(whole.dataSetId(), whole.slice());
        var spans = new EnumMap<>(Map.of(grain, span));
        spans.put(Grain.DAY, Baselines.withHistory(Grain.DAY, span));
        var readings = new HashMap<Slice, Map<Bucket, Reading>>();
        store.signals()
                .forEachPlace(
                        whole.dataSetId(),
                        whole.topic(),
                        places,
                        spans,
                        List.of(signal),
                        (place, rows) -> readings.put(place, readingsIn(rows, forecaster)));
        return readings;
    }

    private Map<Bucket, Reading> readingsIn(Map<Grain, List<StoredRow>> rows, Forecaster forecaster) {
        Set<At> wanted = line.stream().map(At::of).collect(Collectors.toSet());
        List<StoredRow> shown = rows.getOrDefault(grain, List.of()).stream()
                .filter(stored -> wanted.contains(At.of(stored))
                        && stored.measures(signal)
                        && !Disclosure.withholds(stored.row()))
                .toList();
        if (shown.isEmpty()) {
            return Map.of();
        }
        List<StoredRow> days = rows.getOrDefault(Grain.DAY, List.of());
        var forecasts = new HashMap<Map.Entry<String, Bucket>, Double>();
        forecaster
                .bands(days, wholeDays, signal, Alert.Unit.POSTS, span)
                .forEach((version, bands) ->
                        bands.forEach(band -> forecasts.put(Map.entry(version, band.bucket()), band.expected())));
        var readings = new HashMap<Bucket, Reading>();
        for (StoredRow stored : shown) {
            readings.put(
                    stored.row().bucket(),
                    new Reading(Base.of(stored.version(), stored.row(), signal), expectedIn(stored, days, forecasts)));
        }
        return readings;
    }

    /** The sum over its days, if each that had posts to go on has a forecast. */
    private @Nullable Double expectedIn(
            StoredRow stored, List<StoredRow> days, Map<Map.Entry<String, Bucket>, Double> forecasts) {
        Bucket bucket = stored.row().bucket();
        double sum = 0;
        for (StoredRow day : days) {
            long start = day.row().bucket().start();
            if (start < bucket.start()
                    || start >= bucket.end()
                    || !day.version().equals(stored.version())) {
                continue;
            }
            Optional<SignalRow> row = day.seenBy(signal).map(StoredRow::row);
            Double forecast = row.map(
                            seen -> forecasts.get(Map.entry(seen.series().version(), seen.bucket())))
                    .orElse(null);
            if (forecast != null) {
                sum += forecast;
            } else if (signal.equals(Measures.POSTS)
                    || row.map(seen -> seen.totalOf(signal))
                            .filter(total -> total.count() > 0)
                            .isPresent()) {
                return null;
            }
        }
        return sum > 0 && stored.row().stage() != Stage.OPEN ? sum : null;
    }

    private List<StoredRow> rowsOf(Slice slice, Grain of, Span times) {
        return store.signals().of(whole.dataSetId(), whole.topic(), slice, of, times, List.of(signal));
    }
}
