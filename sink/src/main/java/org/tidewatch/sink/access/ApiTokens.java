package org.tidewatch.sink.access;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.access.Role;
import org.tidewatch.core.access.TokenRequest;
import org.tidewatch.sink.database.Transactions;
import org.tidewatch.sink.dump.Revocations;

/** Credentials for programs. Making or revoking one is logged in the same transaction. */
public final class ApiTokens {
    public static final String PREFIX = "tw_";

    /** A token without its secret. {@code lastUsed} is right to within a minute. */
    public record Token(
            String name,
            Role role,
            String createdBy,
            Instant created,
            Instant expires,
            boolean expired,
            @Nullable Instant lastUsed) {}

    private final Transactions transactions;

    public ApiTokens(Transactions transactions) {
        this.transactions = transactions;
    }

    /** Returns the secret, which cannot be read again, or nothing if the name is taken. */
    public Optional<String> create(TokenRequest request, String admin) {
        String secret = Credentials.generate(PREFIX);
        return transactions.query(transaction -> {
            int created = transaction.update(
                    """
                    insert into api_token (name, hash, role, created_by, expires)
                    values (?, ?, ?, ?, now() + make_interval(days => ?)) on conflict (name) do nothing
                    """, request.name(), Credentials.hash(secret), request.role(), admin, request.days());
            if (created == 0) {
                return Optional.empty();
            }
            String subject = "%s, as %s for %s day%s"
                    .formatted(request.name(), request.role().id(), request.days(), request.days() == 1 ? "" : "s");
            AuditLog.add(transaction, admin, Role.ADMIN, "token.create", subject);
            return Optional.of(secret);
        });
    }

    /** False if there is none of that name. */
    public boolean revoke(String name, String admin) {
        return transactions.query(transaction -> {
            List<String> hashes = transaction.list(
                    "delete from api_token where name = ? returning encode(hash, 'hex')",
                    row -> row.getString(1),
                    name);
            boolean found = !hashes.isEmpty();
            if (found) {
                Revocations.note(transaction, Revocations.Kind.TOKEN, hashes);
                AuditLog.add(transaction, admin, Role.ADMIN, "token.revoke", name);
            }
            return found;
        });
    }

    /** Revokes those that a restore has brought back, by their hashes in hexadecimal. */
    public void revokeAgain(List<String> hashes) {
        transactions
                .query(transaction -> transaction.list(
                        "select name from api_token where encode(hash, 'hex') = any (?)",
                        row -> row.getString(1),
                        (Object) hashes.toArray(String[]::new)))
                .forEach(name -> revoke(name, "restore"));
    }

    public List<Token> list() {
        return transactions.query(transaction -> transaction.list(
                "select *, expires <= now() as expired from api_token order by name", ApiTokens::read));
    }

    /** Finds the secret's token, even if it has expired, and notes the use of one that has not. */
    public Optional<Token> use(String secret) {
        byte[] hash = Credentials.hash(secret);
        return transactions.query(transaction -> transaction.list("""
                        with used as (
                            update api_token set last_used = now()
                            where hash = ? and expires > now() and coalesce(last_used < now() - interval '1 minute', true))
                        select *, expires <= now() as expired from api_token where hash = ?
                        """, ApiTokens::read, hash, hash)).stream()
                .findFirst();
    }

    private static Token read(ResultSet row) throws SQLException {
        Timestamp lastUsed = row.getTimestamp("last_used");
        return new Token(
                row.getString("name"),
                Role.valueOf(row.getString("role")),
                row.getString("created_by"),
                row.getTimestamp("created").toInstant(),
                row.getTimestamp("expires").toInstant(),
                row.getBoolean("expired"),
                lastUsed == null ? null : lastUsed.toInstant());
    }
}
