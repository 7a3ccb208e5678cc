package org.tidewatch.sink.evidence;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.explain.Preview;
import org.tidewatch.core.explain.SampledPost;
import org.tidewatch.core.post.Masks;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.signal.Category;
import org.tidewatch.core.signal.ModelChoice;
import org.tidewatch.core.time.Span;
import org.tidewatch.core.validation.Draw;
import org.tidewatch.core.validation.Frame;
import org.tidewatch.core.validation.Purpose;
import org.tidewatch.sink.database.RequestKeys;
import org.tidewatch.sink.database.Transaction;
import org.tidewatch.sink.database.Transactions;

/**
 * Draws the samples of a category. A hash of each post's pseudonym decides whether it may be tested on or learned from,
 * so no post is ever both, and each half stays random whatever is taken from the other.
 */
public final class CategorySamples {
    /** The posts of one data set that a category is about, in the languages that its signal will read. */
    public record Population(
            Category category, String dataSetId, SeriesVersion version, Slice slice, List<String> languages) {
        /** Empty if the plan has no topic with the category's query. */
        public static Optional<Population> of(Category category, String dataSetId, Plan plan, List<String> languages) {
            Slice slice = plan.wholeSources().isEmpty() ? plan.slices().get(0) : Slice.ALL;
            return plan.versions().stream()
                    .filter(version -> version.query().equals(category.query()))
                    .findFirst()
                    .map(version -> new Population(category, dataSetId, version, slice, languages));
        }

        private ValidationSamples.Order order(int size, long seed) {
            return new ValidationSamples.Order(dataSetId, version, slice, category, ALL_TIME, size, seed);
        }
    }

    /** Posts that were not drawn by chance alone, each by its pseudonym, with the signals to note for it. */
    public record Chosen(Population population, Span span, Map<String, List<String>> posts) {}

    private static final Span ALL_TIME =
            new Span(0, Instant.parse("9999-01-01T00:00:00Z").toEpochMilli());

    private static final String READABLE =
            "not concealed and text ~ '\\S' and (language is null or language = any (?))";
    private static final String IN_HALF = " and get_byte(decode(md5(post), 'hex'), 0) % 2 = ?";
    private static final String NOT_YET_IN = """
             and post not in (select p.post from sample_post p join sample s on s.id = p.sample
                 where s.category = ? and s.data_set = ? and s.purpose = any (?) and p.post is not null)
            """;

    private final Transactions transactions;
    private final ValidationSamples samples;

    public CategorySamples(Transactions transactions) {
        this.transactions = transactions;
        this.samples = new ValidationSamples(transactions);
    }

    /** Those for labelling, in every data set, newest first. */
    public List<StoredSample> of(String category) {
        return samples.select("s.category = ? and s.purpose <> 'EXAMPLES'", category);
    }

    public Optional<StoredSample> examplesOf(String category) {
        return samples.select("s.category = ? and s.purpose = 'EXAMPLES'", category).stream()
                .findFirst();
    }

    /** Draws at random, for training or the test, from the posts that no earlier such sample has. Empty if none is left. */
    public Optional<Long> draw(
            Population population, Purpose purpose, int size, long seed, @Nullable String requestKey) {
        ValidationSamples.Order order = population.order(size, seed);
        var draw = new Draw(population.category(), size, seed);
        LongSummaryStatistics times = offer(order, unused(population, purpose == Purpose.TEST, purpose), draw);
        if (times.getCount() == 0) {
            return transactions.query(
                    transaction -> RequestKeys.earlier(transaction, "sample", order.dataSetId(), requestKey));
        }
        return Optional.of(transactions.changeAndGet(
                order.dataSetId(),
                transaction -> RequestKeys.addOnce(
                        transaction,
                        "sample",
                        order.dataSetId(),
                        requestKey,
                        same -> insert(
                                same,
                                order,
                                draw.frame(),
                                draw.posts(),
                                new Span(times.getMin(), times.getMax() + 1),
                                purpose))));
    }

