package org.tidewatch.sink.evidence;

import static java.util.Objects.requireNonNull;
import static org.tidewatch.sink.database.Transaction.epochMillis;
import static org.tidewatch.sink.database.Transaction.strings;
import static org.tidewatch.sink.database.Transaction.timestamp;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Json;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.signal.Category;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.signal.LabelSet;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.Task;
import org.tidewatch.core.time.Span;
import org.tidewatch.core.validation.Draw;
import org.tidewatch.core.validation.Frame;
import org.tidewatch.core.validation.Purpose;
import org.tidewatch.sink.database.Precondition;
import org.tidewatch.sink.database.RequestKeys;
import org.tidewatch.sink.database.Transaction;
import org.tidewatch.sink.database.Transactions;
import org.tidewatch.sink.evidence.EvidenceSamples.Selection;
import org.tidewatch.sink.series.CustomTasks;
import org.tidewatch.sink.series.SeriesSql;

/** The samples that are drawn from the evidence for labelling. */
public final class ValidationSamples {
    /** What to draw. */
    public record Order(
            String dataSetId, SeriesVersion version, Slice slice, LabelSet task, Span span, int size, long seed) {}

    /** Enough to hold 25 posts of a signal that one in 10,000 has. */
    static final int LEAST_FRAME = 250_000;

    private static final String IN_FRAME =
            " and source = any (?) and time >= ? and time < ? and ? in (?, split) and divisions @> ?::text[] and ";

    /** Which of a series' posts may be drawn, in SQL. */
    record Condition(String sql, List<Object> parameters) {}

    private record Held(String post, long time, List<String> signals, double probability, boolean concealed) {}

    private final Transactions transactions;

    public ValidationSamples(Transactions transactions) {
        this.transactions = transactions;
    }

    /**
     * Returns the new sample's id, or nothing if no post of the series that the task scored is held. A request key that
     * has drawn a sample draws no other.
     */
    public Optional<Long> draw(Order order, @Nullable String requestKey) {
        return draw(order, requestKey, LEAST_FRAME);
    }

    /** Where four times {@code leastFrame} posts are held, it draws from a random part of them. */
    public Optional<Long> draw(Order order, @Nullable String requestKey, int leastFrame) {
        var draw = new Draw(order.task(), order.size(), order.seed());
        LongSummaryStatistics times =
                transactions.scan(transaction -> offer(transaction, order, scoredBy(order), leastFrame, draw));
        if (times.getCount() == 0) {
            return Optional.empty();
        }
        var span = new Span(times.getMin(), times.getMax() + 1);
        return Optional.of(transactions.query(transaction ->
                RequestKeys.addOnce(transaction, "sample", order.dataSetId(), requestKey, same -> {
                    long id = insert(same, order, draw.frame(), draw.posts(), span);
                    SampleTexts.copy(same, id);
                    return id;
                })));
    }

    /** Those for labelling, newest first. */
    public List<StoredSample> of(String dataSetId) {
        return select("s.data_set = ? and s.purpose is distinct from 'EXAMPLES'", dataSetId);
    }

    List<StoredSample> select(String condition, String parameter) {
        return transactions.query(transaction -> transaction.list(
                // Both tables have a column `seed`, and the first of a name is the one that is read.
                "select v.seed, s.seed as draw_seed, s.id as sample, s.*, v.topic, v.query, v.zone, v.model, v.sources, v.identifier, v.word_rules, v.gazetteer,"
                        + " v.sample_rate, v.sample_seed, c.json as custom, k.definition,"
                        + " exists (select from custom_task n where (n.data_set, n.name) = (c.data_set, c.name)"
                        + " and n.ordinal > c.ordinal) as superseded from sample s"
                        + " join series_version v on v.data_set = s.data_set and v.id = s.version"
                        + " left join custom_task c on c.data_set = s.data_set and c.version = s.task"
                        + " left join category k on k.name = coalesce(s.category, c.name) where " + condition
                        + " order by s.id desc",
                ValidationSamples::read,
                parameter));
    }

    /**
     * Ends the labelling for good, after which the coders may see each other's labels.
     *
     * @param precondition sees the sample's revision
     */
    public void close(StoredSample sample, Precondition<Long> precondition) {
        change(sample, precondition, "update sample set closed = true where id = ?");
    }

    /** Deletes its labels too. The precondition sees the sample's revision. */
    public void delete(StoredSample sample, Precondition<Long> precondition) {
        change(sample, precondition, "delete from sample where id = ?");
    }

    private void change(StoredSample sample, Precondition<Long> precondition, String sql) {
        transactions.change(sample.dataSetId(), transaction -> {
            transaction
                    .first("select revision from sample where id = ? for update", row -> row.getLong(1), sample.id())
                    .ifPresent(precondition::check);
            transaction.update(sql, sample.id());
        });
    }

