package org.tidewatch.sink.series;

import static org.tidewatch.sink.database.Transaction.epochMillis;
import static org.tidewatch.sink.database.Transaction.timestamp;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.tidewatch.core.Json;
import org.tidewatch.core.compare.Succession;
import org.tidewatch.core.detect.Ancestry;
import org.tidewatch.core.detect.SpikeDetector;
import org.tidewatch.core.series.Handover;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.Slice;
import org.tidewatch.sink.database.Transaction;
import org.tidewatch.sink.database.Transactions;

/** The stored handovers between versions of series, and the comparisons that are still to be made. */
public final class Handovers {
    private static final String COVERED_HOURS = """
            select distinct bucket_start from series_row
            where data_set = ? and version = ? and source = any (?) and language = '*' and split = '*'
                and grain = 'HOUR' and bucket_start > ?::timestamptz - interval '1 hour' and coverage >= %s
            """.formatted(SpikeDetector.LEAST_COVERAGE);

    private final Transactions transactions;

    public Handovers(Transactions transactions) {
        this.transactions = transactions;
    }

    public Ancestry ancestryOf(String dataSetId, SeriesKey series) {
        return Ancestry.of(
                series,
                later -> transactions.query(transaction -> transaction.list(
                        "select json from handover where (data_set, version, source, language, split) = (?, ?, ?, ?, ?)"
                                + " order by predecessor collate \"C\"",
                        row -> Json.read(row.getString(1), Handover.class),
                        SeriesSql.parameters(dataSetId, later).toArray())));
    }

    /** Gives {@link #ancestryOf} for any place in one source and language, with no further query. */
    Function<SeriesKey, Ancestry> ancestriesOfPlaces(String dataSetId, Slice whole) {
        Map<SeriesKey, List<Handover>> bySeries = transactions
                .query(transaction -> transaction.list(
                        "select json from handover where (data_set, source, language) = (?, ?, ?) and split like ' %'"
                                + " order by predecessor collate \"C\"",
                        row -> Json.read(row.getString(1), Handover.class),
                        dataSetId,
                        whole.source(),
                        whole.language()))
                .stream()
                .collect(Collectors.groupingBy(Handover::series));
        return series -> Ancestry.of(series, later -> bySeries.getOrDefault(later, List.of()));
    }

    /** The current plan, unless its new versions have been compared. */
    public Optional<Plan> uncomparedPlan(String dataSetId) {
        return firstPlan(
                "select json from (select * from plan where data_set = ? order by ordinal desc limit 1) current"
                        + " where not compared",
                dataSetId);
    }

    /**
     * Pairs each version that the last compared plan lacked with those of its topic that have covered an hour from a time
     * on.
     */
    public List<Succession> successionsOf(StoredDataSet stored, Plan plan, long since) {
        String id = stored.dataSet().id();
        var fresh = new ArrayList<>(plan.versions());
        firstPlan("select json from plan where data_set = ? and compared order by ordinal desc limit 1", id)
                .ifPresent(last -> fresh.removeAll(last.versions()));
        var successions = new ArrayList<Succession>();
        for (SeriesVersion later : fresh) {
            for (SeriesVersion earlier : stored.versions()) {
                if (!earlier.seeded() && Succession.isPossible(earlier, later)) {
                    successions.add(new Succession(earlier, later, coveredHours(id, earlier, plan, since)));
                }
            }
        }
        successions.removeIf(succession -> succession.hours().isEmpty());
        return successions;
    }

    public void compared(String dataSetId, Plan plan) {
        transactions.run(transaction -> transaction.update(
                "update plan set compared = true where data_set = ? and id = ?", dataSetId, plan.id()));
    }

    public static void upsert(Transaction transaction, String dataSetId, List<Handover> handovers) throws SQLException {
        transaction.updateEach(
                """
                insert into handover values (?, ?, ?, ?, ?, ?, ?)
                on conflict (data_set, version, source, language, split, predecessor) do update set json = excluded.json
                """,
                handovers,
                handover -> SeriesSql.parameters(
                        dataSetId, handover.series(), handover.predecessor(), Json.text(handover)));
    }

    /** One for each source of a version that has a handover, and for their sum, in all languages together. */
    List<Ancestry> ancestriesOf(String dataSetId, String version) {
        return transactions
                .query(transaction -> transaction.list(
                        "select distinct source, language, split from handover"
                                + " where data_set = ? and version = ? and language = '*' and split = '*'",
                        SeriesSql::slice,
                        dataSetId,
                        version))
                .stream()
                .map(slice -> ancestryOf(dataSetId, new SeriesKey(version, slice)))
                .toList();
    }

    private Set<Long> coveredHours(String dataSetId, SeriesVersion version, Plan plan, long since) {
        return Set.copyOf(transactions.query(transaction -> transaction.list(
                COVERED_HOURS,
                row -> epochMillis(row, "bucket_start"),
                dataSetId,
                version.id(),
                plan.slices().stream().map(Slice::source).toArray(String[]::new),
                timestamp(since))));
    }

    private Optional<Plan> firstPlan(String query, String dataSetId) {
        return transactions
                .query(transaction ->
                        transaction.list(query, row -> Json.read(row.getString(1), Plan.class), dataSetId))
                .stream()
                .findFirst();
    }
}
