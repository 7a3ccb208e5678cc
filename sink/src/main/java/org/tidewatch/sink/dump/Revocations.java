package org.tidewatch.sink.dump;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.sink.database.Database;
import org.tidewatch.sink.database.Transaction;
import org.tidewatch.sink.database.Transactions;

/** The posts and accounts that were erased and the tokens that were revoked, which a restore must not bring back. */
public final class Revocations {
    public static final String TABLE = "revocation";

    public enum Kind {
        POST,
        ACCOUNT,
        TOKEN
    }

    /** Those of one moment, as pseudonyms and hashes. */
    public record Revoked(long time, List<String> posts, List<String> accounts, List<String> tokens) {}

    private static final String KEEP_LATEST =
            " on conflict (kind, id) do update set time = excluded.time where revocation.time < excluded.time";

    private static final String MERGE = "with added as (insert into revocation select * from later" + KEEP_LATEST + """
             returning *)
            select time, coalesce(array_agg(id) filter (where kind = 'POST'), '{}') as posts,
                coalesce(array_agg(id) filter (where kind = 'ACCOUNT'), '{}') as accounts,
                coalesce(array_agg(id) filter (where kind = 'TOKEN'), '{}') as tokens
            from added group by time order by time
            """;

    private final Transactions transactions;

    public Revocations(Transactions transactions) {
        this.transactions = transactions;
    }

    public static void note(Transaction transaction, Kind kind, List<String> ids) throws SQLException {
        transaction.update(
                "insert into revocation (kind, id) select distinct ?, unnest(?::text[])" + KEEP_LATEST,
                kind,
                ids.toArray(String[]::new));
    }

    public void noteErasure(List<String> posts, List<String> accounts) {
        transactions.run(transaction -> {
            note(transaction, Kind.POST, posts);
            note(transaction, Kind.ACCOUNT, accounts);
        });
    }

    /** Writes another store's as a dump holds them, without migrating it. False if it is too old to have kept any. */
    public static boolean copyFrom(Database database, OutputStream out) throws IOException {
        try (Connection connection = database.connect()) {
            var transaction = new Transaction(connection);
            boolean kept = StoreLayout.tablesIn(transaction).containsKey(TABLE);
            if (kept) {
                transaction.copier().copyOut("copy revocation (kind, id, time) to stdout", out);
            }
            return kept;
        } catch (SQLException e) {
            throw new TidewatchException("Cannot read " + database + ": " + e.getMessage(), e);
        }
    }

    /** Adds those of a dump, and returns the ones that are new here, for the caller to carry out. */
    public List<Revoked> merge(InputStream dumped) {
        return transactions.query(transaction -> {
            transaction.update("create temporary table later (like revocation) on commit drop");
            try {
                transaction.copier().copyIn("copy later (kind, id, time) from stdin", dumped);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return transaction.list(
                    MERGE,
                    row -> new Revoked(
                            Transaction.epochMillis(row, "time"),
                            Transaction.strings(row, "posts"),
                            Transaction.strings(row, "accounts"),
                            Transaction.strings(row, "tokens")));
        });
    }
}
