package org.tidewatch.sink.series;

import static org.tidewatch.sink.database.Transaction.epochMillis;
import static org.tidewatch.sink.database.Transaction.timestamp;

import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;
import org.tidewatch.sink.database.Transaction;
import org.tidewatch.sink.database.Transactions;
import org.tidewatch.sink.live.CollectionLog;

/**
 * Packed copies of sealed hours, from which years are read in milliseconds. A sealed row never changes, and
 * {@link StoredSeriesReader} looks up whatever a block lacks, so a block can be absent or incomplete but never wrong. Blocks
 * hold no custom signals.
 */
public final class HourBlocks {
    private static final long LENGTH = Duration.ofDays(28).toMillis();
    /** By then a live hour has had all its posts, however late the settings let them come. */
    private static final long SETTLED = Duration.ofDays(8).toMillis();
    /** And by then it is sealed, however long they keep text. */
    private static final long SEALED = Duration.ofDays(32).toMillis();

    /** With fewer, a series has few rows to read, and a block would take more room than they do. */
    private static final int LEAST_POSTS = 100;

    private record Block(SeriesKey series, int number) {}

    private final Transactions transactions;

    public HourBlocks(Transactions transactions) {
        this.transactions = transactions;
    }

    /** Packs what has settled since the last time, oldest first, until done or interrupted. Returns how many blocks. */
    public int pack() {
        int packed = 0;
        for (StoredDataSet stored : new DataSets(transactions).list()) {
            String id = stored.dataSet().id();
            Span days = stored.days();
            if (days == null) {
                continue;
            }
            long until = stored.state() == DataSetState.DONE ? days.to() + LENGTH : sealedUntil(id, days);
            for (Block block : transactions.query(transaction -> unpacked(transaction, id, numberOf(until)))) {
                if (Thread.currentThread().isInterrupted()) {
                    return packed;
                }
                transactions.run(transaction -> pack(transaction, id, block));
                packed++;
            }
        }
        return packed;
    }

    /** The packed hours that start within the span, in order. */
    static List<SignalRow> read(
            Transaction transaction, String dataSetId, SeriesKey series, Span span, ChosenMeasures measures)
            throws SQLException {
        var rows = new ArrayList<SignalRow>();
        var block = new ArrayList<SignalRow>();
        transaction.stream(
                "select measure, packed from hour_block where " + StoredSeriesReader.SERIES
                        + " and block between ? and ? and (measure = -1 or measure = any (?)) order by block, measure",
                row -> Map.entry(row.getInt(1), row.getBytes(2)),
                part -> {
                    if (part.getKey() == BlockFormat.FRAME) {
                        block.clear();
                        block.addAll(BlockFormat.readFrame(part.getValue(), series, measures::blank));
                        rows.addAll(block);
                    } else {
                        BlockFormat.readMeasure(part.getValue(), part.getKey(), block);
                    }
                },
                SeriesSql.parameters(dataSetId, series, numberOf(span.from()), numberOf(span.to()), measures.places())
                        .toArray());
        rows.removeIf(row -> row.bucket().start() < span.from() || row.bucket().start() >= span.to());
        return rows;
    }

    /** A block is packed only once, so it waits for all of its hours. */
    private long sealedUntil(String id, Span days) {
        long clock = new CollectionLog(transactions).countedUntil(id).orElse(days.from());
        return transactions
                .query(transaction -> transaction.list(
                        "select least(min(bucket_start), ?) as until from signal"
                                + " where data_set = ? and grain = 'DAY' and stage <> 'SEALED' and bucket_start > ?",
                        row -> epochMillis(row, "until"),
                        timestamp(clock - SETTLED),
                        id,
                        timestamp(clock - SEALED)))
                .get(0);
    }

    private static List<Block> unpacked(Transaction transaction, String id, int before) throws SQLException {
        return transaction.list(
                """
                select block, version, source, language, split
                from signal s, cast(floor(extract(epoch from bucket_start) * 1000 / ?) as integer) block
                where data_set = ? and grain = 'DAY' and bucket_start < ? and bucket_start >= coalesce(
                    (select to_timestamp(max(b.block) * (? / 1000)) from hour_block b where b.data_set = ?), '-infinity')
                group by block, version, source, language, split having sum(counts[1] + reposts[1]) >= ?
                except select block, version, source, language, split from hour_block where data_set = ? and measure = -1
                order by 1
                """,
                row -> new Block(new SeriesKey(row.getString("version"), SeriesSql.slice(row)), row.getInt("block")),
                LENGTH,
                id,
                timestamp(before * LENGTH),
                LENGTH,
                id,
                LEAST_POSTS,
                id);
    }

    private static void pack(Transaction transaction, String id, Block block) throws SQLException {
        // Or a data set that is deleted and made again meanwhile, as the demo is, would be given its forerunner's
        // hours.
        String lock = "select from series_version where data_set = ? and id = ? for key share";
        if (transaction.list(lock, row -> true, id, block.series().version()).isEmpty()) {
            return;
        }
        var span = new Span(block.number() * LENGTH, (block.number() + 1) * LENGTH);
        List<SignalRow> rows = StoredSeriesReader.unpacked(
                        transaction,
                        id,
                        block.series(),
                        Grain.HOUR,
                        List.of(span),
                        ChosenMeasures.BUILT_IN,
                        CustomTasks.NONE)
                .stream()
                .filter(row -> row.stage() == Stage.SEALED)
                .toList();
        // Of two servers that pack at once, the one that stores the frame stores it all.
        String insert = "insert into hour_block values (?, ?, ?, ?, ?, ?, ?, ?) on conflict do nothing";
        if (transaction.update(insert, part(id, block, rows, BlockFormat.FRAME).toArray()) > 0) {
            transaction.updateEach(
                    insert,
                    IntStream.range(0, Measures.COUNT).boxed().toList(),
                    measure -> part(id, block, rows, measure));
        }
    }

    private static List<Object> part(String id, Block block, List<SignalRow> rows, int measure) {
        return SeriesSql.parameters(id, block.series(), block.number(), measure, BlockFormat.write(rows, measure));
    }

    private static int numberOf(long time) {
        return (int) Math.floorDiv(time, LENGTH);
    }
}
