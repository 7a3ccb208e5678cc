package org.tidewatch.sink.database;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;

/** Statements on one connection, which take effect together. */
public final class Transaction {
    private static final int FETCH_SIZE = 1000;

    public interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    private final Connection connection;

    public Transaction(Connection connection) {
        this.connection = connection;
    }

    /** Has all that follows see the store as it is now, and change nothing. It must be the first statement. */
    public void readOneMoment() throws SQLException {
        update("set transaction isolation level repeatable read, read only");
    }

    /** For code that cannot throw the query's exception. */
    public <T> T unchecked(Transactions.Query<T> query) {
        try {
            return query.run(this);
        } catch (SQLException e) {
            throw Transactions.failureOf(e);
        }
    }

    /** Returns how many rows changed. */
    public int update(String sql, @Nullable Object... parameters) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            bind(statement, parameters);
            return statement.executeUpdate();
        }
    }

    /** Runs the statement for each item in order, without waiting for the server in between. */
    public <T> void updateEach(String sql, Collection<T> items, Function<T, List<Object>> parameters)
            throws SQLException {
        if (items.isEmpty()) {
            return;
        }
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (T item : items) {
                bind(statement, parameters.apply(item).toArray());
                statement.addBatch();
            }
            statement.executeBatch();
        }
    }

    public <T> List<T> list(String sql, RowReader<T> reader, @Nullable Object... parameters) throws SQLException {
        var items = new ArrayList<T>();
        stream(sql, reader, items::add, parameters);
        return items;
    }

    public <T> Optional<T> first(String sql, RowReader<T> reader, @Nullable Object... parameters) throws SQLException {
        return list(sql, reader, parameters).stream().findFirst();
    }

    /** Holds only a few rows in memory at a time. */
    public <T> void stream(String sql, RowReader<T> reader, Consumer<T> action, @Nullable Object... parameters)
            throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setFetchSize(FETCH_SIZE);
            bind(statement, parameters);
            try (ResultSet rows = statement.executeQuery()) {
                while (rows.next()) {
                    action.accept(reader.read(rows));
                }
            }
        }
    }

    public CopyManager copier() throws SQLException {
        return connection.unwrap(PGConnection.class).getCopyAPI();
    }

    public static OffsetDateTime timestamp(long epochMillis) {
        return Instant.ofEpochMilli(epochMillis).atOffset(ZoneOffset.UTC);
    }

    /** PostgreSQL refuses the character NUL, which anyone can put in a post. */
    public static @Nullable String storable(@Nullable String text) {
        return text == null ? null : text.replace('\0', ' ');
    }

    public static long epochMillis(ResultSet row, String column) throws SQLException {
        return row.getObject(column, OffsetDateTime.class).toInstant().toEpochMilli();
    }

    public static @Nullable Instant instantOrNull(ResultSet row, String column) throws SQLException {
        return row.getObject(column) == null ? null : Instant.ofEpochMilli(epochMillis(row, column));
    }

    public static List<String> strings(ResultSet row, String column) throws SQLException {
        return List.of((String[]) row.getArray(column).getArray());
    }

    private static void bind(PreparedStatement statement, @Nullable Object[] parameters) throws SQLException {
        for (int i = 0; i < parameters.length; i++) {
            statement.setObject(i + 1, parameters[i] instanceof Enum<?> value ? value.name() : parameters[i]);
        }
    }
}
