package org.tidewatch.sink.live;

import static org.tidewatch.sink.database.Transaction.storable;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Json;
import org.tidewatch.core.delivery.Notice;
import org.tidewatch.core.delivery.Recipient;
import org.tidewatch.core.delivery.Timing;
import org.tidewatch.sink.database.Transaction;
import org.tidewatch.sink.database.Transactions;

/** Each recipient's queue of messages. {@link Announcements} fills it, and couriers empty it. */
public final class Outbox {
    public enum State {
        PENDING,
        DELIVERED,
        FAILED
    }

    /**
     * A recipient's oldest pending message. No other courier gets one of that recipient's until it is finished.
     *
     * @param attempts before this one
     */
    public record Claim(String dataSetId, String recipient, String holder, Notice notice, int attempts) {}

    private static final String REGISTER = """
            insert into recipient (data_set, name, channel, kinds, topics, signals, places, address, digest, at_once, revisions)
            values (?, ?, ?, ?, ?, ?, ?, ?, nullif(?, ''), ?, ?)
            on conflict (data_set, name) do update set places = excluded.places,
                digest = excluded.digest, at_once = excluded.at_once, revisions = excluded.revisions,
                channel = excluded.channel, kinds = excluded.kinds, topics = excluded.topics, signals = excluded.signals,
                address = excluded.address, gone = recipient.gone and recipient.address = excluded.address,
                busy_until = case when recipient.address = excluded.address then recipient.busy_until else now() end
            """;

    // A courier that dies holds its recipient for longer than any attempt takes, and no longer.
    private static final String CLAIM = """
            update recipient r set holder = ?, busy_until = now() + interval '5 minutes'
            where data_set = ? and name = ? and not gone and busy_until <= now() and exists (
                select from outbox where (data_set, recipient) = (r.data_set, r.name) and state = 'PENDING')
            """;

    private static final String FAIL_PENDING =
            "update outbox set state = 'FAILED', error = ? where data_set = ? and state = 'PENDING' and ";

    private static final String RELEASE = """
            update recipient set holder = null, gone = ?, busy_until = now() + make_interval(secs => ?)
            where data_set = ? and name = ? and holder = ?
            """;

    private final Transactions transactions;

    public Outbox(Transactions transactions) {
        this.transactions = transactions;
    }

    /** Makes these the data set's only recipients. A data set that has none queues nothing. */
    public void register(String dataSetId, List<Recipient> recipients) {
        route(dataSetId, recipients.stream().map(Recipient::routing).toList());
    }

    /** The same, for a process that does not know their addresses. */
    public void route(String dataSetId, List<Recipient.Routing> recipients) {
        Object names = recipients.stream().map(Recipient.Routing::name).toArray(String[]::new);
        transactions.change(dataSetId, transaction -> {
            transaction.update("delete from recipient where data_set = ? and name <> all (?)", dataSetId, names);
            transaction.update(
                    FAIL_PENDING + "recipient <> all (?)", "it was taken out of the settings", dataSetId, names);
            for (String table : List.of("digest", "digest_episode")) {
                transaction.update(
                        "delete from " + table + " where data_set = ? and recipient <> all (?)", dataSetId, names);
            }
            transaction.updateEach(
                    REGISTER,
                    recipients,
                    recipient -> List.of(
                            dataSetId,
                            recipient.name(),
                            recipient.channel(),
                            recipient.kinds().toArray(String[]::new),
                            recipient.topics().toArray(String[]::new),
                            recipient.signals().toArray(String[]::new),
                            recipient.places().toArray(String[]::new),
                            recipient.address(),
                            Objects.requireNonNullElse(recipient.timing().digest(), ""),
                            recipient.timing().atOnce().toArray(String[]::new),
                            recipient.timing().revisions()));
        });
    }

    /** Empty if nothing is pending, or the recipient is resting, gone, or held by another courier. */
    public Optional<Claim> claim(String dataSetId, String recipient) {
        String holder = UUID.randomUUID().toString();
        return transactions.query(transaction -> {
            if (transaction.update(CLAIM, holder, dataSetId, recipient) == 0) {
                return Optional.empty();
            }
            List<Claim> oldest = transaction.list(
                    "select json, attempts from outbox where data_set = ? and recipient = ? and state = 'PENDING'"
                            + " order by ordinal limit 1",
                    row -> new Claim(
                            dataSetId,
                            recipient,
                            holder,
                            Json.read(row.getString("json"), Notice.class),
                            row.getInt("attempts")),
                    dataSetId,
                    recipient);
            if (oldest.isEmpty()) {
                transaction.update(RELEASE, false, 0, dataSetId, recipient, holder);
            }
            return oldest.stream().findFirst();
        });
    }

    /** Records an attempt, and rests the recipient. A failed attempt ends every message that is three days old. */
    public void finish(Claim claim, State state, @Nullable String error, Duration rest) {
        finish(claim, state, error, rest, false);
    }

    /** Fails all of the recipient's messages, now and until its address changes or they are retried. */
    public void gone(Claim claim, String error) {
        finish(claim, State.FAILED, error, Duration.ZERO, true);
    }

    /** Queues a recipient's failed messages again and ends its rest. Empty if there is no such recipient. */
    public Optional<Integer> retry(String dataSetId, String recipient) {
        return transactions.query(transaction -> {
            int found = transaction.update(
                    "update recipient set gone = false, busy_until = case when holder is null then now() else busy_until end"
                            + " where data_set = ? and name = ?",
                    dataSetId,
                    recipient);
            return found == 0
                    ? Optional.empty()
                    : Optional.of(transaction.update(
                            "update outbox set state = 'PENDING', attempts = 0, queued = now()"
                                    + " where data_set = ? and recipient = ? and state = 'FAILED'",
                            dataSetId,
                            recipient));
        });
    }

    /** Forgets what was delivered or given up 30 days ago. */
    public void expire() {
        transactions.run(transaction -> {
            transaction.update("delete from outbox where state <> 'PENDING' and queued < now() - interval '30 days'");
            transaction.update("""
                    delete from digest_episode h where not due and changed < now() - interval '30 days'
                        and not exists (select from episode where (data_set, id, state) = (h.data_set, h.episode, 'OPEN'))
                    """);
        });
    }

    static Timing timingIn(ResultSet row) throws SQLException {
        return new Timing(row.getString("digest"), Transaction.strings(row, "at_once"), row.getBoolean("revisions"));
    }

    private void finish(Claim claim, State state, @Nullable String error, Duration rest, boolean gone) {
        String dataSetId = claim.dataSetId();
        transactions.change(dataSetId, transaction -> {
            boolean held =
                    transaction.update(RELEASE, gone, rest.toSeconds(), dataSetId, claim.recipient(), claim.holder())
                            > 0;
            // A courier that was overtaken has nothing to add, unless the message did arrive.
            if (held || state == State.DELIVERED) {
                transaction.update(
                        "update outbox set state = ?, error = ?, attempts = attempts + 1, attempted = now()"
                                + " where data_set = ? and recipient = ? and message = ? and state <> 'DELIVERED'",
                        state,
                        storable(error),
                        dataSetId,
                        claim.recipient(),
                        claim.notice().id());
            }
            if (held && error != null) {
                transaction.update(
                        FAIL_PENDING + "recipient = ? and (? or queued < now() - interval '3 days')",
                        storable(error),
                        dataSetId,
                        claim.recipient(),
                        gone);
            }
        });
    }
}
