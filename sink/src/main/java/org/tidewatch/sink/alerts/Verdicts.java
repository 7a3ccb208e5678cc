package org.tidewatch.sink.alerts;

import static org.tidewatch.sink.database.Transaction.timestamp;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.tidewatch.core.alert.Alert;
import org.tidewatch.core.alert.AlertUpdate;
import org.tidewatch.core.alert.EpisodeChange;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.theme.ThemeAlerts;
import org.tidewatch.core.time.Bucket;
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
                and grain = ? and bucket_start >= ? and not withdrawn and signal !~ ? and (signal, bucket_start) not in (
                    select signal, to_timestamp(millis / 1000) from unnest(?::text[], ?::bigint[]) kept (signal, millis))
            """;

    private static final String WITHDRAW_THEMES = """
            update alert set withdrawn = true, unsettled = true
            where data_set = ? and version = ? and source = ? and language = ? and split = ?
                and grain = ? and bucket_start = ? and not withdrawn and signal ~ ? and signal <> all (?)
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
        long clock = lock(transaction, dataSetId);
        for (AlertUpdate update : updates) {
            if (update instanceof AlertUpdate.Verdict verdict && verdict.clock() >= clock) {
                clock = verdict.clock();
                apply(transaction, dataSetId, verdict);
            } else if (update instanceof AlertUpdate.Mark mark && mark.clock() >= clock) {
                clock = mark.clock();
                changes.addAll(new Settlement(transaction, dataSetId, mark.judgedUntil()).run());
                transaction.update(
                        "update detection set method = ?, judged_until = ? where data_set = ?",
                        mark.method(),
                        mark.judgedUntil(),
                        dataSetId);
            }
        }
        transaction.update("update detection set clock = ? where data_set = ?", clock, dataSetId);
        return changes;
    }

    /**
     * Raises the alerts of one day's themes, which do not come by the alerts topic. Returns whether they need {@link #settle}.
     *
     * @param standing the signals of the themes whose alerts stay, if they have any. All others are withdrawn
     */
    public static boolean applyOfThemes(
            Transaction transaction,
            String dataSetId,
            SeriesKey series,
            Bucket day,
            List<Alert> alerts,
            List<String> standing)
            throws SQLException {
        int withdrawn = transaction.update(
                WITHDRAW_THEMES,
                SeriesSql.parameters(
                                dataSetId,
                                series,
                                day.grain(),
                                timestamp(day.start()),
                                ThemeAlerts.SIGNAL,
                                standing.toArray(String[]::new))
                        .toArray());
        raise(transaction, dataSetId, series, alerts);
        return withdrawn > 0 || !alerts.isEmpty();
    }

    /** Groups the themes' alerts as of the last mark, unless verdicts have come since, whose own mark will do it. */
    public static List<EpisodeChange> settle(Transaction transaction, String dataSetId) throws SQLException {
        Optional<Long> judgedUntil = transaction.first(
                "select judged_until from detection where data_set = ?"
                        + " and not exists (select from alert where data_set = ? and unsettled and signal !~ ?) for update",
                row -> row.getLong(1),
                dataSetId,
                dataSetId,
                ThemeAlerts.SIGNAL);
        return judgedUntil.isEmpty() ? List.of() : new Settlement(transaction, dataSetId, judgedUntil.get()).run();
    }

    /** Keeps others from changing the data set's episodes until the transaction ends. Returns the clock that was reached. */
    public static long lock(Transaction transaction, String dataSetId) throws SQLException {
        return transaction
                .list(LOCK, row -> row.getLong(1), dataSetId, Long.MIN_VALUE)
                .get(0);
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
                                ThemeAlerts.SIGNAL,
                                kept.stream().map(Alert::signal).toArray(String[]::new),
                                kept.stream()
                                        .mapToLong(alert -> alert.bucket().start())
                                        .toArray())
                        .toArray());
        raise(transaction, dataSetId, verdict.series(), verdict.alerts());
    }

    private static void raise(Transaction transaction, String dataSetId, SeriesKey series, List<Alert> alerts)
            throws SQLException {
        transaction.updateEach(
                RAISE,
                alerts,
                alert -> SeriesSql.parameters(
                        dataSetId,
                        series,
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
