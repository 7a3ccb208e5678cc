package org.tidewatch.sink.dump;

import static java.util.stream.Collectors.joining;
import static org.tidewatch.sink.dump.StoreLayout.quoted;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.tidewatch.sink.database.Transaction;
import org.tidewatch.sink.database.Transactions;

/** Copies the tables out as text, all as of one moment, while others go on writing. {@link StoreLoad} reads it back. */
public final class StoreDump {
    private static final Set<String> OF_RUNNING_PROCESSES = Set.of("lease", "session", "operator_metric");
    private static final Set<String> OF_SINGLE_POSTS = Set.of(
            "evidence", "repost", "returning_author", "sample_text", "theme_post", "theme_history", "erasure", "work");

    public interface Target {
        /** The stream is closed before the next is asked for. */
        OutputStream open(String table) throws IOException;
    }

    private final Transactions transactions;

    public StoreDump(Transactions transactions) {
        this.transactions = transactions;
    }

    /** Without {@code posts}, the dump holds no post's text, and no pseudonym but those of {@link Revocations}. */
    public StoreLayout writeTo(Target target, boolean posts) {
        return transactions.query(transaction -> {
            transaction.readOneMoment();
            Map<String, List<String>> tables = StoreLayout.tablesIn(transaction);
            tables.keySet().removeAll(OF_RUNNING_PROCESSES);
            if (!posts) {
                tables.keySet().removeAll(OF_SINGLE_POSTS);
                tables.computeIfPresent(
                        "sample_post",
                        (table, columns) -> columns.stream()
                                .filter(column -> !column.equals("post"))
                                .toList());
            }
            for (var table : tables.entrySet()) {
                copy(transaction, table.getKey(), table.getValue(), target);
            }
            String format = transaction
                    .list(
                            "select version from flyway_schema_history where version is not null"
                                    + " order by installed_rank desc limit 1",
                            row -> row.getString(1))
                    .get(0);
            return new StoreLayout(format, tables);
        });
    }

    /** Through a query, since a plain copy of a hypertable is empty. */
    private static void copy(Transaction transaction, String table, List<String> columns, Target target)
            throws SQLException {
        String names = columns.stream().map(StoreLayout::quoted).collect(joining(", "));
        try (OutputStream out = target.open(table)) {
            transaction.copier().copyOut("copy (select " + names + " from " + quoted(table) + ") to stdout", out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
