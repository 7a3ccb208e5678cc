package org.tidewatch.sink.live;

import static org.tidewatch.sink.database.Transaction.instantOrNull;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Json;
import org.tidewatch.core.delivery.Notice;
import org.tidewatch.core.delivery.Timing;
import org.tidewatch.sink.database.Transactions;

/** What became of the outbox's messages. */
public final class Deliveries {
    /**
     * A recipient.
     *
     * @param waiting the episodes with news for its next digest
     * @param trouble why its last message did not arrive; null if it did, or if that may yet be a hiccup
     */
    public record Standing(
            String name,
            String channel,
            List<String> kinds,
            List<String> topics,
            List<String> signals,
            Timing timing,
            long waiting,
            boolean gone,
            long pending,
            long failed,
            @Nullable Instant lastDelivered,
            @Nullable String trouble) {}

    /** One message to one recipient. It is about an episode's id, a kind of collection alarm, or a digest's date. */
    public record Message(
            String id,
            String recipient,
            String type,
            String about,
            String title,
            Outbox.State state,
            Instant queued,
            int attempts,
            @Nullable Instant attempted,
            @Nullable String error) {}

    private static final String STANDINGS = """
            select r.*, counts.*,
                (select count(*) from digest_episode where (data_set, recipient) = (r.data_set, r.name) and due) as waiting, (
                select case when state = 'FAILED' or attempts >= 3 then error end from outbox
                where (data_set, recipient) = (r.data_set, r.name) and attempted is not null
                order by attempted desc limit 1) as trouble
            from recipient r, lateral (
                select count(*) filter (where state = 'PENDING') as pending,
                    count(*) filter (where state = 'FAILED') as failed,
                    max(attempted) filter (where state = 'DELIVERED') as last_delivered
                from outbox where (data_set, recipient) = (r.data_set, r.name)) counts
            where data_set = ? order by name
            """;

    private final Transactions transactions;

    public Deliveries(Transactions transactions) {
        this.transactions = transactions;
    }

    public List<Standing> recipients(String dataSetId) {
        return transactions.query(transaction -> transaction.list(
                STANDINGS,
                row -> new Standing(
                        row.getString("name"),
                        row.getString("channel"),
                        List.of((String[]) row.getArray("kinds").getArray()),
                        List.of((String[]) row.getArray("topics").getArray()),
                        List.of((String[]) row.getArray("signals").getArray()),
                        Outbox.timingIn(row),
                        row.getLong("waiting"),
                        row.getBoolean("gone"),
                        row.getLong("pending"),
                        row.getLong("failed"),
                        instantOrNull(row, "last_delivered"),
                        row.getString("trouble")),
                dataSetId));
    }

    /** A sentence for each recipient that is not being reached. */
    public Optional<String> trouble(String dataSetId) {
        String trouble = recipients(dataSetId).stream()
                .filter(recipient -> recipient.gone() || recipient.trouble() != null)
                .map(recipient -> "Messages are not reaching '%s': %s."
                        .formatted(recipient.name(), recipient.gone() ? "it has answered 410" : recipient.trouble()))
                .collect(Collectors.joining(" "));
        return trouble.isEmpty() ? Optional.empty() : Optional.of(trouble);
    }

    /** Newest first. Null is any matter, or any state. */
    public List<Message> latest(String dataSetId, @Nullable String about, Outbox.@Nullable State state, int limit) {
        return transactions.query(transaction -> transaction.list(
                "select * from outbox where data_set = ? and about = coalesce(?, about) and state = coalesce(?, state)"
                        + " order by ordinal desc limit ?",
                row -> new Message(
                        row.getString("message"),
                        row.getString("recipient"),
                        row.getString("type"),
                        row.getString("about"),
                        Json.read(row.getString("json"), Notice.class).title(),
                        Outbox.State.valueOf(row.getString("state")),
                        row.getTimestamp("queued").toInstant(),
                        row.getInt("attempts"),
                        instantOrNull(row, "attempted"),
                        row.getString("error")),
                dataSetId,
                about,
                state,
                limit));
    }
}
