package org.tidewatch.stream.alerts;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.time.Grain;

/** The rows that detection has kept, by grain, time and series. Only one series at a time is decoded. */
final class History {
    /** The last second of the year 9999, which keeps times in keys to one width. */
    private static final long LAST_SECOND = 253_402_300_799L;

    private static final int PREFIX = prefixOf(Grain.DAY, 0).length();
    static final String SEPARATOR = "\0";

    /** Each series' rows in one grain, in time order. */
    record Snapshot(Grain grain, Map<String, List<byte[]>> bySeries) implements Iterable<List<SignalRow>> {
        List<SignalRow> rowsOf(SeriesKey series) {
            return bySeries.getOrDefault(nameOf(series), List.of()).stream()
                    .map(row -> PackedRows.unpack(series, grain, row))
                    .toList();
        }

        @Override
        public Iterator<List<SignalRow>> iterator() {
            return bySeries.keySet().stream()
                    .map(name -> rowsOf(seriesNamed(name)))
                    .iterator();
        }
    }

    private final KeyValueStore<String, byte[]> rows;

    History(KeyValueStore<String, byte[]> rows) {
        this.rows = rows;
    }

    /** The revision that is kept of the same series and bucket. */
    @Nullable
    SignalRow versionOf(SignalRow row) {
        byte[] known = rows.get(keyOf(row));
        return known == null
                ? null
                : PackedRows.unpack(row.series(), row.bucket().grain(), known);
    }

    void put(SignalRow row) {
        rows.put(keyOf(row), PackedRows.pack(row));
    }

    /** Returns whether there was anything to forget. */
    boolean forget(Grain grain, long before) {
        var keys = new ArrayList<String>();
        try (var old = between(grain, 0, before)) {
            old.forEachRemaining(entry -> keys.add(entry.key));
        }
        keys.forEach(rows::delete);
        return !keys.isEmpty();
    }

    Snapshot series(Grain grain) {
        var bySeries = new TreeMap<String, List<byte[]>>();
        try (var all = between(grain, 0, Long.MAX_VALUE)) {
            all.forEachRemaining(
                    entry -> bySeries.computeIfAbsent(entry.key.substring(PREFIX), key -> new ArrayList<>())
                            .add(entry.value));
        }
        return new Snapshot(grain, bySeries);
    }

    /** Zero while there is none. */
    long endOfLastDay() {
        try (var days = rows.reverseRange(prefixOf(Grain.DAY, 0), prefixOf(Grain.DAY, Long.MAX_VALUE))) {
            if (!days.hasNext()) {
                return 0;
            }
            KeyValue<String, byte[]> last = days.next();
            return PackedRows.unpack(seriesNamed(last.key.substring(PREFIX)), Grain.DAY, last.value)
                    .bucket()
                    .end();
        }
    }

    private KeyValueIterator<String, byte[]> between(Grain grain, long from, long to) {
        return rows.range(prefixOf(grain, from), prefixOf(grain, to));
    }

    private static String keyOf(SignalRow row) {
        return prefixOf(row.bucket().grain(), row.bucket().start()) + nameOf(row.series());
    }

    static String nameOf(SeriesKey series) {
        Slice slice = series.slice();
        return String.join(SEPARATOR, series.version(), slice.source(), slice.language(), slice.split());
    }

    /** A split comes from the archive and may hold any character, so it is last. */
    private static SeriesKey seriesNamed(String name) {
        String[] parts = name.split(SEPARATOR, 4);
        return new SeriesKey(parts[0], new Slice(parts[1], parts[2], parts[3]));
    }

    private static String prefixOf(Grain grain, long start) {
        return String.format(Locale.ROOT, "%.1s%012d", grain, Math.min(start / 1000, LAST_SECOND));
    }
}
