package org.tidewatch.sink.themes;

import static org.tidewatch.sink.database.Transaction.epochMillis;
import static org.tidewatch.sink.database.Transaction.timestamp;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.tidewatch.core.place.Located;
import org.tidewatch.core.post.Masks;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.core.theme.EmbeddedPost;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Span;
import org.tidewatch.sink.database.Transaction;
import org.tidewatch.sink.database.Transactions;
import org.tidewatch.sink.evidence.EvidenceSamples;

/** Reads from the evidence what themes are found from. */
public final class ThemeEvidence {
    private static final String TAGS = "evidence_tags(data_set, topics, signals, source, language, split, time, draw)";

    /** The sparsest level of the function {@code evidence_tags}. */
    private static final int SPARSEST = 6;

    private static final String POSTS = """
            select post, time, language, author_key, left(text, ?) as text, links, scores, signals, divisions, scored,
                case when scored and topics && ?::text[] then embedding end as embedding
            from evidence cross join lateral (select scored_for is null or scored_for && ?::text[] as scored) own
            where %1$s @> ?::text[] and %1$s && ?::text[] and %1$s && ?::text[]
                and source = any (?) and time >= ? and time < ? and draw < ? and not concealed and text <> ''
                and (scored or not ?)
            """.formatted(TAGS);

    /** How long after the first post of a later day, and after the last rush of its own, a day is taken to be complete. */
    private static final Duration QUIET = Duration.ofMinutes(10);

    /** The part of a day's posts that may still trickle in once it is complete. */
    public static final double RUSH = 0.01;

    /** By the place of a signal's score, the measure of its task. */
    private static final long[] TASKS = Measures.NAMES.stream()
            .mapToLong(name -> name.contains(".") ? Measures.mask(List.of(Measures.denominatorOf(name))) : 0)
            .toArray();

    /**
     * The posts of one topic.
     *
     * @param versions the ids of its versions that have the present query
     * @param ofPresentModel those of them whose embeddings can be compared
     * @param sampled whether only the posts of the sample for scoring are read
     */
    public record Scope(
            String dataSetId,
            List<String> versions,
            List<String> ofPresentModel,
            List<String> sources,
            boolean sampled) {}

    private final Transactions transactions;

    public ThemeEvidence(Transactions transactions) {
        this.transactions = transactions;
    }

    /** Everything that arrived before this time is stored. */
    public long storedUntil(String dataSetId) {
        return transactions
                .query(transaction -> transaction.first(
                        "select evidence_until from data_set where id = ?", row -> row.getLong(1), dataSetId))
                .orElse(Long.MIN_VALUE);
    }

    /** A random share of the posts of a span of a day or so, without those that are concealed or have no text. */
    public List<EmbeddedPost> posts(Scope scope, Span span, double share) {
        int level = (int) Math.min(SPARSEST, Math.log(share) / Math.log(0.25));
        String set = "set " + scope.dataSetId();
        var places = new HashMap<String, List<String>>();
        return transactions.scan(transaction -> {
            // The planner cannot know how few rows have all of the tags.
            transaction.update("set local enable_seqscan = off");
            transaction.update("set local work_mem = '32MB'");
            return transaction.list(
                    POSTS,
                    row -> read(row, places),
                    EmbeddedPost.LONGEST_TEXT,
                    scope.ofPresentModel().toArray(String[]::new),
                    scope.versions().toArray(String[]::new),
                    level == 0 ? new String[] {set} : new String[] {set, "draw " + level},
                    scope.versions().toArray(String[]::new),
                    EvidenceSamples.blocksOf(span),
                    scope.sources().toArray(String[]::new),
                    timestamp(span.from()),
                    timestamp(span.to()),
                    share,
                    scope.sampled());
        });
    }

    /**
     * Whether a day has had nearly all of its posts. The clock alone does not tell, because after a stop the sources first
     * deliver what was missed.
     *
     * @param posts how many the day has so far
     */
    public boolean isComplete(Scope scope, Bucket day, long posts, long clock) {
        String dataSetId = scope.dataSetId();
        Object quietSince = timestamp(clock - QUIET.toMillis());
        long most = (long) (RUSH * posts);
        return transactions
                .query(transaction -> transaction.list(
                        """
                        select exists (select from evidence where data_set = ? and arrival >= ? and arrival <= ?)
                            and not exists (
                                select from evidence
                                where data_set = ? and arrival > ? and time >= ? and time < ? and topics && ?::text[] offset ?)
                        """,
                        row -> row.getBoolean(1),
                        dataSetId,
                        timestamp(day.end()),
                        quietSince,
                        dataSetId,
                        quietSince,
                        timestamp(day.start()),
                        timestamp(day.end()),
                        scope.versions().toArray(String[]::new),
                        most))
                .get(0);
    }

    /** The ids of the posts in a replay's sample. */
    public Set<String> sampled(String dataSetId) {
        var ids = new HashSet<String>();
        transactions.run(transaction -> transaction.stream(
                "select post from evidence where data_set = ?", row -> row.getString(1), ids::add, dataSetId));
        return ids;
    }

    private static EmbeddedPost read(ResultSet row, Map<String, List<String>> places) throws SQLException {
        return new EmbeddedPost(
                row.getString("post"),
                epochMillis(row, "time"),
                row.getString("language"),
                row.getString("author_key"),
                Masks.renew(row.getString("text")),
                EvidenceSamples.linksIn(row),
                row.getBoolean("scored") ? measuresIn(row) : Scores.UNSCORED.measures(),
                Transaction.strings(row, "divisions").stream()
                        .flatMap(division -> places.computeIfAbsent(division, ThemeEvidence::placesIn).stream())
                        .toList(),
                Objects.requireNonNullElse(row.getBytes("embedding"), EmbeddedPost.NO_EMBEDDING));
    }

    private static List<String> placesIn(String division) {
        String code = Slice.ofDivision(Slice.ANY, Slice.ANY, division).valueIn(Dimension.PLACE);
        return code.equals(Slice.ANY) ? List.of() : Located.codesOf(List.of(code));
    }

    private static long measuresIn(ResultSet row) throws SQLException {
        long measures = Measures.mask(Transaction.strings(row, "signals")) | Measures.mask(List.of(Measures.POSTS));
        Float[] scores = (Float[]) row.getArray("scores").getArray();
        for (int i = 0; i < scores.length; i++) {
            measures |= scores[i].isNaN() ? 0 : TASKS[i];
        }
        return measures;
    }
}
