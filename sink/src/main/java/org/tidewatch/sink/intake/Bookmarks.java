package org.tidewatch.sink.intake;

import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.tidewatch.core.series.Progress;
import org.tidewatch.sink.database.Transaction;
import org.tidewatch.sink.database.Transactions;

/** How far each data set's Kafka topics have been stored. It is kept with the rows, so the two cannot disagree. */
public final class Bookmarks {
    /** Another sink has stored these records, or some of them. */
    public static final class Moved extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    private final Transactions transactions;

    public Bookmarks(Transactions transactions) {
        this.transactions = transactions;
    }

    public long nextOffset(String dataSetId, String topic) {
        return transactions.query(transaction -> read(transaction, dataSetId)).getOrDefault(topic, 0L);
    }

    /** Makes the sinks of a data set write in turns. An old batch, written again, would bring deleted text back. */
    public static void requireAt(Transaction transaction, String dataSetId, Map<String, Long> expected)
            throws SQLException {
        transaction.list(
                "select pg_advisory_xact_lock(hashtext('tidewatch sink'), hashtext(?))", row -> true, dataSetId);
        Map<String, Long> stored = read(transaction, dataSetId);
        if (!expected.entrySet().stream().allMatch(at -> at.getValue().equals(stored.getOrDefault(at.getKey(), 0L)))) {
            throw new Moved();
        }
    }

    private static Map<String, Long> read(Transaction transaction, String dataSetId) throws SQLException {
        var offsets = new HashMap<String, Long>();
        transaction.stream(
                "select topic, next_offset from kafka_offset where data_set = ?",
                row -> Map.entry(row.getString(1), row.getLong(2)),
                offset -> offsets.put(offset.getKey(), offset.getValue()),
                dataSetId);
        return offsets;
    }

    /** Whether the end markers of the signals, the alerts and the evidence are stored. */
    public boolean ended(String dataSetId) {
        return transactions
                .query(transaction -> transaction.list(
                        "select signals_ended and alerts_ended and evidence_until = ? from data_set where id = ?",
                        row -> row.getBoolean(1),
                        Progress.END,
                        dataSetId))
                .contains(true);
    }

    public static void advance(Transaction transaction, String dataSetId, Batch batch) throws SQLException {
        transaction.updateEach(
                """
                insert into kafka_offset values (?, ?, ?)
                on conflict (data_set, topic) do update set next_offset = excluded.next_offset
                """, batch.nextOffsets().entrySet(), next -> List.of(dataSetId, next.getKey(), next.getValue()));
        if (batch.evidenceUntil().isPresent()) {
            transaction.update(
                    "update data_set set evidence_until = greatest(evidence_until, ?) where id = ?",
                    batch.evidenceUntil().getAsLong(),
                    dataSetId);
        }
        if (batch.endsSignals()) {
            transaction.update("update data_set set signals_ended = true where id = ?", dataSetId);
        }
        if (batch.endsAlerts()) {
            transaction.update("update data_set set alerts_ended = true where id = ?", dataSetId);
        }
    }
}
