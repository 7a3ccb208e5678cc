package org.tidewatch.sink.series;

import static java.util.Objects.requireNonNull;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.tidewatch.core.series.CoveredSeries;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SeriesSet;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;
import org.tidewatch.sink.database.Transaction;

/** Reads which series were collected in which buckets. The transaction must see one moment throughout. */
record StoredCoverage(Transaction transaction, String dataSetId, Grain grain, CustomTasks custom) {
    private static final String COLUMNS = """
            series_set, (date_part('epoch', bucket_start) * 1000)::bigint, (date_part('epoch', bucket_end) * 1000)::bigint,
            revision, stage, coverage, %s
            """;
    /** The offset keeps the planner to one scan of the index for each span. */
    private static final String OF_SETS = """
            select c.* from unnest(?::bigint[], ?::bigint[]) span(low, high), lateral (
                select %s from bucket_coverage
                where data_set = ? and grain = ? and series_set = any (?)
                    and bucket_start >= to_timestamp(low / 1000.0) and bucket_start < to_timestamp(high / 1000.0)
                offset 0) c
            order by 2
            """;

    private static final String SETS_WITH_SERIES = """
            select series_set, population from set_version join set_slice using (data_set, series_set)
            where data_set = ? and version = ? and source = ? and language = ? and split in (?, ?)
            """;

    /** For one series, the buckets that start within the spans, in time order. Each set is cut down to that series. */
    List<CoveredSeries> of(SeriesKey series, List<Span> spans) throws SQLException {
        var sets = new HashMap<String, SeriesSet>();
        transaction.stream(
                SETS_WITH_SERIES,
                row -> new SeriesSet(
                        row.getString(1), Set.of(series.version()), Set.of(series.slice()), row.getString(2)),
                set -> sets.put(set.id(), set),
                SeriesSql.parameters(dataSetId, series, series.slice().pattern().division())
                        .toArray());
        if (sets.isEmpty()) {
            return List.of();
        }
        return transaction.list(
                OF_SETS.formatted(columns()),
                row -> read(row, sets),
                spans.stream().mapToLong(Span::from).toArray(),
                spans.stream().mapToLong(Span::to).toArray(),
                dataSetId,
                grain,
                sets.keySet().toArray(String[]::new));
    }

    /** For all series of some slices, the buckets that touch the span, in time order. Patterns give way to their slices. */
    List<CoveredSeries> touching(Span span, Predicate<Slice> wanted) throws SQLException {
        return touching(span, setsIn("set_member", wanted));
    }

    /** Every bucket, in time order, with its sets as the job published them. */
    List<CoveredSeries> asPublished() throws SQLException {
        return touching(new Span(Long.MIN_VALUE, Long.MAX_VALUE), setsIn("set_slice", slice -> true));
    }

    private List<CoveredSeries> touching(Span span, Map<String, SeriesSet> sets) throws SQLException {
        return transaction.list(
                "select " + columns() + " from bucket_coverage where data_set = ? and grain = ? and "
                        + SeriesSql.TOUCHING + " order by bucket_start",
                row -> read(row, sets),
                dataSetId,
                grain,
                span.from(),
                span.to());
    }

    private Map<String, SeriesSet> setsIn(String table, Predicate<Slice> wanted) throws SQLException {
        var slices = new HashMap<String, Set<Slice>>();
        transaction.stream(
                "select * from " + table + " where data_set = ?",
                row -> Map.entry(row.getString("series_set"), SeriesSql.slice(row)),
                member -> slices.computeIfAbsent(member.getKey(), unused -> new HashSet<>())
                        .add(member.getValue()),
                dataSetId);
        slices.values().forEach(members -> members.removeIf(wanted.negate()));
        var sets = new HashMap<String, SeriesSet>();
        transaction.stream(
                "select series_set, population, array_agg(version) as versions from set_version where data_set = ? group by 1, 2",
                row -> new SeriesSet(
                        row.getString(1),
                        Set.copyOf(Transaction.strings(row, "versions")),
                        slices.getOrDefault(row.getString(1), Set.of()),
                        row.getString(2)),
                set -> sets.put(set.id(), set),
                dataSetId);
        return sets;
    }

    private String columns() {
        return COLUMNS.formatted(custom.column());
    }

    private CoveredSeries read(ResultSet row, Map<String, SeriesSet> sets) throws SQLException {
        return new CoveredSeries(
                requireNonNull(sets.get(row.getString(1)), "The store has the coverage of a set that it lacks"),
                new Bucket(grain, row.getLong(2), row.getLong(3)),
                row.getLong(4),
                Stage.valueOf(row.getString(5)),
                row.getDouble(6),
                custom.talliesIn(row.getString(7)));
    }
}
