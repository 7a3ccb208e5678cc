package org.tidewatch.sink.series;

import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.tidewatch.core.Json;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.UnscoredPosts;
import org.tidewatch.core.time.Grain;
import org.tidewatch.sink.database.Transaction;
import org.tidewatch.sink.database.Transactions;

/** Which languages a data set has series in, and which its unscored posts were in. */
public final class Languages {
    private static final String UPSERT = """
            insert into unscored values (?, ?, ?, ?, ?, ?::jsonb)
            on conflict (data_set, version, source, bucket_start) do update
                set revision = excluded.revision, by_language = excluded.by_language
            where unscored.revision <= excluded.revision
            """;

    private static final String UNSCORED = """
            select posts.key, sum(posts.value::bigint)
            from unnest(?::text[], ?::text[], ?::text[], ?::bigint[], ?::bigint[]) asked(version, source, language, low, high)
            join unscored u on u.data_set = ? and u.version = asked.version and u.source = asked.source
                and u.bucket_start >= to_timestamp(low / 1000.0) and u.bucket_start < to_timestamp(high / 1000.0)
            cross join jsonb_each_text(u.by_language) posts
            where asked.language in ('*', posts.key)
            group by 1 order by 2 desc, posts.key collate "C"
            """;

    /** Hops along the index from each language to the next. */
    private static final String WITH_SERIES = """
            with recursive found(data_set, id, language) as (
                select data_set, id, ''::text from series_version where data_set = ? and topic = ?
                union all
                select data_set, id, (
                    select min(s.language) from signal s
                    where s.data_set = f.data_set and s.version = f.id and source = '*' and s.language > f.language)
                from found f where language is not null)
            select distinct language collate "C"
            from (select language from found
                union all select language from set_slice where data_set = ? and source = '*') languages
            where language not in ('', '*') order by 1
            """;

    private final Transactions transactions;

    public Languages(Transactions transactions) {
        this.transactions = transactions;
    }

    /** Those that have series over all whole sources together, in order. */
    public List<String> withSeries(String dataSetId) {
        return transactions.query(transaction ->
                transaction.list(WITH_SERIES, row -> row.getString(1), dataSetId, SeriesVersion.ALL_TOPIC, dataSetId));
    }

    /**
     * Of the posts in these days or weeks, those that no built-in task scored, by language and the most first. Posts with
     * no text are under {@code und}. Nothing is known of a split, of a data set with no model, or of a version without an
     * identifier, so the sum may fall short of the rows' own count of unscored posts.
     */
    public Map<String, Long> unscoredIn(String dataSetId, List<StoredRow> rows) {
        List<SignalRow> asked = rows.stream()
                .map(StoredRow::row)
                .filter(row -> row.bucket().grain() != Grain.HOUR)
                .filter(row -> !row.series().slice().divided())
                .toList();
        var posts = new LinkedHashMap<String, Long>();
        transactions.run(transaction -> transaction.stream(
                UNSCORED,
                row -> Map.entry(row.getString(1), row.getLong(2)),
                language -> posts.put(language.getKey(), language.getValue()),
                asked.stream().map(row -> row.series().version()).toArray(String[]::new),
                asked.stream().map(row -> row.series().slice().source()).toArray(String[]::new),
                asked.stream().map(row -> row.series().slice().language()).toArray(String[]::new),
                asked.stream().mapToLong(row -> row.bucket().start()).toArray(),
                asked.stream().mapToLong(row -> row.bucket().end()).toArray(),
                dataSetId));
        return posts;
    }

    public static void upsert(Transaction transaction, String dataSetId, List<UnscoredPosts> days) throws SQLException {
        transaction.updateEach(
                UPSERT,
                days,
                day -> List.of(
                        dataSetId,
                        day.series().version(),
                        day.series().slice().source(),
                        Transaction.timestamp(day.day().start()),
                        day.revision(),
                        Json.text(day.byLanguage())));
    }
}
