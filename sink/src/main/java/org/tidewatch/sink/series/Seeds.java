package org.tidewatch.sink.series;

import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.Json;
import org.tidewatch.core.seed.Seed;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.sink.database.Transaction;
import org.tidewatch.sink.database.Transactions;
import org.tidewatch.sink.intake.Bookmarks;

/** The archives that a data set's sources were seeded from, or were to be. */
public final class Seeds {
    private static final String FIRST_HOUR = """
            select min(bucket_start) as first from series_row s join series_version v on (v.data_set, v.id) = (s.data_set, s.version)
            where s.data_set = ? and v.seed = '' and (source = ? or (source = '*' and v.sources = ?))
                and language = '*' and split = '*' and grain = 'HOUR' and coverage > 0
            having count(*) > 0
            """;
    private static final String VERSIONS = "(select id from series_version where data_set = ? and seed = ?)";
    private static final String SETS =
            "(select series_set from set_version where data_set = ? and version in " + VERSIONS + ")";

    private final Transactions transactions;

    public Seeds(Transactions transactions) {
        this.transactions = transactions;
    }

    /** The latest of each source. */
    public List<Seed> of(String dataSetId) {
        return select(
                "select distinct on (source) json from seed where data_set = ? order by source, saved desc", dataSetId);
    }

    /** Those that wait to be compared, and whose last record the sink has stored. */
    public List<Seed> stored(DataSet dataSet) {
        long reached = new Bookmarks(transactions).nextOffset(dataSet.id(), dataSet.signalsTopic());
        return select(
                "select json from seed where data_set = ? and state = 'WAITING' and next_offset <= ?",
                dataSet.id(),
                reached);
    }

    /** When the data set began to collect a source itself. */
    public Optional<Long> firstHourOf(String dataSetId, String source) {
        return transactions
                .query(transaction -> transaction.list(
                        FIRST_HOUR, row -> Transaction.epochMillis(row, "first"), dataSetId, source, source))
                .stream()
                .findFirst();
    }

    public void save(String dataSetId, Seed seed) {
        transactions.change(dataSetId, transaction -> save(transaction, dataSetId, seed));
    }

    /** Makes room for its rows. Its versions come before all others, so none is ever taken for the present one. */
    public void addVersions(String dataSetId, List<SeriesVersion> versions) {
        transactions.change(
                dataSetId,
                transaction -> transaction.updateEach(
                        """
                insert into series_version (
                    data_set, id, ordinal, topic, query, zone, model, sources, identifier, word_rules, gazetteer, seed,
                    sample_rate, sample_seed)
                overriding system value
                select data_set, ?, 0, topic, query, zone, model, sources, identifier, word_rules, gazetteer, ?,
                    sample_rate, sample_seed
                from series_version where data_set = ? and id = ?
                on conflict do nothing
                """,
                        versions,
                        version -> List.of(
                                version.id(),
                                version.seed(),
                                dataSetId,
                                version.withSeed("").id())));
    }

    /** Notes that the signals topic holds all of its records, before this offset. */
    public void published(String dataSetId, Seed seed, long nextOffset) {
        transactions.change(dataSetId, transaction -> {
            save(transaction, dataSetId, seed);
            transaction.update(
                    "update seed set next_offset = ? where data_set = ? and id = ?", nextOffset, dataSetId, seed.id());
        });
    }

    /** Saves it, and deletes its rows. None of them may still be on its way. */
    public void discard(String dataSetId, Seed seed) {
        transactions.change(dataSetId, transaction -> {
            for (String table : List.of("bucket_coverage", "set_slice")) {
                transaction.update(
                        "delete from " + table + " where data_set = ? and series_set in " + SETS,
                        dataSetId,
                        dataSetId,
                        dataSetId,
                        seed.id());
            }
            // The cascade does not reach TimescaleDB's compressed rows.
            transaction.update(
                    "delete from signal where data_set = ? and version in " + VERSIONS,
                    dataSetId,
                    dataSetId,
                    seed.id());
            transaction.update("delete from series_version where data_set = ? and seed = ?", dataSetId, seed.id());
            save(transaction, dataSetId, seed);
        });
    }

    private static void save(Transaction transaction, String dataSetId, Seed seed) throws SQLException {
        transaction.update("""
                insert into seed (data_set, id, source, state, json) values (?, ?, ?, ?, ?)
                on conflict (data_set, id) do update set state = excluded.state, json = excluded.json, saved = default
                """, dataSetId, seed.id(), seed.source(), seed.state(), Json.text(seed));
    }

    private List<Seed> select(String query, Object... parameters) {
        return transactions.query(
                transaction -> transaction.list(query, row -> Json.read(row.getString(1), Seed.class), parameters));
    }
}
