package org.tidewatch.sink.dump;

import static java.util.stream.Collectors.joining;
import static org.tidewatch.sink.dump.StoreLayout.quoted;

import com.zaxxer.hikari.HikariDataSource;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.flywaydb.core.api.FlywayException;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.database.ChangeFeed;
import org.tidewatch.sink.database.Database;
import org.tidewatch.sink.database.Schema;
import org.tidewatch.sink.database.Transaction;
import org.tidewatch.sink.database.Transactions;
import org.tidewatch.sink.series.DataSetState;

/** Fills an empty database from a {@link StoreDump}, at the dump's format. Opening the store then migrates it. */
public final class StoreLoad implements AutoCloseable {
    /** Each row is a statement that drops a foreign key, and one that makes it again. */
    private static final String FOREIGN_KEYS = """
            select format('alter table %I drop constraint %I', relname, conname),
                format('alter table %I add constraint %I %s', relname, conname, pg_get_constraintdef(k.oid))
            from pg_constraint k join pg_class c on c.oid = conrelid join pg_namespace n on n.oid = relnamespace
            where contype = 'f' and nspname = current_schema() and relname = any(?)
            """;

    private static final String NUMBERINGS = """
            select format('select setval(pg_get_serial_sequence(%L, %L), max(%I)) from %I',
                quote_ident(table_name), column_name, column_name, table_name)
            from information_schema.columns
            where table_schema = current_schema() and is_identity = 'YES' and table_name = any(?)
            """;

    /** A dump from TimescaleDB can hold compressed rows of data sets that were deleted. */
    private static final String DELETE_ORPHANS = """
            delete from signal s
            where not exists (select from series_version v where (v.data_set, v.id) = (s.data_set, s.version))
            """;

    /** What only a data set that is being counted has. */
    private static final List<String> OF_COUNTING = List.of(
            "anchor",
            "kafka_offset",
            "clock",
            "retention",
            "source",
            "collection_alarm",
            "reject",
            "erasure",
            "evidence",
            "repost",
            "returning_author",
            "sample_text",
            "theme_history",
            "recipient",
            "outbox",
            "digest",
            "digest_episode",
            "topic",
            "topic_seed",
            "added_signal");

    public interface Source {
        InputStream open(String table) throws IOException;
    }

    private final HikariDataSource pool;
    private final Transactions transactions;
    private final StoreLayout layout;

    /** Makes the tables, or refuses a database that holds anything. */
    public StoreLoad(Database database, StoreLayout layout) {
        this.layout = layout;
        pool = Store.connect(database);
        transactions = new Transactions(pool, new ChangeFeed(database));
        try {
            transactions.run(StoreLoad::requireEmpty);
            new Schema(pool).migrateToBackup(layout.format());
        } catch (FlywayException | TidewatchException e) {
            pool.close();
            throw new TidewatchException("Cannot restore into " + database + ". " + e.getMessage(), e);
        }
    }

    /**
     * Loads all or nothing, and returns the dump's tables that are not Tidewatch's and so were left out.
     *
     * @param liveAs null to keep all as it was; otherwise the finished data set that the live one becomes, and then
     *     those that were unfinished are dropped
     */
    public List<String> load(Source source, @Nullable DataSet liveAs) {
        return transactions.query(transaction -> {
            Map<String, List<String>> own = StoreLayout.tablesIn(transaction);
            Object names = own.keySet().toArray(String[]::new);
            // Without them tables load in any order, and each key is checked once.
            List<List<String>> keys =
                    transaction.list(FOREIGN_KEYS, row -> List.of(row.getString(1), row.getString(2)), names);
            for (List<String> key : keys) {
                transaction.update(key.get(0));
            }
            for (var table : layout.tables().entrySet()) {
                if (own.containsKey(table.getKey())) {
                    copy(transaction, table.getKey(), table.getValue(), source);
                }
            }
            transaction.update(DELETE_ORPHANS);
            if (liveAs != null) {
                renameLive(transaction, own, liveAs);
            }
            for (List<String> key : keys) {
                transaction.update(key.get(1));
            }
            if (liveAs != null) {
                endCounting(transaction, own.keySet(), liveAs);
            }
            for (String numbering : transaction.list(NUMBERINGS, row -> row.getString(1), names)) {
                transaction.list(numbering, row -> true);
            }
            return layout.tables().keySet().stream()
                    .filter(table -> !own.containsKey(table))
                    .toList();
        });
    }

    @Override
    public void close() {
        pool.close();
    }

    private static void requireEmpty(Transaction transaction) throws SQLException {
        for (String table : StoreLayout.tablesIn(transaction).keySet()) {
            if (!transaction
                    .list("select 1 from " + quoted(table) + " limit 1", row -> true)
                    .isEmpty()) {
                throw new TidewatchException(
                        "Its table " + table + " holds data, and a restore overwrites nothing. Use a new database.");
            }
        }
    }

    private static void copy(Transaction transaction, String table, List<String> columns, Source source)
            throws SQLException {
        String names = columns.stream().map(StoreLayout::quoted).collect(joining(", "));
        try (InputStream in = source.open(table)) {
            transaction.copier().copyIn("copy " + quoted(table) + " (" + names + ") from stdin", in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void renameLive(Transaction transaction, Map<String, List<String>> tables, DataSet to)
            throws SQLException {
        for (var table : tables.entrySet()) {
            if (table.getValue().contains("data_set")) {
                transaction.update(
                        "update " + quoted(table.getKey()) + " set data_set = ? where data_set = ?",
                        to.id(),
                        DataSet.LIVE.id());
            }
        }
        transaction.update(
                "update data_set set id = ?, name = ?, kind = ?, state = ? where id = ?",
                to.id(),
                to.name(),
                to.kind(),
                DataSetState.DONE,
                DataSet.LIVE.id());
    }

    private static void endCounting(Transaction transaction, Set<String> tables, DataSet ended) throws SQLException {
        for (String table : OF_COUNTING) {
            if (tables.contains(table)) {
                transaction.update("delete from " + table + " where data_set = ?", ended.id());
            }
        }
        transaction.update("delete from data_set where state = ?", DataSetState.RUNNING);
        transaction.update("delete from anchor");
    }
}
