package org.tidewatch.sink.database;

import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.time.Duration;
import org.tidewatch.core.TidewatchException;

/** The server is down or out of reach. What was being written may or may not have been committed. */
public final class StoreUnavailable extends TidewatchException {
    /** How long running work waits for the store to come back. */
    public static final Duration PATIENCE = Duration.ofMinutes(5);

    private static final long serialVersionUID = 1L;

    StoreUnavailable(SQLException cause) {
        super("The database is out of reach: " + cause.getMessage(), cause);
    }

    /** Class 08 is a broken connection, and 57P a server that is stopping or starting. */
    static boolean explains(SQLException failure) {
        return failure instanceof SQLTransientConnectionException
                || String.valueOf(failure.getSQLState()).matches("08.*|57P.*");
    }
}
