package org.tidewatch.sink.correction;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Json;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.validation.LabelledCounts;
import org.tidewatch.sink.database.RequestKeys;
import org.tidewatch.sink.database.Transactions;
import org.tidewatch.sink.series.SeriesSql;

/** The labelled tables that users have brought. One never changes, and holds nothing of a single post. */
public final class LabelTables {
    /** Its version is the id of the series' version whose model it was scored with. */
    public record Stored(
            long id,
            String topic,
            String version,
            Slice slice,
            String name,
            LabelledCounts counts,
            String author,
            Instant added) {}

    private final Transactions transactions;

    public LabelTables(Transactions transactions) {
        this.transactions = transactions;
    }

    /** Newest first. */
    public List<Stored> of(String dataSetId) {
        return transactions.query(transaction -> transaction.list(
                "select t.*, v.topic from label_table t join series_version v on (v.data_set, v.id) = (t.data_set, t.version)"
                        + " where t.data_set = ? order by t.id desc",
                LabelTables::read,
                dataSetId));
    }

    /** Newest first. It reads no counts, which may be large. */
    List<Long> idsOf(String dataSetId) {
        return transactions.query(transaction -> transaction.list(
                "select id from label_table where data_set = ? order by id desc", row -> row.getLong(1), dataSetId));
    }

    /** Returns its id. A request key that has added a table adds no other. */
    public long add(
            String dataSetId,
            SeriesKey series,
            String name,
            LabelledCounts counts,
            String author,
            @Nullable String requestKey) {
        String sql = "insert into label_table (data_set, version, source, language, split, name, counts, author)"
                + " values (?, ?, ?, ?, ?, ?, ?, ?) returning id";
        Object[] values = SeriesSql.parameters(dataSetId, series, name, Json.text(counts), author)
                .toArray();
        Transactions.Query<Long> insert = transaction ->
                transaction.list(sql, row -> row.getLong(1), values).get(0);
        return transactions.changeAndGet(
                dataSetId,
                transaction -> RequestKeys.addOnce(transaction, "label_table", dataSetId, requestKey, insert));
    }

    /** False if the data set has no such table. */
    public boolean delete(String dataSetId, long id) {
        return transactions.changeAndGet(
                dataSetId,
                transaction ->
                        transaction.update("delete from label_table where data_set = ? and id = ?", dataSetId, id) > 0);
    }

    private static Stored read(ResultSet row) throws SQLException {
        return new Stored(
                row.getLong("id"),
                row.getString("topic"),
                row.getString("version"),
                SeriesSql.slice(row),
                row.getString("name"),
                Json.read(row.getString("counts"), LabelledCounts.class),
                row.getString("author"),
                row.getTimestamp("added").toInstant());
    }
}
