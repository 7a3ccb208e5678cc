package org.tidewatch.sink.live;

import static org.tidewatch.sink.database.Transaction.epochMillis;
import static org.tidewatch.sink.database.Transaction.storable;
import static org.tidewatch.sink.database.Transaction.timestamp;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.collect.CollectionAlarm;
import org.tidewatch.core.collect.CollectionReport;
import org.tidewatch.core.series.Progress;
import org.tidewatch.sink.database.Transaction;
import org.tidewatch.sink.database.Transactions;

/** The state of a live run's collection: where each source resumes, what went wrong, and how far scoring has come. */
public final class CollectionLog {
    /**
     * Ingest's clock, and how far behind it the stored rows are.
     *
     * @param collected the last tick
     * @param counted every post that arrived before this is in the rows
     */
    public record Clocks(long collected, long counted) {}

    /** An alarm, with null for {@code closed} while it is open. */
    public record StoredAlarm(
            CollectionAlarm alarm, long opened, @Nullable Long closed) {}

    /** From its close. */
    private static final Duration ALARM_LIFE = Duration.ofDays(30);

    private final Transactions transactions;

    public CollectionLog(Transactions transactions) {
        this.transactions = transactions;
    }

    /** Returns once the report is durable. */
    public void save(String dataSetId, CollectionReport report) {
        OffsetDateTime now = timestamp(report.clock());
        transactions.change(dataSetId, transaction -> {
            transaction.update("""
                    insert into clock values (?, ?, ?)
                    on conflict (data_set) do update set collected = excluded.collected
                    """, dataSetId, now, now);
            transaction.updateEach(
                    """
                    insert into source (data_set, name, cursor) values (?, ?, ?)
                    on conflict (data_set, name) do update set cursor = excluded.cursor
                    """, report.cursors().entrySet(), cursor -> List.of(dataSetId, cursor.getKey(), cursor.getValue()));
            transaction.updateEach(
                    """
                    insert into source (data_set, name, covered_until) values (?, ?, ?)
                    on conflict (data_set, name) do update set covered_until = greatest(source.covered_until, excluded.covered_until)
                    """,
                    report.coveredUntil().entrySet(),
                    until -> List.of(dataSetId, until.getKey(), timestamp(until.getValue())));
            transaction.updateEach(
                    """
                    insert into withheld values (?, ?, ?)
                    on conflict (data_set, outcome) do update set inputs = withheld.inputs + excluded.inputs
                    """, report.withheld().entrySet(), more -> List.of(dataSetId, more.getKey(), more.getValue()));
            transaction.updateEach(
                    "insert into reject values (?, ?, ?, ?, ?)",
                    report.rejects(),
                    reject -> Arrays.asList(
                            dataSetId,
                            reject.source(),
                            timestamp(reject.arrival()),
                            storable(reject.cause()),
                            storable(reject.shape())));
            saveAlarms(transaction, dataSetId, report.alarms(), now);
            Announcements.ofAlarms(transaction, dataSetId, now);
            transaction.update(
                    "delete from collection_alarm where data_set = ? and closed < ?", dataSetId, now.minus(ALARM_LIFE));
        });
    }

    public Optional<String> cursorOf(String dataSetId, String source) {
        return transactions
                .query(transaction -> transaction.list(
                        "select cursor from source where data_set = ? and name = ? and cursor is not null",
                        row -> row.getString(1),
                        dataSetId,
                        source))
                .stream()
                .findFirst();
    }

    public Optional<Clocks> clocksOf(String dataSetId) {
        return transactions
                .query(transaction -> transaction.list(
                        "select * from clock where data_set = ? and collected is not null",
                        row -> new Clocks(epochMillis(row, "collected"), epochMillis(row, "counted")),
                        dataSetId))
                .stream()
                .findFirst();
    }

    /** Every post that arrived before this time is in the rows. A replay has no such time. */
    public Optional<Long> countedUntil(String dataSetId) {
        return transactions
                .query(transaction -> transaction.list(
                        "select counted from clock where data_set = ?", row -> epochMillis(row, "counted"), dataSetId))
                .stream()
                .findFirst();
    }

    /** The end of the latest time that each source covered, for those that have covered any. */
    public Map<String, Long> coveredUntil(String dataSetId) {
        return transactions
                .query(transaction -> transaction.list(
                        "select * from source where data_set = ? and covered_until is not null",
                        row -> Map.entry(row.getString("name"), epochMillis(row, "covered_until")),
                        dataSetId))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** The number of the last checkpoint whose rows are stored, or 0. */
    public long checkpointOf(String dataSetId) {
        return transactions
                .query(transaction -> transaction.list(
                        "select checkpoint from clock where data_set = ?", row -> row.getLong(1), dataSetId))
                .stream()
                .findFirst()
                .orElse(0L);
    }

    /** The open alarms and then the closed ones, each newest first. */
    public List<StoredAlarm> alarmsOf(String dataSetId, int limit) {
        return transactions.query(transaction -> transaction.list(
                "select * from collection_alarm where data_set = ? order by closed is not null, opened desc limit ?",
                CollectionLog::alarmIn,
                dataSetId,
                limit));
    }

    /** Newest first. */
    public List<CollectionReport.KeptReject> rejectsOf(String dataSetId, int limit) {
        return transactions.query(transaction -> transaction.list(
                "select * from reject where data_set = ? order by arrival desc limit ?",
                row -> new CollectionReport.KeptReject(
                        row.getString("source"),
                        epochMillis(row, "arrival"),
                        row.getString("cause"),
                        row.getString("shape")),
                dataSetId,
                limit));
    }

    static StoredAlarm alarmIn(ResultSet row) throws SQLException {
        return new StoredAlarm(
                new CollectionAlarm(
                        CollectionAlarm.Kind.valueOf(row.getString("kind")),
                        row.getString("source"),
                        row.getString("cause")),
                epochMillis(row, "opened"),
                row.getObject("closed") == null ? null : epochMillis(row, "closed"));
    }

    public static void advanceCounted(Transaction transaction, String dataSetId, Progress progress)
            throws SQLException {
        transaction.update("""
        insert into clock (data_set, counted, checkpoint) values (?, ?, ?)
        on conflict (data_set) do update set
            counted = greatest(clock.counted, excluded.counted), checkpoint = greatest(clock.checkpoint, excluded.checkpoint)
        """, dataSetId, timestamp(progress.clock()), progress.checkpoint());
    }

    private static void saveAlarms(
            Transaction transaction, String dataSetId, List<CollectionAlarm> open, OffsetDateTime now)
            throws SQLException {
        transaction.update(
                "update collection_alarm set closed = ? where data_set = ? and closed is null and kind || ' ' || source <> all (?)",
                now,
                dataSetId,
                open.stream().map(alarm -> alarm.kind() + " " + alarm.source()).toArray(String[]::new));
        transaction.updateEach(
                """
                insert into collection_alarm values (?, ?, ?, ?, ?)
                on conflict (data_set, kind, source) where closed is null do update set cause = excluded.cause
                where collection_alarm.cause <> excluded.cause
                """,
                open,
                alarm -> Arrays.asList(dataSetId, alarm.kind(), alarm.source(), storable(alarm.cause()), now));
    }
}
