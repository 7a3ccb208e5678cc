package org.tidewatch.stream.alerts;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.state.KeyValueStore;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.time.Grain;

/** The rows that detection has kept, by grain, time and series. A series has none where it has had no post. */
final class History {
    /** The last second of the year 9999, which keeps times in keys to one width. */
    private static final long LAST_SECOND = 253_402_300_799L;

    private static final int PREFIX = prefixOf(Grain.DAY, 0).length();
    static final String SEPARATOR = "\0";

    private final KeyValueStore<String, byte[]> rows;
    private final KeptCoverage coverage;

    History(KeyValueStore<String, byte[]> rows, KeptCoverage coverage) {
        this.rows = rows;
        this.coverage = coverage;
    }

    /** The revision that is kept of the same series and bucket. If that is a zero, its total is left out. */
    @Nullable
    SignalRow versionOf(SignalRow row) {
        byte[] known = rows.get(keyOf(row));
        if (known != null) {
            return PackedRows.unpack(row.series(), row.bucket().grain(), known);
        }
        return coverage.seriesIn(row.bucket()).stream()
                .filter(covered -> covered.set().contains(row.series()))
                .map(covered -> covered.zeroRow(row.series(), null))
                .findFirst()
                .orElse(null);
    }

    void put(SignalRow row) {
        rows.put(keyOf(row), PackedRows.pack(row));
    }

    /** Returns whether there was anything to forget. */
    boolean forget(Grain grain, long before) {
        boolean hadCoverage = coverage.forget(grain, before);
        return deleteRange(rows, prefixOf(grain, 0), prefixOf(grain, before)) || hadCoverage;
    }

    /** Returns whether the range held anything. */
    static boolean deleteRange(KeyValueStore<String, byte[]> store, String from, String to) {
        var keys = new ArrayList<String>();
        try (var old = store.range(from, to)) {
            old.forEachRemaining(entry -> keys.add(entry.key));
        }
        keys.forEach(store::delete);
        return !keys.isEmpty();
    }

    HistorySnapshot snapshot(Grain grain) {
        var byName = new TreeMap<String, NavigableMap<Long, byte[]>>();
        try (var all = rows.range(prefixOf(grain, 0), prefixOf(grain, Long.MAX_VALUE))) {
            all.forEachRemaining(entry -> byName.computeIfAbsent(entry.key.substring(PREFIX), key -> new TreeMap<>())
                    .put(PackedRows.startOf(entry.value), entry.value));
        }
        var bySeries = new LinkedHashMap<SeriesKey, NavigableMap<Long, byte[]>>();
        byName.forEach((name, packed) -> bySeries.put(seriesNamed(name), packed));
        return new HistorySnapshot(grain, bySeries, coverage.seriesIn(grain));
    }

    /** Zero while there is none. */
    long endOfLastDay() {
        return Math.max(endOfLastRow(), coverage.endOfLastDay());
    }

    private long endOfLastRow() {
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

    private static String keyOf(SignalRow row) {
        return prefixOf(row.bucket().grain(), row.bucket().start()) + nameOf(row.series());
    }

    static String nameOf(SeriesKey series) {
        Slice slice = series.slice();
        return String.join(SEPARATOR, series.version(), slice.source(), slice.language(), slice.division());
    }

    /** A split comes from the archive and may hold any character, so it is last. */
    private static SeriesKey seriesNamed(String name) {
        String[] parts = name.split(SEPARATOR, 4);
        return new SeriesKey(parts[0], Slice.ofDivision(parts[1], parts[2], parts[3]));
    }

    static String prefixOf(Grain grain, long start) {
        long second = Math.min(start / 1000, LAST_SECOND);
        String digits = StringUtils.leftPad(Long.toString(Math.abs(second)), second < 0 ? 11 : 12, '0');
        return grain.name().charAt(0) + (second < 0 ? "-" : "") + digits;
    }
}