    /** Random posts to try a signal on. */
    public List<Preview.Post> tryOut(Population population, int size) {
        return read(population, size, 0, new ValidationSamples.Condition(READABLE, List.of((Object)
                languagesOf(population))));
    }

    /** Random posts that may be learned from, and are in no sample yet. */
    public List<Preview.Post> candidates(Population population, int size, long seed) {
        return read(population, size, seed, unused(population, false, Purpose.TRAINING, Purpose.PICKED));
    }

    /** Returns the id of their sample. */
    public long addPicked(Chosen picked, String requestKey) {
        String id = picked.population().dataSetId();
        return transactions.changeAndGet(
                id,
                transaction -> RequestKeys.addOnce(
                        transaction, "sample", id, requestKey, same -> insert(same, picked, Purpose.PICKED)));
    }

    public static long insert(Transaction transaction, Chosen chosen, Purpose purpose) throws SQLException {
        int size = chosen.posts().size();
        // The pseudonyms' order tells a coder nothing of why a post was picked.
        List<Draw.Drawn> posts = new TreeMap<>(chosen.posts())
                .entrySet().stream()
                        .map(post -> new Draw.Drawn(post.getKey(), post.getValue(), Frame.NONE, 1))
                        .toList();
        var frame = new Frame(List.of(new Frame.Group(List.of(), size, size, size)));
        return insert(transaction, chosen.population().order(size, 0), frame, posts, chosen.span(), purpose);
    }

    public static void deleteExamples(Transaction transaction, String category) throws SQLException {
        transaction.update("delete from sample where category = ? and purpose = 'EXAMPLES'", category);
    }

    private static long insert(
            Transaction transaction,
            ValidationSamples.Order order,
            Frame frame,
            List<Draw.Drawn> posts,
            Span span,
            Purpose purpose)
            throws SQLException {
        long id = ValidationSamples.insert(transaction, order, frame, posts, span);
        transaction.update(
                "update sample set category = ?, purpose = ? where id = ?",
                order.task().id(),
                purpose,
                id);
        // Examples need no time for labelling, so their text goes with the evidence.
        if (purpose != Purpose.EXAMPLES) {
            SampleTexts.copy(transaction, id);
        }
        return id;
    }

    private List<Preview.Post> read(Population population, int size, long seed, ValidationSamples.Condition condition) {
        var draw = new Draw(population.category(), size, seed);
        offer(population.order(size, seed), condition, draw);
        Map<String, Double> inclusions =
                draw.posts().stream().collect(Collectors.toMap(Draw.Drawn::post, Draw.Drawn::inclusion));
        return transactions.query(transaction -> transaction.list(
                "select post, source, time, language, author_key, text, divisions from evidence"
                        + " where data_set = ? and post = any (?)"
                        + " and not concealed order by post",
                row -> new Preview.Post(
                        Transaction.epochMillis(row, "time"),
                        row.getString("language"),
                        EvidenceScan.placesIn(row),
                        new SampledPost(
                                row.getString("post"),
                                row.getString("source"),
                                row.getString("author_key"),
                                Masks.renew(row.getString("text")),
                                List.of(),
                                1 / requireNonNull(inclusions.get(row.getString("post"))))),
                population.dataSetId(),
                inclusions.keySet().toArray(String[]::new)));
    }

    private LongSummaryStatistics offer(
            ValidationSamples.Order order, ValidationSamples.Condition condition, Draw draw) {
        return transactions.scan(transaction ->
                ValidationSamples.offer(transaction, order, condition, ValidationSamples.LEAST_FRAME, draw));
    }

    private static ValidationSamples.Condition unused(Population population, boolean test, Purpose... taken) {
        return new ValidationSamples.Condition(
                READABLE + IN_HALF + NOT_YET_IN,
                List.of(
                        languagesOf(population),
                        test ? 1 : 0,
                        population.category().name(),
                        population.dataSetId(),
                        Stream.of(taken).map(Purpose::name).toArray(String[]::new)));
    }

    private static String[] languagesOf(Population population) {
        return Stream.concat(population.languages().stream(), Stream.of(ModelChoice.UNDECLARED))
                .toArray(String[]::new);
    }
}
