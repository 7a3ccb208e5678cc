package org.tidewatch.sink.evidence;

import static org.tidewatch.sink.database.Transaction.timestamp;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.LongStream;
import org.tidewatch.core.alert.Episode;
import org.tidewatch.core.explain.Copies;
import org.tidewatch.core.explain.SampledPost;
import org.tidewatch.core.explain.SampledReposts;
import org.tidewatch.core.post.Link;
import org.tidewatch.core.post.Masks;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.theme.ThemeAlerts;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Span;
import org.tidewatch.sink.database.Transaction;
import org.tidewatch.sink.database.Transactions;

/** Draws random samples of one series from the evidence. The work depends on the sample's size, not on the table's. */
public final class EvidenceSamples implements PostSamples {
    // These two are those of the function evidence_tags.
    private static final long BLOCK = Duration.ofHours(6).toMillis();
    private static final int SPARSEST = 6;

    private static final int MOST_REPOSTED = 500;

    /** Of a table that is named {@code held}. */
    private static final String COLUMNS = """
            post, source, author_key, left(text, 5000) as text, links, probability, concealed, time, embedding,
            case when author_key is not null then not exists (select from returning_author r
                where (r.data_set, r.author_key) = (held.data_set, held.author_key)) end as new_account""";

    /** Whether a version may use a post's scores. */
    static final String SCORED_FOR = "(scored_for is null or ? = any (scored_for))";

    private static final String WHERE = """
             where evidence_tags(data_set, topics, signals, source, language, split, time, draw)
                @> (?::text[] || array_remove(array['split ' || md5(?::text)], null))
            and evidence_tags(data_set, topics, signals, source, language, split, time, draw) && ?::text[]
            and source = any (?) and time >= ? and time < ? and divisions @> ?::text[]
            """;

    /** The posts that one signal of one series counted in a span of a few days at most. */
    public record Selection(String dataSetId, SeriesVersion version, Slice slice, String signal, Span span) {
        public static Selection of(Episode episode, Episode.Member member) {
            Bucket bucket = member.alert().bucket();
            return new Selection(
                    episode.dataSetId(),
                    member.version(),
                    member.slice(),
                    member.alert().signal(),
                    new Span(bucket.start(), bucket.end()));
        }

        public Selection during(Span other) {
            return new Selection(dataSetId, version, slice, signal, other);
        }

        /** All posts of the same sources, whatever their topic. */
        public Selection ofAll() {
            return new Selection(
                    dataSetId,
                    version.population(),
                    new Slice(slice.source(), Slice.ANY, Slice.ANY),
                    Measures.POSTS,
                    span);
        }

        public Selection withAnySignal() {
            return new Selection(dataSetId, version, slice, Measures.POSTS, span);
        }
    }

    private final Transactions transactions;

    public EvidenceSamples(Transactions transactions) {
        this.transactions = transactions;
    }

    /** All of the posts if they are few, or else from {@code least} to about four times as many, in random order. */
    @Override
    public List<SampledPost> posts(Selection selection, int least) {
        return ThemeAlerts.themeIn(selection.signal())
                .map(theme -> ofTheme(
                        selection.dataSetId(),
                        selection.version().topic(),
                        selection.span().from(),
                        theme))
                .orElseGet(() -> transactions.query(transaction -> draw(transaction, "evidence", selection, least)));
    }

    /** What is still held of a theme's posts on the day that starts at a time, or of a random part of them. */
    public List<SampledPost> ofTheme(String dataSetId, String topic, long day, String theme) {
        return transactions.query(transaction -> transaction.list(
                "select weight, " + COLUMNS + " from theme_post join evidence held using (data_set, post)"
                        + " where (data_set, topic, bucket_start, theme) = (?, ?, ?, ?) and not concealed order by md5(post)",
                row -> read(row, row.getDouble("probability") / row.getDouble("weight")),
                dataSetId,
                topic,
                timestamp(day),
                theme));
    }

