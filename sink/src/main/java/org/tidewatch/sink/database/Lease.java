package org.tidewatch.sink.database;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.tidewatch.core.Daemons;
import org.tidewatch.core.TidewatchException;

/**
 * The right to do something that only one process may do. It is a row that its holder renews, and not a lock of a
 * connection, so it outlasts a restart of the database. Only the database's clock says when it has run out.
 */
public final class Lease implements AutoCloseable {
    private static final String TERM = "now() + interval '30 seconds'";
    /** A holder that cannot renew gives up well before another may take over. */
    private static final Duration TRUSTED = Duration.ofSeconds(20);

    private static final Duration RENEWAL = Duration.ofSeconds(2);

    private final Transactions transactions;
    private final String name;
    private final String holder;
    private final ScheduledExecutorService renewer = Executors.newSingleThreadScheduledExecutor(Daemons.named("lease"));
    private volatile long renewed;
    private volatile boolean lost;

    @SuppressWarnings("FutureReturnValueIgnored") // requireHeld reports a failure.
    private Lease(Transactions transactions, String name, String holder, long asked) {
        this.transactions = transactions;
        this.name = name;
        this.holder = holder;
        this.renewed = asked;
        renewer.scheduleWithFixedDelay(this::renew, RENEWAL.toMillis(), RENEWAL.toMillis(), TimeUnit.MILLISECONDS);
    }

    public static Optional<Lease> take(Transactions transactions, String name, String holder) {
        long asked = System.nanoTime();
        int taken = transactions.query(transaction -> transaction.update(
                "insert into lease values (?, ?, " + TERM + ")"
                        + " on conflict (name) do update set holder = excluded.holder, until = excluded.until"
                        + " where lease.holder = excluded.holder or lease.until < now()",
                name,
                holder));
        return taken == 0 ? Optional.empty() : Optional.of(new Lease(transactions, name, holder, asked));
    }

    /** Throws if another process has taken over, or soon may. */
    public void requireHeld() {
        if (lost) {
            throw new TidewatchException("Another process has taken over '" + name + "'.");
        }
        if (System.nanoTime() - renewed > TRUSTED.toNanos()) {
            throw new TidewatchException(
                    "The database has been out of reach for %s s, so another process may take over '%s'."
                            .formatted(TRUSTED.toSeconds(), name));
        }
    }

    @Override
    public void close() {
        renewer.shutdown();
        transactions.run(
                transaction -> transaction.update("delete from lease where name = ? and holder = ?", name, holder));
    }

    public void renew() {
        long asked = System.nanoTime();
        try {
            int rows = transactions.query(transaction -> transaction.update(
                    "update lease set until = " + TERM + " where name = ? and holder = ?", name, holder));
            lost |= rows == 0;
            renewed = asked;
        } catch (TidewatchException e) {
            // Tried again soon, until requireHeld runs out of patience.
        }
    }
}
