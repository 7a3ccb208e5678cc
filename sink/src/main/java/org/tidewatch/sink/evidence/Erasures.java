package org.tidewatch.sink.evidence;

import java.sql.SQLException;
import java.util.List;
import java.util.OptionalInt;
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
     */
    public record Request(long id, List<String> posts, List<String> accounts, boolean stored) {}

    private final Transactions transactions;

    public Erasures(Transactions transactions) {
        this.transactions = transactions;
    }

    /** Returns the request's id. */
    public long submit(String dataSetId, List<String> posts, List<String> accounts) {
        return transactions
                .query(transaction -> transaction.list(
                        "insert into erasure (data_set, posts, accounts) values (?, ?, ?) returning id",
                        row -> row.getLong(1),
                        dataSetId,
                        posts.toArray(String[]::new),
                        accounts.toArray(String[]::new)))
                .get(0);
    }

    public List<Request> unanswered(String dataSetId) {
        return transactions.query(transaction -> transaction.list(
                "select * from erasure where data_set = ? and answer is null order by id",
                row -> new Request(
                        row.getLong("id"),
                        List.of((String[]) row.getArray("posts").getArray()),
                        List.of((String[]) row.getArray("accounts").getArray()),
                        row.getBoolean("stored")),
                dataSetId));
    }

    /** Its deletions, and no others, are about to be sent with this arrival time. */
    public void sending(long id, long arrival) {
        transactions.run(transaction ->
                transaction.update("update erasure set arrival = ?, stored = false where id = ?", arrival, id));
    }

    public void answer(long id) {
        transactions.run(transaction -> transaction.update("""
                update erasure set answer = cardinality(removed), posts = '{}', accounts = '{}', removed = '{}'
                where id = ? and answer is null
                """, id));
    }

    /** How many posts were erased, once the request is done. */
    public OptionalInt takeAnswer(long id) {
        return transactions
                .query(transaction -> transaction.list(
                        "delete from erasure where id = ? and answer is not null returning answer",
                        row -> row.getInt(1),
                        id))
                .stream()
                .mapToInt(Integer::intValue)
                .findFirst();
    }

    public static void apply(Transaction transaction, String dataSetId, Batch batch) throws SQLException {
        if (batch.evidence().isEmpty()) {
            return;
        }
        List<Long> underway = transaction.list(
                "select arrival from erasure where data_set = ? and arrival is not null and not stored",
                row -> row.getLong(1),
                dataSetId);
        for (long arrival : underway) {
            transaction.update(
                    """
                    update erasure set removed = array(select distinct unnest(removed || ?::text[])), stored = ?
                    where data_set = ? and arrival = ?
                    """,
                    batch.evidence(Evidence.Removed.class).stream()
                            .filter(removed -> removed.arrival() == arrival)
                            .map(Evidence.Removed::id)
                            .toArray(String[]::new),
                    batch.evidence(Evidence.Mark.class).stream().anyMatch(mark -> mark.clock() > arrival),
                    dataSetId,
                    arrival);
        }
    }
}
