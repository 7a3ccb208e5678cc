package org.tidewatch.sink.access;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.access.Role;
import org.tidewatch.sink.database.Transactions;

/** Who is signed in. It is kept here so that every web server knows it, and a sign-out holds for them all. */
public final class Sessions {
    public static final String PREFIX = "tws_";

    public record Session(String name, Role role, Instant expires) {}

    private final Transactions transactions;

    public Sessions(Transactions transactions) {
        this.transactions = transactions;
    }

    /** Returns the secret for the browser to keep. */
    public String start(String name, Role role, Duration life, @Nullable String idToken) {
        String secret = Credentials.generate(PREFIX);
        transactions.run(transaction -> {
            transaction.update("delete from session where expires <= now()");
            transaction.update(
                    "insert into session values (?, ?, ?, now() + make_interval(secs => ?), ?)",
                    Credentials.hash(secret),
                    name,
                    role,
                    life.toSeconds(),
                    idToken);
        });
        return secret;
    }

    public Optional<Session> find(String secret) {
        return transactions
                .query(transaction -> transaction.list(
                        "select * from session where expires > now() and hash = ?", Sessions::read, (Object)
                                Credentials.hash(secret)))
                .stream()
                .findFirst();
    }

    /** Each person's latest. */
    public List<Session> list() {
        return transactions.query(transaction -> transaction.list(
                "select distinct on (name) * from session where expires > now() order by name, expires desc",
                Sessions::read));
    }

    /** Returns the provider's ID token that the session began with. */
    public Optional<String> end(String secret) {
        return transactions
                .query(transaction -> transaction.list(
                        "delete from session where hash = ? returning id_token",
                        row -> Optional.ofNullable(row.getString(1)),
                        (Object) Credentials.hash(secret)))
                .stream()
                .flatMap(Optional::stream)
                .findFirst();
    }

    /** False if that person has none. */
    public boolean endAllOf(String name) {
        return transactions.query(transaction -> transaction.update("delete from session where name = ?", name) > 0);
    }

    private static Session read(ResultSet row) throws SQLException {
        return new Session(
                row.getString("name"),
                Role.valueOf(row.getString("role")),
                row.getTimestamp("expires").toInstant());
    }
}
