package org.tidewatch.sink.evidence;

import static org.tidewatch.sink.database.Transaction.epochMillis;

import java.util.List;
import java.util.Optional;
import org.tidewatch.core.explain.Preview;
import org.tidewatch.core.explain.SampledPost;
import org.tidewatch.core.time.Span;
import org.tidewatch.sink.database.Transactions;

/** Reads the evidence of a whole data set, whatever its topics. */
public final class EvidenceScan {
    private final Transactions transactions;

    public EvidenceScan(Transactions transactions) {
        this.transactions = transactions;
    }

    /** When the first and the last of the held posts arrived; in an archive, when they were written. */
    public Optional<Span> held(String dataSetId) {
        return transactions
                .query(transaction -> transaction.list(
                        "select * from (select min(arrival) as first, max(arrival) as last from evidence"
                                + " where data_set = ?) held where first is not null",
                        row -> new Span(epochMillis(row, "first"), epochMillis(row, "last") + 1),
                        dataSetId))
                .stream()
                .findFirst();
    }

    /**
     * Some sources' posts in random order, weighted so that they stand for all that were counted while these were held:
     * all of them if they are few, or else from about {@code least} to four times as many.
     */
    public List<Preview.Post> sample(String dataSetId, List<String> sources, int least) {
        String condition = " and source = any (?)";
        List<Object> parameters = List.of((Object) sources.toArray(String[]::new));
        return transactions.scan(transaction -> {
            var thinning = Thinning.toAbout(least, transaction, List.of("set " + dataSetId), condition, parameters);
            return transaction.list(
                    "select post, source, time, author_key, left(text, 5000) as text, probability" + Thinning.FROM
                            + condition + " order by draw",
                    row -> new Preview.Post(
                            epochMillis(row, "time"),
                            new SampledPost(
                                    row.getString("post"),
                                    row.getString("source"),
                                    row.getString("author_key"),
                                    row.getString("text"),
                                    List.of(),
                                    1 / thinning.inclusion(row.getDouble("probability")))),
                    thinning.before(parameters));
        });
    }
}
