package org.tidewatch.sink.themes;

import static org.tidewatch.sink.database.Transaction.epochMillis;
import static org.tidewatch.sink.database.Transaction.timestamp;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Json;
import org.tidewatch.core.coordination.Coordination;
import org.tidewatch.core.theme.FoundTheme;
import org.tidewatch.core.theme.ThemeMix;
import org.tidewatch.core.theme.ThemeQuery;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;
import org.tidewatch.core.work.ReplayResult;
import org.tidewatch.sink.database.Transaction;
import org.tidewatch.sink.database.Transactions;

/** Reads the stored themes. {@link ThemeWriter} writes them. */
public final class ThemeTable {
    private static final String THEMES = """
            select *, exists (select from theme_mute m where (m.data_set, m.theme) = (t.data_set, t.id)) as muted,
                case when t.emerging then (
                    select min(a.episode) from series_version v join alert a on (a.data_set, a.version) = (v.data_set, v.id)
                    where (v.data_set, v.topic) = (t.data_set, t.topic) and a.signal = 'theme.' || t.id and not a.withdrawn
                        and a.language = '*' and a.split = '*' and a.grain = 'DAY'
                        and a.bucket_start <= t.bucket_start and a.bucket_end > t.bucket_start) end as episode
            from theme t join theme_period p using (data_set, topic, grain, bucket_start)
            where data_set = ? and grain = ? and bucket_start >= ? and bucket_start < ?
            """;

    private static final String ORDER = " order by bucket_start, topic <> 'all', topic collate \"C\", rank";

    /** In epoch milliseconds. A span with an open end goes beyond what PostgreSQL takes. */
    private static final long FURTHEST = 200_000_000_000_000L;

    private final Transactions transactions;

    public ThemeTable(Transactions transactions) {
        this.transactions = transactions;
    }

    /** The topic's days or hours that start within the span, and whose themes were looked for, by time. */
    public List<StoredTheme.Period> periods(String dataSetId, String topic, Grain grain, Span span) {
        return transactions.query(transaction -> transaction.list(
                "select * from theme_period where data_set = ? and topic = ? and grain = ? and bucket_start >= ?"
                        + " and bucket_start < ? order by bucket_start",
                ThemeTable::periodIn,
                dataSetId,
                topic,
                grain,
                timestamp(span.from()),
                timestamp(span.to())));
    }

    /** The first and the last day on which the topic's themes were looked for. */
    public List<LocalDate> firstAndLastDay(String dataSetId, String topic) {
        return transactions.query(transaction -> transaction.list(
                "select unnest(array[min(day), max(day)]) from theme_period where data_set = ? and topic = ?"
                        + " and grain = 'DAY' having count(*) > 0",
                row -> row.getObject(1, LocalDate.class),
                dataSetId,
                topic));
    }

    /** Whether themes were looked for on any day. */
    public boolean wereFound(String dataSetId) {
        return transactions
                .query(transaction -> transaction.first(
                        "select from theme_period where data_set = ? limit 1", row -> true, dataSetId))
                .isPresent();
    }

    public ReplayResult.ThemeCounts countsOf(String dataSetId) {
        return transactions
                .query(transaction -> transaction.list(
                        "select count(id), count(id) filter (where emerging), coalesce(bool_or(judged), false) from theme_period"
                                + " left join theme using (data_set, topic, grain, bucket_start)"
                                + " where data_set = ? and topic = 'all' and grain = 'DAY'",
                        row -> new ReplayResult.ThemeCounts(row.getLong(1), row.getLong(2), row.getBoolean(3)),
                        dataSetId))
                .get(0);
    }

    /** Those of one day or hour, by rank. */
    public List<StoredTheme> in(String dataSetId, StoredTheme.Period period) {
        Bucket bucket = period.bucket();
        return select(
                dataSetId, bucket.grain(), new Span(bucket.start(), bucket.start() + 1), "topic = ?", period.topic());
    }

    /** Those of one day, within a transaction. */
    public static List<FoundTheme> ofDay(Transaction transaction, String dataSetId, String topic, Bucket day)
            throws SQLException {
        return transaction.list(
                THEMES + " and topic = ?" + ORDER,
                row -> read(row).theme(),
                dataSetId,
                Grain.DAY,
                timestamp(day.start()),
                timestamp(day.end()),
                topic);
    }

    /** One theme in each day or hour that has it, by time. */
    public List<StoredTheme> course(String dataSetId, String topic, String id, Grain grain, Span span) {
        return select(dataSetId, grain, span, "topic = ? and id = ?", topic, id);
    }

    /** The emerging themes of every topic on the days that start within the span, by day, topic and rank. */
    public List<StoredTheme> emerging(String dataSetId, Span span) {
        return select(dataSetId, Grain.DAY, span, "emerging = ?", true);
    }

    /** What a daily digest lists: the emerging themes of those days that nobody has muted, and that raised no alert. */
    public List<StoredTheme> forDigest(String dataSetId, Span span) {
        return emerging(dataSetId, span).stream()
                .filter(stored -> !stored.muted() && stored.episode() == null)
                .toList();
    }

    /** Its latest words in any topic. Empty if there is no such theme. */
    public Optional<List<String>> wordsOf(String dataSetId, String id) {
        return transactions.query(transaction -> transaction.first(
                "select words from theme where data_set = ? and id = ? order by grain, bucket_start desc, topic limit 1",
                row -> Transaction.strings(row, "words"),
                dataSetId,
                id));
    }

    /** Every theme of a grain that starts within the span, by time, topic and rank. */
    public void forEach(String dataSetId, Grain grain, Span span, Consumer<StoredTheme> action) {
        transactions.run(transaction -> transaction.stream(
                THEMES + ORDER,
                ThemeTable::read,
                action,
                dataSetId,
                grain,
                timestamp(Math.max(span.from(), -FURTHEST)),
                timestamp(Math.min(span.to(), FURTHEST))));
    }

    private List<StoredTheme> select(String dataSetId, Grain grain, Span span, String condition, Object... more) {
        Object[] parameters = Stream.concat(
                        Stream.of(dataSetId, grain, timestamp(span.from()), timestamp(span.to())), Stream.of(more))
                .toArray();
        return transactions.query(
                transaction -> transaction.list(THEMES + " and " + condition + ORDER, ThemeTable::read, parameters));
    }

    private static StoredTheme read(ResultSet row) throws SQLException {
        return new StoredTheme(
                periodIn(row),
                new FoundTheme(
                        row.getString("id"),
                        row.getInt("rank"),
                        Transaction.strings(row, "words"),
                        row.getLong("posts"),
                        row.getLong("authors"),
                        row.getObject("expected", Double.class),
                        row.getBoolean("emerging"),
                        row.getDouble("strength"),
                        Json.read(row.getString("mix"), ThemeMix.class),
                        optional(row.getString("query"), ThemeQuery.class),
                        optional(row.getString("coordination"), Coordination.class)),
                row.getBoolean("muted"),
                row.getString("episode"));
    }

    private static <T> @Nullable T optional(@Nullable String json, Class<T> type) {
        return json == null ? null : Json.read(json, type);
    }

    private static StoredTheme.Period periodIn(ResultSet row) throws SQLException {
        return new StoredTheme.Period(
                row.getString("topic"),
                new Bucket(
                        Grain.valueOf(row.getString("grain")),
                        epochMillis(row, "bucket_start"),
                        epochMillis(row, "bucket_end")),
                row.getObject("day", LocalDate.class),
                row.getBoolean("closed"),
                row.getBoolean("judged"),
                row.getInt("posts_read"),
                row.getDouble("share_read"));
    }
}
