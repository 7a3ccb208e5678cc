package org.tidewatch.sink.access;

import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.access.Role;
import org.tidewatch.sink.database.Transaction;
import org.tidewatch.sink.database.Transactions;

/** Who did what. Entries are only ever added. */
public final class AuditLog {
    public record Entry(
            long id, Instant time, String actor, @Nullable Role role, String action, String subject) {}

    private final Transactions transactions;

    public AuditLog(Transactions transactions) {
        this.transactions = transactions;
    }

    public void add(String actor, @Nullable Role role, String action, String subject) {
        transactions.run(transaction -> add(transaction, actor, role, action, subject));
    }

    /**
     * The newest entries with an id below {@code before}, newest first.
     *
     * @param search keeps those whose actor, action or subject holds it, in any case
     */
    public List<Entry> before(long before, String search, int limit) {
        return transactions.query(transaction -> transaction.list(
                """
                select * from audit
                where id < ? and strpos(lower(concat_ws(' ', actor, action, subject)), lower(?)) > 0
                order by id desc limit ?
                """,
                row -> new Entry(
                        row.getLong("id"),
                        row.getTimestamp("time").toInstant(),
                        row.getString("actor"),
                        row.getString("role") == null ? null : Role.valueOf(row.getString("role")),
                        row.getString("action"),
                        row.getString("subject")),
                before,
                search,
                limit));
    }

    static void add(Transaction transaction, String actor, @Nullable Role role, String action, String subject)
            throws SQLException {
        transaction.list(
                "insert into audit (actor, role, action, subject) values (?, ?, ?, ?) returning id",
                row -> row.getLong(1),
                Transaction.storable(actor),
                role,
                action,
                Transaction.storable(subject));
    }
}
