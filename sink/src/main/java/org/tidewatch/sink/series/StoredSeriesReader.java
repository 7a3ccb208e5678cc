package org.tidewatch.sink.series;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.series.CoveredSeries;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.series.Tally;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;
import org.tidewatch.sink.database.Transaction;

/** Reads one series for a chart: only the measures that it shows, old hours from {@link HourBlocks}, and its zeros. */
final class StoredSeriesReader {
    static final String SERIES = "data_set = ? and version = ? and source = ? and language = ? and split = ?";

    private static final String COLUMNS = """
            (date_part('epoch', bucket_start) * 1000)::bigint, (date_part('epoch', bucket_end) * 1000)::bigint,
            revision, stage, coverage, population_count, population_authors, population_anonymous, population_reposts,
            """;

    /** The offset keeps the planner to one scan of the index for each span. */
    private static final String QUERY = """
            select s.* from unnest(?::bigint[], ?::bigint[]) span(low, high), lateral (
                select %s
                from signal where %s and grain = ?
                    and bucket_start >= to_timestamp(low / 1000.0) and bucket_start < to_timestamp(high / 1000.0)
                offset 0) s
            order by 1
            """;

    private static final int FIRST_MEASURE_COLUMN = 11;

    private StoredSeriesReader() {}

    static List<StoredRow> read(
            Transaction transaction,
            String dataSetId,
            String topic,
            Slice slice,
            Grain grain,
            Span span,
            ChosenMeasures measures)
            throws SQLException {
        transaction.readOneMoment();
        return readWithin(transaction, dataSetId, topic, slice, grain, span, measures);
    }

    /** The same, in a transaction that is already under way. */
    static List<StoredRow> readWithin(
            Transaction transaction,
            String dataSetId,
            String topic,
            Slice slice,
            Grain grain,
            Span span,
            ChosenMeasures measures)
            throws SQLException {
        var rows = new ArrayList<StoredRow>();
        CustomTasks custom = measures.custom() ? CustomTasks.of(transaction, dataSetId) : CustomTasks.NONE;
        var coverage = new StoredCoverage(transaction, dataSetId, grain, custom);
        for (SeriesVersion version : versionsOf(transaction, dataSetId, topic)) {
            var series = new SeriesKey(version.id(), slice);
            List<SignalRow> own = stored(transaction, dataSetId, series, grain, span, measures, custom);
            List<CoveredSeries> zeros = coverage.of(series, leftOf(span, own));
            SeriesKey population = CoveredSeries.populationOf(series, zeros);
            List<SignalRow> totals = population == null || population.equals(series)
                    ? List.of()
                    : stored(transaction, dataSetId, population, grain, span, ChosenMeasures.POSTS, CustomTasks.NONE);
            CoveredSeries.fillSeries(series, own, zeros, totals).forEach(row -> rows.add(new StoredRow(version, row)));
        }
        // Stable, so that within a bucket the older version stays first.
        rows.sort(Comparator.comparingLong(stored -> stored.row().bucket().start()));
        return rows;
    }

    /** Without zeros, in order. */
    private static List<SignalRow> stored(
            Transaction transaction,
            String dataSetId,
            SeriesKey series,
            Grain grain,
            Span span,
            ChosenMeasures measures,
            CustomTasks custom)
            throws SQLException {
        List<SignalRow> packed = grain == Grain.HOUR && custom.isEmpty()
                ? HourBlocks.read(transaction, dataSetId, series, span, measures)
                : List.of();
        var rows = new ArrayList<>(packed);
        rows.addAll(unpacked(transaction, dataSetId, series, grain, leftOf(span, packed), measures, custom));
        rows.sort(Comparator.comparingLong(row -> row.bucket().start()));
        return rows;
    }

    /** The table's own rows that start within the spans, in order. */
    static List<SignalRow> unpacked(
            Transaction transaction,
            String dataSetId,
            SeriesKey series,
            Grain grain,
            List<Span> spans,
            ChosenMeasures measures,
            CustomTasks custom)
            throws SQLException {
        var parameters = new ArrayList<Object>(List.of(
                spans.stream().mapToLong(Span::from).toArray(),
                spans.stream().mapToLong(Span::to).toArray()));
        parameters.addAll(parametersOf(measures));
        parameters.addAll(SeriesSql.parameters(dataSetId, series, grain));
        return transaction.list(
                QUERY.formatted(columnsOf(measures, custom), SERIES),
                row -> read(row, series, grain, measures, custom),
                parameters.toArray());
    }

    static List<SeriesVersion> versionsOf(Transaction transaction, String dataSetId, String topic) throws SQLException {
        return transaction.list(
                "select * from series_version where data_set = ? and topic = ? order by ordinal",
                SeriesSql::version,
                dataSetId,
                topic);
    }

    /** The measures are parameters, so that all charts of one signal share a prepared statement. */
    static String columnsOf(ChosenMeasures measures, CustomTasks custom) {
        return COLUMNS
                + custom.column()
                + ", counts[?], authors[?], anonymous[?], reposts[?], scores[?]".repeat(measures.places().length);
    }

    static List<Integer> parametersOf(ChosenMeasures measures) {
        var parameters = new ArrayList<Integer>();
        for (int place : measures.places()) {
            parameters.addAll(Collections.nCopies(5, place + 1));
        }
        return parameters;
    }

    private static List<Span> leftOf(Span span, List<SignalRow> found) {
        var left = new ArrayList<Span>();
        long reached = span.from();
        for (SignalRow row : found) {
            if (row.bucket().start() > reached) {
                left.add(new Span(reached, row.bucket().start()));
            }
            reached = row.bucket().end();
        }
        if (span.to() > reached) {
            left.add(new Span(reached, span.to()));
        }
        return left;
    }

    /** Measures are only ever appended, so an older row is just shorter, and its nulls read as zeros. */
    static SignalRow read(ResultSet row, SeriesKey series, Grain grain, ChosenMeasures measures, CustomTasks custom)
            throws SQLException {
        Tally tally = measures.blank();
        int column = FIRST_MEASURE_COLUMN;
        for (int place : measures.places()) {
            tally.counts()[place] = row.getLong(column++);
            tally.authors()[place] = row.getLong(column++);
            tally.anonymous()[place] = row.getLong(column++);
            tally.reposts()[place] = row.getLong(column++);
            tally.scores()[place] = row.getLong(column++);
        }
        long everyPost = row.getLong(6);
        Amount population =
                row.wasNull() ? null : new Amount(everyPost, row.getLong(7), row.getLong(8), row.getLong(9));
        return new SignalRow(
                series,
                new Bucket(grain, row.getLong(1), row.getLong(2)),
                row.getLong(3),
                Stage.valueOf(row.getString(4)),
                row.getDouble(5),
                tally,
                population,
                custom.talliesIn(row.getString(10)));
    }
}
