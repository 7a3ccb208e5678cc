package org.tidewatch.sink.evidence;

import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.OptionalInt;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Digests;
import org.tidewatch.core.post.Evidence;
import org.tidewatch.sink.database.Transaction;
import org.tidewatch.sink.database.Transactions;
import org.tidewatch.sink.intake.Batch;

/**
 * Requests to erase. The command submits one, ingest sends it down the pipeline, and the sink notes what it removed.
 * A request stays until it is answered, so it survives a crash of any of them.
 */
public final class Erasures {
    /**
     * What to erase, as pseudonyms.
     *
     * @param stored whether the store shows the deletions that were last sent for it
     * @param until the time of an account's last post to erase; null for all so far
     */
    public record Request(
            long id,
            List<String> posts,
            List<String> accounts,
            boolean stored,
            @Nullable Instant until) {}

    private static final String THIS_OR_SAME_EARLIER =
            "(id = ? or id < ? and digest = (select digest from erasure where id = ?))";

    /** The arrival times with which a request has been sent, the latest last. */
    private record Sendings(long id, List<Long> arrivals) {}

    private final Transactions transactions;

    public Erasures(Transactions transactions) {
        this.transactions = transactions;
    }

    /** Returns the request's id. */
    public long submit(String dataSetId, List<String> posts, List<String> accounts) {
        return submit(dataSetId, posts, accounts, null);
    }

    /** The same, sparing what the accounts posted after a time. */
    public long submit(String dataSetId, List<String> posts, List<String> accounts, @Nullable Instant until) {
        return transactions
                .query(transaction -> transaction.list(
                        "insert into erasure (data_set, posts, accounts, digest, until) values (?, ?, ?, ?, ?) returning id",
                        row -> row.getLong(1),
                        dataSetId,
                        posts.toArray(String[]::new),
                        accounts.toArray(String[]::new),
                        Digests.shortId(new TreeSet<>(posts).toString(), new TreeSet<>(accounts).toString()),
                        until == null ? null : Transaction.timestamp(until.toEpochMilli())))
                .get(0);
    }

    public List<Request> unanswered(String dataSetId) {
        return transactions.query(transaction -> transaction.list(
                "select * from erasure where data_set = ? and answer is null order by id",
                row -> new Request(
                        row.getLong("id"),
                        List.of((String[]) row.getArray("posts").getArray()),
                        List.of((String[]) row.getArray("accounts").getArray()),
                        row.getBoolean("stored"),
                        Transaction.instantOrNull(row, "until")),
                dataSetId));
    }

    /** Its deletions, and no others, are about to be sent with this arrival time. */
    public void sending(long id, long arrival) {
        transactions.run(transaction -> transaction.update(
                "update erasure set arrival = ?, arrivals = arrivals || ?::bigint, stored = false where id = ?",
                arrival,
                arrival,
                id));
    }

    public void answer(long id) {
        transactions.run(transaction -> transaction.update("""
                update erasure set answer = cardinality(removed), posts = '{}', accounts = '{}', removed = '{}'
                where id = ? and answer is null
                """, id));
    }

    /** Whether it is carried out, and so are the same requests before it. */
    public boolean isAnswered(long id) {
        return transactions
                .query(transaction -> transaction.list(
                        "select from erasure where answer is null and " + THIS_OR_SAME_EARLIER,
                        row -> true,
                        id,
                        id,
                        id))
                .isEmpty();
    }

    /**
     * How many posts were erased, once the request is done. A command that was stopped never took its answer, so that
     * goes to the next one that asks for the same.
     */
    public OptionalInt takeAnswer(long id) {
        return !isAnswered(id)
                ? OptionalInt.empty()
                : transactions
                        .query(transaction -> transaction.list(
                                "delete from erasure where " + THIS_OR_SAME_EARLIER + " returning answer",
                                row -> row.getInt(1),
                                id,
                                id,
                                id))
                        .stream()
                        .mapToInt(Integer::intValue)
                        .reduce(Integer::sum);
    }

    public static void apply(Transaction transaction, String dataSetId, Batch batch) throws SQLException {
        if (batch.evidence().isEmpty()) {
            return;
        }
        List<Sendings> underway = transaction.list(
                "select id, arrivals from erasure where data_set = ? and arrival is not null and not stored for update",
                row -> new Sendings(
                        row.getLong(1), List.of((Long[]) row.getArray(2).getArray())),
                dataSetId);
        for (Sendings request : underway) {
            long latest = request.arrivals().get(request.arrivals().size() - 1);
            transaction.update(
                    """
                    update erasure set removed = array(select distinct unnest(removed || ?::text[])), stored = ?
                    where id = ?
                    """,
                    batch.evidence(Evidence.Removed.class).stream()
                            .filter(removed -> request.arrivals().contains(removed.arrival()))
                            .map(Evidence.Removed::id)
                            .toArray(String[]::new),
                    batch.evidence(Evidence.Mark.class).stream().anyMatch(mark -> mark.clock() > latest),
                    request.id());
        }
    }
}
