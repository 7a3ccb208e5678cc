package org.tidewatch.sink.series;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.tidewatch.core.alert.Alert;
import org.tidewatch.core.detect.Ancestry;
import org.tidewatch.core.detect.Band;
import org.tidewatch.core.detect.CarriedHistory;
import org.tidewatch.core.detect.Method;
import org.tidewatch.core.detect.PlaceVolume;
import org.tidewatch.core.detect.SpikeDetector;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.time.Span;

/** Works out what detection expects of rows that have been read. */
public record Forecaster(Method method, Function<SeriesKey, Ancestry> ancestryOf) {
    /**
     * As {@link Baselines#bands}, from rows that have been read {@link Baselines#withHistory}.
     *
     * @param whole for a place, the rows of its {@link Slice#undivided} slice
     */
    public Map<String, List<Band>> bands(
            List<StoredRow> stored, List<StoredRow> whole, String signal, Alert.Unit unit, Span span) {
        List<SignalRow> rows = stored.stream().map(StoredRow::row).toList();
        if (rows.isEmpty() || !rows.get(0).series().slice().placed() || !signal.equals(Measures.POSTS)) {
            return forecast(stored, rows, signal, unit, span);
        }
        List<SignalRow> judged =
                PlaceVolume.against(whole.stream().map(StoredRow::row).toList(), rows);
        Map<String, List<Band>> bands = forecast(stored, judged, signal, unit, span);
        // These were forecast from all posts, so they are counts, and no share of the place's own.
        bands.replaceAll((version, own) -> own.stream()
                .map(band -> new Band(band.bucket(), null, band.expected(), band.low(), band.high()))
                .toList());
        return bands;
    }

    private Map<String, List<Band>> forecast(
            List<StoredRow> stored, List<SignalRow> judged, String signal, Alert.Unit unit, Span span) {
        Function<SeriesKey, List<SignalRow>> rowsOf =
                key -> judged.stream().filter(row -> row.series().equals(key)).toList();
        var series = new LinkedHashMap<SeriesVersion, List<SignalRow>>();
        stored.forEach(one -> series.computeIfAbsent(
                one.version(), unused -> rowsOf.apply(one.row().series())));
        var bands = new LinkedHashMap<String, List<Band>>();
        series.forEach((version, rows) -> {
            var detector = new SpikeDetector(method, SpikeDetector.DEFAULT_FALSE_ALARMS, version.zone());
            var carried = CarriedHistory.of(ancestryOf.apply(rows.get(0).series()), rowsOf);
            if (Measures.isBuiltIn(signal)) {
                bands.put(version.id(), detector.bands(rows, carried, signal, unit, span.from()));
                return;
            }
            for (List<SignalRow> own : SignalRow.customSeriesIn(rows)) {
                own.get(0)
                        .customOf(signal)
                        .ifPresent(part -> bands.put(
                                own.get(0).series().version(),
                                detector.bands(own, carried.seenBy(part.task()), signal, unit, span.from())));
            }
        });
        return bands;
    }
}
