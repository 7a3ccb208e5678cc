package org.tidewatch.sink.series;

import static org.tidewatch.sink.database.Transaction.epochMillis;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.tidewatch.core.report.Disclosure;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.series.CoveredSeries;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.series.Tally;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;
import org.tidewatch.sink.database.Transaction;
import org.tidewatch.sink.database.Transactions;

/** The stored series. Their zeros are derived as they are read, so a bucket that is given no row is missing. Rows come
 * whole: whoever passes them on asks {@link Disclosure#withholds}. */
public final class Signals {
    private static final String MISSED = """
            select distinct t.name from signal s join custom_task t on t.data_set = s.data_set and t.version = any (?)
            where s.data_set = ? and s.version = ? and source = any (?) and language = '*' and split = '*'
                and grain = 'HOUR' and bucket_start >= ? and s.custom -> 'missed' -> t.version is not null
            order by 1
            """;

    private static final String DAYS = """
            select (select min(bucket_start) from %1$s where data_set = ? and grain = 'DAY') as first,
                (select bucket_end from %1$s where data_set = ? and grain = 'DAY' order by bucket_start desc limit 1) as last
            """;

    private final Transactions transactions;

    public Signals(Transactions transactions) {
        this.transactions = transactions;
    }

    /** The rows of {@link Slice#ALL}. */
    public List<StoredRow> of(String dataSetId, String topic, Grain grain, Span span) {
        return of(dataSetId, topic, Slice.ALL, grain, span);
    }

    /** A topic's rows that start within the span, by time. Where its version changed, a bucket has a row of each. */
    public List<StoredRow> of(String dataSetId, String topic, Slice slice, Grain grain, Span span) {
        return transactions.query(transaction ->
                StoredSeriesReader.read(transaction, dataSetId, topic, slice, grain, span, ChosenMeasures.ALL));
    }

    /** The same, faster: tallies hold only posts, these signals and their tasks, and -1 for every other measure. */
    public List<StoredRow> of(
            String dataSetId, String topic, Slice slice, Grain grain, Span span, List<String> signals) {
        return transactions.query(transaction -> StoredSeriesReader.read(
                transaction, dataSetId, topic, slice, grain, span, new ChosenMeasures(signals)));
    }

    /**
     * The same for each of some places of one kind, source and language, in no order. There must be at least one.
     *
     * @param spans for days, weeks or both
     * @param action must not use the store
     */
    public void forEachPlace(
            String dataSetId,
            String topic,
            List<Slice> places,
            Map<Grain, Span> spans,
            List<String> signals,
            BiConsumer<Slice, Map<Grain, List<StoredRow>>> action) {
        transactions.run(transaction ->
                new PlaceScan(places, spans, action).run(transaction, dataSetId, topic, new ChosenMeasures(signals)));
    }

    /** The values that it has had in each open dimension, in order. */
    public Map<Dimension, List<String>> valuesOf(String dataSetId) {
        return transactions.query(transaction -> Divisions.valuesOf(transaction, dataSetId));
    }

    /** The patterns of the slices that were collected for every value of an open dimension. */
    public Set<Slice> patternsOf(String dataSetId) {
        return transactions
                .query(transaction -> transaction.list(
                        "select distinct source, language, split from set_slice where data_set = ? and (split = '' or split like ' %')",
                        SeriesSql::slice, dataSetId))
                .stream()
                .filter(Slice::hasEach)
                .collect(Collectors.toSet());
    }

    /** Every slice's rows that touch the span, by time, topic and slice, as they stood at one moment. */
    public void forEach(String dataSetId, Grain grain, Span span, Consumer<StoredRow> action) {
        forEach(dataSetId, grain, span, slice -> true, action);
    }

    /** The same for some slices. The zeros of the others cost nothing. */
    public void forEach(String dataSetId, Grain grain, Span span, Predicate<Slice> wanted, Consumer<StoredRow> action) {
        transactions.run(transaction -> SeriesScan.run(transaction, dataSetId, grain, span, wanted, action));
    }

