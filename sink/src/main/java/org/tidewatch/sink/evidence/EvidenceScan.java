package org.tidewatch.sink.evidence;

import static org.tidewatch.sink.database.Transaction.epochMillis;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tidewatch.core.compare.CountedPost;
import org.tidewatch.core.compare.Reading;
import org.tidewatch.core.explain.Preview;
import org.tidewatch.core.explain.SampledPost;
import org.tidewatch.core.post.Masks;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.core.series.DimensionValue;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.core.time.Span;
import org.tidewatch.sink.database.Transaction;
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
     * Some sources' posts in random order, weighted so that they stand for all whose text could be kept meanwhile:
     * all of them if they are few, or else from about {@code least} to four times as many.
     */
    public List<Preview.Post> sample(String dataSetId, List<String> sources, int least) {
        String condition = " and source = any (?) and not concealed";
        List<Object> parameters = List.of((Object) sources.toArray(String[]::new));
        return transactions.scan(transaction -> {
            var thinning = Thinning.toAbout(least, transaction, List.of("set " + dataSetId), condition, parameters);
            return transaction.list(
                    "select post, source, time, language, author_key, left(text, 5000) as text, probability, divisions"
                            + Thinning.FROM + condition + " order by draw",
                    row -> new Preview.Post(
                            epochMillis(row, "time"),
                            row.getString("language"),
                            placesIn(row),
                            new SampledPost(
                                    row.getString("post"),
                                    row.getString("source"),
                                    row.getString("author_key"),
                                    Masks.renew(row.getString("text")),
                                    List.of(),
                                    1 / thinning.inclusion(row.getDouble("probability")))),
                    thinning.before(parameters));
        });
    }

    /**
     * Shows every post whose text is held as it was counted, by the built-in tasks and by these. It takes minutes for a whole platform,
     * so it does not queue with other long reads, and ends when its thread is interrupted.
     */
    public void forEach(String dataSetId, List<CustomTask> custom, Consumer<CountedPost> action) {
        transactions.run(transaction -> transaction.stream(
                "select post, time, arrival, source, language, author_key, text, scores, signals, topics, divisions, split,"
                        + " array(select jsonb_object_keys(custom_scores)) as custom from evidence"
                        + " where data_set = ? and not concealed",
                row -> {
                    if (Thread.currentThread().isInterrupted()) {
                        throw new CancellationException();
                    }
                    return new CountedPost(
                            row.getString("post"),
                            epochMillis(row, "time"),
                            epochMillis(row, "arrival"),
                            row.getString("source"),
                            row.getString("author_key"),
                            Masks.renew(row.getString("text")),
                            Transaction.strings(row, "topics"),
                            readingIn(row, custom),
                            dimensionsIn(row));
                },
                action,
                dataSetId));
    }

    private static List<DimensionValue> dimensionsIn(ResultSet row) throws SQLException {
        return Stream.concat(
                        placesIn(row).stream(),
                        Stream.ofNullable(row.getString("split"))
                                .map(split -> new DimensionValue(Dimension.SPLIT.id(), split)))
                .toList();
    }

    static List<DimensionValue> placesIn(ResultSet row) throws SQLException {
        return Transaction.strings(row, "divisions").stream()
                .flatMap(division -> Slice.ofDivision(Slice.ANY, Slice.ANY, division).dimensions().entrySet().stream())
                .map(value -> new DimensionValue(value.getKey(), value.getValue()))
                .toList();
    }

    private static Reading readingIn(ResultSet row, List<CustomTask> custom) throws SQLException {
        Float[] stored = (Float[]) row.getArray("scores").getArray();
        var probabilities = new HashMap<String, Float>();
        for (int i = 0; i < stored.length; i++) {
            if (!stored[i].isNaN()) {
                probabilities.put(Measures.NAMES.get(i), stored[i]);
            }
        }
        var scores = new Scores(probabilities, Transaction.strings(row, "signals"));
        List<String> scoredBy = Transaction.strings(row, "custom");
        return new Reading(
                row.getString("language"),
                scores.measures(),
                custom.stream()
                        .filter(task -> scoredBy.contains(task.version()))
                        .collect(Collectors.toUnmodifiableMap(CustomTask::version, task -> task.maskOf(scores))));
    }
}
