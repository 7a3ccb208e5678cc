package org.tidewatch.stream.alerts;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.detect.PlaceVolume;
import org.tidewatch.core.detect.SpikeDetector;
import org.tidewatch.core.detect.Watchlist;
import org.tidewatch.core.series.CoveredSeries;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Grain;

/**
 * One grain of the {@link History} at one look. Only one series at a time is decoded and given its zeros.
 *
 * @param packed the rows of each series that has any, by the start of their buckets
 */
record HistorySnapshot(Grain grain, Map<SeriesKey, NavigableMap<Long, byte[]>> packed, List<CoveredSeries> covered) {
    /** The series that have a row from a time on. Any other has had no post since, and so no alert to raise or withdraw. */
    List<SeriesKey> seriesWithRowsFrom(long from) {
        return packed.entrySet().stream()
                .filter(series -> series.getValue().lastKey() >= from)
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Whether any of its rows from a time on has enough posts to be judged. */
    boolean mayAlertFrom(long from, SeriesKey series) {
        return keptFrom(from, series).stream().anyMatch(SpikeDetector::mayAlert);
    }

    /** As the detector takes them: with its zeros, in time order. */
    List<SignalRow> rowsOf(SeriesKey series) {
        return series.slice().placed()
                ? PlaceVolume.against(filled(PlaceVolume.wholeOf(series)), filled(series))
                : filled(series);
    }

    private List<SignalRow> filled(SeriesKey series) {
        List<CoveredSeries> own =
                covered.stream().filter(one -> one.set().contains(series)).toList();
        SeriesKey population = CoveredSeries.populationOf(series, own);
        return CoveredSeries.fillSeries(
                series,
                keptFrom(Long.MIN_VALUE, series),
                own,
                population == null ? List.of() : keptFrom(Long.MIN_VALUE, population));
    }

    /** Of the buckets from a time on. A series without posts takes its share of the budget too, unless it is of a place. */
    Watchlist watchlistFrom(long from) {
        var watchlist = new Watchlist();
        // For each slice, by the start of a bucket, the versions that have a row.
        var withRows = new HashMap<Slice, Map<Long, List<String>>>();
        for (SeriesKey series : packed.keySet()) {
            keptFrom(from, series).forEach(watchlist::add);
            Map<Long, List<String>> ofSlice = withRows.computeIfAbsent(series.slice(), unused -> new HashMap<>());
            packedOf(series)
                    .tailMap(from)
                    .keySet()
                    .forEach(start -> ofSlice.computeIfAbsent(start, unused -> new ArrayList<>())
                            .add(series.version()));
        }
        Map<Slice, List<Slice>> byPattern = withRows.keySet().stream()
                .filter(slice -> slice.divided() && !slice.placed())
                .collect(Collectors.groupingBy(Slice::pattern));
        for (CoveredSeries one : covered) {
            if (one.bucket().start() >= from) {
                one.set().slices().stream()
                        .flatMap(slice ->
                                slice.hasEach() ? byPattern.getOrDefault(slice, List.of()).stream() : Stream.of(slice))
                        .forEach(slice -> addZeros(one, slice, withRows.getOrDefault(slice, Map.of()), watchlist));
            }
        }
        return watchlist;
    }

    /** The start of the first bucket from a time on that is not sealed, if there is one. */
    @Nullable
    Long firstUnsealedFrom(long from) {
        return Stream.concat(
                        packed.keySet().stream()
                                .flatMap(series -> keptFrom(from, series).stream())
                                .filter(row -> row.stage() != Stage.SEALED)
                                .map(SignalRow::bucket),
                        covered.stream()
                                .filter(one -> one.stage() != Stage.SEALED)
                                .map(CoveredSeries::bucket))
                .map(Bucket::start)
                .filter(start -> start >= from)
                .min(Long::compare)
                .orElse(null);
    }

    /** The zeros of one slice and bucket differ only in their topic, so one stands for all. */
    private void addZeros(CoveredSeries one, Slice slice, Map<Long, List<String>> withRows, Watchlist watchlist) {
        if (!Watchlist.watches(slice, grain)) {
            return;
        }
        long start = one.bucket().start();

        SeriesKey population = one.set().populationIn(slice);
        byte[] total = population == null ? null : packedOf(population).get(start);
        if (population != null && total == null) {
            // With no post in the slice, no signal has a denominator.
            return;
        }
        long kept = withRows.getOrDefault(start, List.of()).stream()
                .filter(one.set().versions()::contains)
                .count();
        SignalRow zero = one.zeroRow(
                new SeriesKey(one.set().versions().iterator().next(), slice),
                population == null || total == null ? null : PackedRows.unpack(population, grain, total));
        watchlist.add(zero, one.set().versions().size() - (int) kept);
    }

    private List<SignalRow> keptFrom(long from, SeriesKey series) {
        return packedOf(series).tailMap(from).values().stream()
                .map(row -> PackedRows.unpack(series, grain, row))
                .toList();
    }

    private NavigableMap<Long, byte[]> packedOf(SeriesKey series) {
        return packed.getOrDefault(series, Collections.emptyNavigableMap());
    }
}