    /**
     * A grain without its derived zeros, in time order, so the work follows the posts.
     *
     * @param coverage is shown every bucket's sets before the first row. Their patterns are left as they are
     */
    public void forEachStored(
            String dataSetId, Grain grain, Consumer<CoveredSeries> coverage, Consumer<SignalRow> rows) {
        transactions.run(transaction -> {
            transaction.readOneMoment();
            CustomTasks custom = CustomTasks.of(transaction, dataSetId);
            new StoredCoverage(transaction, dataSetId, grain, custom)
                    .asPublished()
                    .forEach(coverage);
            transaction.stream(
                    "select * from signal where data_set = ? and grain = ? order by bucket_start",
                    row -> rowIn(row, custom),
                    rows,
                    dataSetId,
                    grain);
        });
    }

    /** Those of a plan's custom tasks that have missed posts in the hours that start from a time on. */
    public List<String> missingPostsSince(String dataSetId, Plan plan, long time) {
        return transactions.query(transaction -> transaction.list(
                MISSED,
                row -> row.getString(1),
                plan.customVersions().toArray(String[]::new),
                dataSetId,
                plan.versions().get(0).id(),
                plan.slices().stream().map(Slice::source).toArray(String[]::new),
                Transaction.timestamp(time)));
    }

    /** The slices that have rows, zeros included. */
    public List<Slice> slicesOf(String dataSetId) {
        return transactions.query(transaction -> slicesOf(transaction, dataSetId, Grain.DAY));
    }

    /** In order. Among them may be some that were collected in other grains alone. */
    static List<Slice> slicesOf(Transaction transaction, String dataSetId, Grain grain) throws SQLException {
        return transaction.list("""
                select * from (
                    select distinct source, language, split from signal where data_set = ? and grain = ?
                    union select source, language, split from set_member where data_set = ?) slices
                order by %s
                """.formatted(SeriesSql.SLICE_ORDER), SeriesSql::slice, dataSetId, grain, dataSetId);
    }

    static Optional<Span> daysOf(Transaction transaction, String dataSetId) throws SQLException {
        String query =
                "select min(first) as first, max(last) as last from (%s union all %s) days having count(first) > 0"
                        .formatted(DAYS.formatted("signal"), DAYS.formatted("bucket_coverage"));
        return transaction
                .list(
                        query,
                        row -> new Span(epochMillis(row, "first"), epochMillis(row, "last")),
                        dataSetId,
                        dataSetId,
                        dataSetId,
                        dataSetId)
                .stream()
                .findFirst();
    }

    /** From the columns of both {@code series_version} and {@code signal}. */
    static StoredRow read(ResultSet row, CustomTasks custom) throws SQLException {
        return new StoredRow(SeriesSql.version(row), rowIn(row, custom));
    }

    static SignalRow rowIn(ResultSet row, CustomTasks custom) throws SQLException {
        var bucket = new Bucket(
                Grain.valueOf(row.getString("grain")),
                epochMillis(row, "bucket_start"),
                epochMillis(row, "bucket_end"));
        var tally = new Tally(
                measures(row, "counts"),
                measures(row, "authors"),
                measures(row, "anonymous"),
                measures(row, "reposts"),
                measures(row, "scores"));
        Amount population = row.getObject("population_count") == null
                ? null
                : new Amount(
                        row.getLong("population_count"), row.getLong("population_authors"),
                        row.getLong("population_anonymous"), row.getLong("population_reposts"));
        return new SignalRow(
                new SeriesKey(row.getString("version"), SeriesSql.slice(row)),
                bucket,
                row.getLong("revision"),
                Stage.valueOf(row.getString("stage")),
                row.getDouble("coverage"),
                tally,
                population,
                custom.talliesIn(row.getString("custom")));
    }

    /** A row lacks the measures after its last that is not zero. One of release 0.1.0 has no scores. */
    private static long[] measures(ResultSet row, String column) throws SQLException {
        var array = row.getArray(column);
        Long[] stored = array == null ? new Long[0] : (Long[]) array.getArray();
        long[] values = new long[Measures.COUNT];
        Arrays.setAll(values, i -> i < stored.length ? stored[i] : 0);
        return values;
    }
}