    @Override
    public List<SampledReposts> reposts(Selection selection, int least) {
        return transactions.query(transaction -> {
            var byKey = new HashMap<String, SampledReposts>();
            Map<String, SampledReposts> matching = tally(draw(transaction, "repost", selection, least));
            // Those that repeat no text are in every topic and have no signals. Their original decides.
            Map<String, SampledReposts> any = selection.signal().equals(Measures.POSTS)
                    ? matching
                    : tally(draw(transaction, "repost", selection.withAnySignal(), least));
            matching.forEach((item, reposts) -> {
                if (Copies.isKey(item)) {
                    byKey.put(item, reposts);
                }
            });
            String[] originals = any.values().stream()
                    .sorted((one, other) -> Double.compare(other.weight(), one.weight()))
                    .limit(MOST_REPOSTED)
                    .map(SampledReposts::key)
                    .toArray(String[]::new);
            transaction.stream(
                    "select post, text from evidence where data_set = ? and post = any (?)"
                            + " and ? = any (topics) and ? = any (signals || array['posts']) and (? or " + SCORED_FOR
                            + ")",
                    row -> Objects.requireNonNull(any.get(row.getString("post")))
                            .as(Copies.keyOf(row.getString("text"))),
                    reposts -> byKey.merge(reposts.key(), reposts, SampledReposts::plus),
                    selection.dataSetId(),
                    originals,
                    selection.version().id(),
                    selection.signal(),
                    selection.signal().equals(Measures.POSTS),
                    selection.version().id());
            byKey.remove("");
            return List.copyOf(byKey.values());
        });
    }

    private static Map<String, SampledReposts> tally(List<SampledPost> reposts) {
        var byItem = new HashMap<String, SampledReposts>();
        reposts.forEach(repost -> byItem.merge(
                repost.text(), new SampledReposts(repost.text(), 1, repost.weight()), SampledReposts::plus));
        return byItem;
    }

    /** Each level holds four times the rows of the one before, and the last holds all. */
    private static List<SampledPost> draw(Transaction transaction, String table, Selection selection, int least)
            throws SQLException {
        // The planner cannot know how few rows have all of the tags.
        transaction.update("set local enable_seqscan = off");
        for (int level = SPARSEST; ; level--) {
            double share = Math.pow(4, -level);
            List<SampledPost> posts = transaction.list(
                    "select " + COLUMNS + " from " + table + " held" + WHERE + " and (? or " + SCORED_FOR
                            + ") order by md5(post)",
                    row -> read(row, share),
                    tagsOf(selection, level),
                    selection.slice().split().equals(Slice.ANY)
                            ? null
                            : selection.slice().split(),
                    blocksOf(selection.span()),
                    sourcesOf(selection),
                    timestamp(selection.span().from()),
                    timestamp(selection.span().to()),
                    divisionsOf(selection.slice()),
                    selection.signal().equals(Measures.POSTS),
                    selection.version().id());
            if (level == 0 || posts.size() >= least) {
                return posts;
            }
        }
    }

    static String[] tagsOf(Selection selection, int level) {
        var tags = new ArrayList<>(
                List.of("set " + selection.dataSetId(), selection.version().id()));
        if (!selection.signal().equals(Measures.POSTS)) {
            tags.add(selection.signal());
        }
        if (!selection.slice().source().equals(Slice.ANY)) {
            tags.add("source " + selection.slice().source());
        }
        if (!selection.slice().language().equals(Slice.ANY)) {
            tags.add("language " + selection.slice().language());
        }
        if (level > 0) {
            tags.add("draw " + level);
        }
        return tags.toArray(String[]::new);
    }

    /** What the column {@code divisions} holds for every post of the slice. */
    static String[] divisionsOf(Slice slice) {
        return slice.dimensions().entrySet().stream()
                .map(value -> new Slice(Slice.ANY, Slice.ANY, Slice.ANY, Map.ofEntries(value)).division())
                .toArray(String[]::new);
    }

    /** The tags of the rows whose time may be in the span. */
    public static String[] blocksOf(Span span) {
        return LongStream.rangeClosed(Math.floorDiv(span.from(), BLOCK), Math.floorDiv(span.to() - 1, BLOCK))
                .mapToObj(block -> "block " + block)
                .toArray(String[]::new);
    }

    static String[] sourcesOf(Selection selection) {
        String source = selection.slice().source();
        return source.equals(Slice.ANY) ? selection.version().sources().split(",") : new String[] {source};
    }

    public static List<Link> linksIn(ResultSet row) throws SQLException {
        return Transaction.strings(row, "links").stream()
                .map(link -> link.split(" ", 2))
                .map(parts -> new Link(parts[0], parts[1]))
                .toList();
    }

    private static SampledPost read(ResultSet row, double share) throws SQLException {
        return new SampledPost(
                row.getString("post"),
                row.getString("source"),
                row.getString("author_key"),
                Masks.renew(row.getString("text")),
                linksIn(row),
                // Both cuts are made on the same draw, so the lower one decides.
                1 / Math.min(share, row.getDouble("probability")),
                row.getBoolean("concealed"),
                Transaction.epochMillis(row, "time"),
                row.getObject("new_account", Boolean.class),
                row.getBoolean("concealed") ? null : row.getBytes("embedding"));
    }
}
