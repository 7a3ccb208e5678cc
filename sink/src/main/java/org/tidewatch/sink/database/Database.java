package org.tidewatch.sink.database;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.settings.ClusterSettings;

/** Where a PostgreSQL database is, and how to log in to it. */
public record Database(String url, String user, String password) {
    /**
     * What a server says of itself.
     *
     * @param mayCreate whether the user may make tables
     * @param timescale the version of TimescaleDB in this database, if any
     */
    public record Facts(
            int version,
            String encoding,
            boolean mayCreate,
            boolean encrypted,
            @Nullable String timescale) {}

    public static Database of(ClusterSettings.Postgres settings) {
        return new Database(settings.url(), settings.user(), settings.password().value());
    }

    /** Changes nothing. */
    public Facts examine() {
        try (Connection connection = connect()) {
            return new Transaction(connection)
                    .list(
                            """
                            select current_setting('server_version_num')::int / 10000, current_setting('server_encoding'),
                                has_schema_privilege(current_schema(), 'create'),
                                (select ssl from pg_stat_ssl where pid = pg_backend_pid()),
                                (select extversion from pg_extension where extname = 'timescaledb')
                            """,
                            row -> new Facts(
                                    row.getInt(1),
                                    row.getString(2),
                                    row.getBoolean(3),
                                    row.getBoolean(4),
                                    row.getString(5)))
                    .get(0);
        } catch (SQLException e) {
            throw new TidewatchException("Cannot connect to " + this + ": " + e.getMessage(), e);
        }
    }

    /** Outside the pool. */
    public Connection connect() throws SQLException {
        return DriverManager.getConnection(url, user, password);
    }

    @Override
    public String toString() {
        return url + " as " + user;
    }
}
