package org.tidewatch.sink.series;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.tidewatch.core.series.CoveredSeries;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;
import org.tidewatch.sink.database.Transaction;

/** Reads a topic's series in many places, with as many queries as for one. It holds one place's rows at a time. */
final class PlaceScan {
    private static final String QUERY = """
            select %s, version, split, grain
            from unnest(?::text[], ?::bigint[], ?::bigint[]) span(grain, low, high) join signal using (grain)
            where data_set = ? and version = any (?) and source = ? and language = ? and split = any (?)
                and bucket_start >= to_timestamp(low / 1000.0) and bucket_start < to_timestamp(high / 1000.0)
            order by split collate "C"
            """;

    private record Line(String version, Grain grain) {}

    private final Map<Grain, Span> spans;
    private final BiConsumer<Slice, Map<Grain, List<StoredRow>>> action;
    private final List<SeriesVersion> versions = new ArrayList<>();
    private final Map<Line, List<CoveredSeries>> covered = new HashMap<>();

    /** The stored rows read so far of one place. */
    private final List<SignalRow> pending = new ArrayList<>();

    private final Set<Slice> left;

    /** The places have one pattern, and there is at least one. */
    PlaceScan(List<Slice> places, Map<Grain, Span> spans, BiConsumer<Slice, Map<Grain, List<StoredRow>>> action) {
        this.left = new LinkedHashSet<>(places);
        this.spans = spans;
        this.action = action;
    }

    void run(Transaction transaction, String dataSetId, String topic, ChosenMeasures measures) throws SQLException {
        transaction.readOneMoment();
        Slice pattern = left.iterator().next().pattern();
        CustomTasks custom = measures.custom() ? CustomTasks.of(transaction, dataSetId) : CustomTasks.NONE;
        versions.addAll(StoredSeriesReader.versionsOf(transaction, dataSetId, topic));
        for (var span : spans.entrySet()) {
            var coverage = new StoredCoverage(transaction, dataSetId, span.getKey(), custom);
            for (SeriesVersion version : versions) {
                covered.put(
                        new Line(version.id(), span.getKey()),
                        coverage.of(new SeriesKey(version.id(), pattern), List.of(span.getValue())));
            }
        }
        Stream<String> populations = covered.values().stream()
                .flatMap(List::stream)
                .map(one -> one.set().population())
                .filter(Objects::nonNull);
        var parameters = new ArrayList<Object>(StoredSeriesReader.parametersOf(measures));
        parameters.addAll(List.of(
                spans.keySet().stream().map(Grain::name).toArray(String[]::new),
                spans.values().stream().mapToLong(Span::from).toArray(),
                spans.values().stream().mapToLong(Span::to).toArray(),
                dataSetId,
                Stream.concat(versions.stream().map(SeriesVersion::id), populations)
                        .distinct()
                        .toArray(String[]::new),
                pattern.source(),
                pattern.language(),
                left.stream().map(Slice::division).toArray(String[]::new)));
        var byDivision = new HashMap<String, Slice>();
        left.forEach(place -> byDivision.put(place.division(), place));
        transaction.stream(
                QUERY.formatted(StoredSeriesReader.columnsOf(measures, custom)),
                row -> StoredSeriesReader.read(
                        row,
                        new SeriesKey(row.getString("version"), requireNonNull(byDivision.get(row.getString("split")))),
                        Grain.valueOf(row.getString("grain")),
                        measures,
                        custom),
                row -> {
                    passPendingUnless(row.series().slice());
                    pending.add(row);
                },
                parameters.toArray());
        passPendingUnless(pattern);
        List.copyOf(left).forEach(this::pass);
    }

    private void passPendingUnless(Slice next) {
        if (!pending.isEmpty() && !pending.get(0).series().slice().equals(next)) {
            pass(pending.get(0).series().slice());
        }
    }

    private void pass(Slice place) {
        var byGrain = new EnumMap<Grain, List<StoredRow>>(Grain.class);
        for (Grain grain : spans.keySet()) {
            var rows = new ArrayList<StoredRow>();
            for (SeriesVersion version : versions) {
                var series = new SeriesKey(version.id(), place);
                List<CoveredSeries> zeros = covered.getOrDefault(new Line(version.id(), grain), List.of());
                SeriesKey population = CoveredSeries.populationOf(series, zeros);
                List<SignalRow> totals = population == null ? List.of() : pendingOf(population, grain);
                CoveredSeries.fillSeries(series, pendingOf(series, grain), zeros, totals)
                        .forEach(row -> rows.add(new StoredRow(version, row)));
            }
            // Stable, so that within a bucket the older version stays first.
            rows.sort(Comparator.comparingLong(stored -> stored.row().bucket().start()));
            byGrain.put(grain, rows);
        }
        pending.clear();
        left.remove(place);
        action.accept(place, byGrain);
    }

    private List<SignalRow> pendingOf(SeriesKey series, Grain grain) {
        return pending.stream()
                .filter(row ->
                        row.bucket().grain() == grain && row.series().version().equals(series.version()))
                .toList();
    }
}
