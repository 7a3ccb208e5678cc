package org.tidewatch.sink.database;

import java.sql.SQLException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Adds a row once, however often the request for it is sent. The table has the columns {@code data_set}, {@code id} and {@code request_key}. */
public final class RequestKeys {
    private RequestKeys() {}

    /**
     * Returns the id of the row that this request added before, or else of the one that it adds now.
     *
     * @param key null to add a row in any case
     * @param insert adds the row and returns its id
     */
    public static long addOnce(
            Transaction transaction,
            String table,
            String dataSetId,
            @Nullable String key,
            Transactions.Query<Long> insert)
            throws SQLException {
        if (key == null) {
            return insert.run(transaction);
        }
        // The first attempt may still be running.
        transaction.list("select pg_advisory_xact_lock(hashtextextended(?, 0))", row -> true, key);
        Optional<Long> earlier = earlier(transaction, table, dataSetId, key);
        if (earlier.isPresent()) {
            return earlier.get();
        }
        long id = insert.run(transaction);
        transaction.update("update " + table + " set request_key = ? where id = ?", key, id);
        return id;
    }

    /** The id of the row that this request added, if it has. */
    public static Optional<Long> earlier(Transaction transaction, String table, String dataSetId, @Nullable String key)
            throws SQLException {
        return transaction.first(
                "select id from " + table + " where data_set = ? and request_key = ?",
                row -> row.getLong(1),
                dataSetId,
                key);
    }
}
