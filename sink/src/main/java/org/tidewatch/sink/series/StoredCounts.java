package org.tidewatch.sink.series;

import static org.tidewatch.sink.database.Transaction.epochMillis;
import static org.tidewatch.sink.database.Transaction.timestamp;

import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.tidewatch.core.Json;
import org.tidewatch.core.alert.Rises;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.SharedPosts;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.theme.FoundTheme;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;
import org.tidewatch.sink.database.Transaction;
import org.tidewatch.sink.database.Transactions;
import org.tidewatch.sink.themes.ThemeTable;

/** The counts that a data set's episodes are grouped and assessed by. */
public final class StoredCounts implements Rises.Counts {
    private static final String UPSERT = """
            insert into shared_posts values (?, ?, ?, ?, ?::jsonb)
            on conflict (data_set, version, bucket_start) do update
                set revision = excluded.revision, by_version = excluded.by_version
            where shared_posts.revision <= excluded.revision
            """;

    private static final String SHARED = """
            select bucket_start, (by_version ->> ?)::bigint as posts from shared_posts
            where data_set = ? and version = ? and bucket_start >= ? and bucket_start < ?
            """;

    private interface Reader {
        <T> T read(Transactions.Query<T> query);
    }

    private final Reader reader;
    private final String dataSetId;

    private StoredCounts(Reader reader, String dataSetId) {
        this.reader = reader;
        this.dataSetId = dataSetId;
    }

    public static StoredCounts of(Transactions transactions, String dataSetId) {
        return new StoredCounts(transactions::query, dataSetId);
    }

    /** Sees what the transaction has written. */
    public static StoredCounts within(Transaction transaction, String dataSetId) {
        return new StoredCounts(transaction::unchecked, dataSetId);
    }

    public static void upsert(Transaction transaction, String dataSetId, List<SharedPosts> days) throws SQLException {
        transaction.updateEach(
                UPSERT,
                days,
                day -> List.of(
                        dataSetId,
                        day.version(),
                        timestamp(day.day().start()),
                        day.revision(),
                        Json.text(day.byVersion())));
    }

    @Override
    public List<SignalRow> rows(String topic, Slice slice, Grain grain, Span span) {
        return reader
                .read(transaction -> StoredSeriesReader.readWithin(
                        transaction, dataSetId, topic, slice, grain, span, ChosenMeasures.BUILT_IN))
                .stream()
                .map(StoredRow::row)
                .toList();
    }

    @Override
    public List<FoundTheme> themes(String topic, Bucket day) {
        return reader.read(transaction -> ThemeTable.ofDay(transaction, dataSetId, topic, day));
    }

    @Override
    public Map<Long, Long> postsInBoth(SeriesVersion one, SeriesVersion other, Span span) {
        List<String> ids = Stream.of(one.id(), other.id()).sorted().toList();
        var byDay = new HashMap<Long, Long>();
        reader.read(transaction -> transaction.list(
                        SHARED,
                        row -> Map.entry(epochMillis(row, "bucket_start"), row.getLong("posts")),
                        ids.get(1),
                        dataSetId,
                        ids.get(0),
                        timestamp(span.from()),
                        timestamp(span.to())))
                .forEach(day -> byDay.put(day.getKey(), day.getValue()));
        return byDay;
    }
}
