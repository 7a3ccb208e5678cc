package org.tidewatch.sink.database;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.postgresql.PGConnection;
import org.postgresql.PGNotification;

/** Tells listeners which data set has changed: at once for this process's changes, and by NOTIFY for any other's. */
public final class ChangeFeed implements AutoCloseable {
    public interface Subscription extends AutoCloseable {
        @Override
        void close();
    }

    private static final int WAIT_MILLIS = 5_000;

    private final Database database;
    /** Begins this process's own notifications. */
    private final String mark = UUID.randomUUID().toString();

    private final List<Consumer<String>> listeners = new CopyOnWriteArrayList<>();
    private final Thread thread = new Thread(this::follow, "change-feed");

    public ChangeFeed(Database database) {
        this.database = database;
        thread.setDaemon(true);
    }

    /** Other processes hear of it when the transaction commits. */
    void announce(Transaction transaction, String dataSetId) throws SQLException {
        transaction.list("select pg_notify('tidewatch', ?)", row -> true, mark + dataSetId);
    }

    void tell(String dataSetId) {
        listeners.forEach(listener -> listener.accept(dataSetId));
    }

    /**
     * Passes on a data set's id after each change that any process makes to it. The listener may run on the
     * writer's thread, so it must not block.
     */
    public synchronized Subscription subscribe(Consumer<String> listener) {
        listeners.add(listener);
        if (thread.getState() == Thread.State.NEW) {
            thread.start();
        }
        return () -> listeners.remove(listener);
    }

    @Override
    public void close() {
        thread.interrupt();
    }

    private void follow() {
        for (boolean missedSome = false; !thread.isInterrupted(); missedSome = true) {
            try (Connection connection = database.connect()) {
                listen(connection, missedSome);
            } catch (SQLException e) {
                LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(1));
            }
        }
    }

    private void listen(Connection connection, boolean missedSome) throws SQLException {
        var session = new Transaction(connection);
        session.update("listen tidewatch");
        if (missedSome) {
            session.list("select id from data_set", row -> row.getString(1)).forEach(this::tell);
        }
        // The check also finds a server that has gone without a word.
        while (!thread.isInterrupted() && connection.isValid(WAIT_MILLIS / 1_000)) {
            for (PGNotification notice : connection.unwrap(PGConnection.class).getNotifications(WAIT_MILLIS)) {
                String payload = notice.getParameter();
                if (!payload.startsWith(mark) && payload.length() > mark.length()) {
                    tell(payload.substring(mark.length()));
                }
            }
        }
    }
}
