package org.tidewatch.sink.database;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import javax.sql.DataSource;
import org.tidewatch.core.TidewatchException;

/** Runs work in transactions, and tells listeners of each committed change. */
public final class Transactions {
    public interface Query<T> {
        T run(Transaction transaction) throws SQLException;
    }

    public interface Action {
        void run(Transaction transaction) throws SQLException;
    }

    private final DataSource pool;
    private final ChangeFeed changes;
    private final Semaphore scans = new Semaphore(1, true);

    /** The pool has auto-commit off, and rolls back what is returned uncommitted */
    public Transactions(DataSource pool, ChangeFeed changes) {
        this.changes = changes;
        this.pool = pool;
    }

    public <T> T query(Query<T> query) {
        try (Connection connection = pool.getConnection()) {
            T result = query.run(new Transaction(connection));
            connection.commit();
            return result;
        } catch (SQLException e) {
            throw failureOf(e);
        }
    }

    static RuntimeException failureOf(SQLException e) {
        // A failed batch's own message quotes the whole statement; the next one holds the cause.
        SQLException cause = Objects.requireNonNullElse(e.getNextException(), e);
        return StoreUnavailable.explains(e)
                ? new StoreUnavailable(cause)
                : new TidewatchException("The database failed: " + cause.getMessage(), e);
    }

    /** For a long read. They take turns, or a few would hold every connection and stop the counting. */
    public <T> T scan(Query<T> query) {
        scans.acquireUninterruptibly();
        try {
            return query(query);
        } finally {
            scans.release();
        }
    }

    public void run(Action action) {
        query(transaction -> {
            action.run(transaction);
            return true;
        });
    }

    public void change(String dataSetId, Action action) {
        changeAndGet(dataSetId, transaction -> {
            action.run(transaction);
            return true;
        });
    }

    public <T> T changeAndGet(String dataSetId, Query<T> change) {
        T result = query(transaction -> {
            T changed = change.run(transaction);
            changes.announce(transaction, dataSetId);
            return changed;
        });
        changes.tell(dataSetId);
        return result;
    }
}