    private static Condition scoredBy(Order order) {
        LabelSet task = order.task();
        String version = order.version().id();
        return task instanceof CustomTask custom
                ? new Condition(
                        EvidenceSamples.SCORED_FOR + " and custom_scores -> ?::text is not null",
                        List.of(version, custom.version()))
                : new Condition(
                        EvidenceSamples.SCORED_FOR + " and scores[?] <> 'NaN'",
                        List.of(
                                version,
                                Measures.indexOf(task.signal(task.labels().get(0))) + 1));
    }

    /** Returns the times of the posts that it offered. */
    static LongSummaryStatistics offer(
            Transaction transaction, Order order, Condition condition, int leastFrame, Draw draw) throws SQLException {
        var series = new Selection(order.dataSetId(), order.version(), order.slice(), Measures.POSTS, order.span());
        String inFrame = IN_FRAME + condition.sql();
        var parameters = new ArrayList<Object>(List.of(
                EvidenceSamples.sourcesOf(series),
                timestamp(order.span().from()),
                timestamp(order.span().to()),
                order.slice().split(),
                Slice.ANY,
                EvidenceSamples.divisionsOf(order.slice())));
        parameters.addAll(condition.parameters());
        // What a replay has already thinned is few enough, and its rare signals are worth keeping.
        var thinning = Thinning.toAbout(
                leastFrame,
                transaction,
                List.of(EvidenceSamples.tagsOf(series, 0)),
                inFrame + " and probability = 1",
                parameters);
        var times = new LongSummaryStatistics();
        transaction.stream(
                "select post, time, signals, probability, concealed" + Thinning.FROM + inFrame,
                row -> new Held(
                        row.getString("post"),
                        epochMillis(row, "time"),
                        strings(row, "signals"),
                        thinning.inclusion(row.getDouble("probability")),
                        row.getBoolean("concealed")),
                held -> {
                    if (held.concealed()) {
                        draw.passOver(held.probability());
                    } else {
                        // A signal with a category's name may be counted already. Its decisions must not shape the
                        // sample.
                        draw.offer(
                                held.post(),
                                order.task() instanceof Category ? List.of() : held.signals(),
                                held.probability());
                        times.accept(held.time());
                    }
                },
                thinning.before(parameters));
        return times;
    }

    static long insert(Transaction transaction, Order order, Frame frame, List<Draw.Drawn> posts, Span span)
            throws SQLException {
        long id = transaction
                .list(
                        """
                        insert into sample (data_set, version, source, language, split, task, span_start, span_end, seed, frame)
                        values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) returning id
                        """,
                        row -> row.getLong(1),
                        order.dataSetId(),
                        order.version().id(),
                        order.slice().source(),
                        order.slice().language(),
                        order.slice().division(),
                        storedNameOf(order.task()),
                        timestamp(span.from()),
                        timestamp(span.to()),
                        order.seed(),
                        Json.text(frame))
                .get(0);

        // A locked post is being changed, and waiting for it could deadlock with the sink.
        transaction.updateEach("""
                insert into sample_post select ?, ?, data_set, post, ?, ?, scores, ?, null, custom_scores
                from evidence where data_set = ? and post = ? for share skip locked
                """, IntStream.range(0, posts.size()).boxed().toList(), i -> {
            Draw.Drawn post = posts.get(i);
            String[] signals = post.signals().toArray(String[]::new);
            return List.of(id, i + 1, post.stratum(), post.inclusion(), signals, order.dataSetId(), post.post());
        });
        return id;
    }

    private static String storedNameOf(LabelSet task) {
        return task instanceof CustomTask custom
                ? custom.version()
                : task instanceof Task builtIn ? builtIn.name() : task.id();
    }

    private static StoredSample read(ResultSet row) throws SQLException {
        String purpose = row.getString("purpose");
        String custom = row.getString("custom");
        String definition = row.getString("definition");
        Category category = definition == null ? null : Json.read(definition, Category.class);
        LabelSet task = purpose != null
                ? requireNonNull(category)
                : custom != null ? CustomTasks.parse(custom) : Task.valueOf(row.getString("task"));
        return new StoredSample(
                row.getLong("sample"),
                row.getString("data_set"),
                SeriesSql.version(row),
                SeriesSql.slice(row),
                task,
                new Span(epochMillis(row, "span_start"), epochMillis(row, "span_end")),
                row.getLong("draw_seed"),
                Json.read(row.getString("frame"), Frame.class),
                row.getBoolean("closed"),
                row.getLong("revision"),
                row.getBoolean("superseded"),
                purpose == null ? null : Purpose.valueOf(purpose),
                category != null && category.labels().containsAll(task.labels()) ? category : null);
    }
}
