package org.tidewatch.sink.alerts;

import static org.tidewatch.sink.database.Transaction.timestamp;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.tidewatch.core.alert.Alert;
import org.tidewatch.core.alert.AlertUpdate;
import org.tidewatch.core.alert.EpisodeChange;
import org.tidewatch.sink.database.Transaction;
import org.tidewatch.sink.series.SeriesSql;

/** Applies the alerts topic to the store. The result depends on its records alone, however they are batched. */
public final class Verdicts {
    private static final String LOCK = """
            insert into detection (data_set, clock) values (?, ?)
            on conflict (data_set) do update set clock = detection.clock returning clock
            """;

    private static final String WITHDRAW = """
            update alert set withdrawn = true, unsettled = true
            where data_set = ? and version = ? and source = ? and language = ? and split = ?
                and grain = ? and bucket_start >= ? and not withdrawn and (signal, bucket_start) not in (
                    select signal, to_timestamp(millis / 1000) from unnest(?::text[], ?::bigint[]) kept (signal, millis))
            """;

    private static final String RAISE = """
            insert into alert (data_set, version, source, language, split, grain, signal, bucket_start, bucket_end,
                unit, observed, expected, low, high, upper, score, provisional)
            values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
            on conflict (data_set, version, source, language, split, grain, bucket_start, signal) do update set
                unit = excluded.unit, observed = excluded.observed, expected = excluded.expected,
                low = excluded.low, high = excluded.high, upper = excluded.upper, score = excluded.score,
                provisional = excluded.provisional, withdrawn = false, unsettled = alert.unsettled or alert.withdrawn
            """;

    private Verdicts() {}

    /**
     * Returns what became of episodes, in order. Whatever the caller writes for a change in the same transaction is
     * written exactly once: a rewind, a repeated batch or a second sink gives none of them again.
     */
    public static List<EpisodeChange> apply(Transaction transaction, String dataSetId, List<AlertUpdate> updates)
            throws SQLException {
        var changes = new ArrayList<EpisodeChange>();
        if (updates.isEmpty()) {
            return changes;
        }
        long clock = transaction
                .list(LOCK, row -> row.getLong(1), dataSetId, Long.MIN_VALUE)
                .get(0);
        for (AlertUpdate update : updates) {
            if (update instanceof AlertUpdate.Verdict verdict && verdict.clock() >= clock) {
                clock = verdict.clock();
                apply(transaction, dataSetId, verdict);
            } else if (update instanceof AlertUpdate.Mark mark && mark.clock() >= clock) {
                clock = mark.clock();
                changes.addAll(new Settlement(transaction, dataSetId, mark.judgedUntil()).run());
                transaction.update("update detection set method = ? where data_set = ?", mark.method(), dataSetId);
            }
        }
        transaction.update("update detection set clock = ? where data_set = ?", clock, dataSetId);
        return changes;
    }

    private static void apply(Transaction transaction, String dataSetId, AlertUpdate.Verdict verdict)
            throws SQLException {
        List<Alert> kept = Stream.concat(verdict.alerts().stream(), verdict.nearMisses().stream())
                .toList();
        transaction.update(
                WITHDRAW,
                SeriesSql.parameters(
                                dataSetId,
                                verdict.series(),
                                verdict.grain(),
                                timestamp(verdict.from()),
                                kept.stream().map(Alert::signal).toArray(String[]::new),
                                kept.stream()
                                        .mapToLong(alert -> alert.bucket().start())
                                        .toArray())
                        .toArray());
        transaction.updateEach(
                RAISE,
                verdict.alerts(),
                alert -> SeriesSql.parameters(
                        dataSetId,
                        verdict.series(),
                        alert.bucket().grain(),
                        alert.signal(),
                        timestamp(alert.bucket().start()),
                        timestamp(alert.bucket().end()),
                        alert.unit(),
                        alert.observed(),
                        alert.expected(),
                        alert.low(),
                        alert.high(),
                        alert.upper(),
                        alert.score(),
                        alert.provisional()));
    }
}
