package org.tidewatch.sink.series;

import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.tidewatch.core.alert.Alert;
import org.tidewatch.core.alert.Episode;
import org.tidewatch.core.report.Base;
import org.tidewatch.core.series.Amount;
import org.tidewatch.sink.database.Transaction;
import org.tidewatch.sink.database.Transactions;

/** Finds the posts behind alerts, in the stored rows of their buckets. */
public final class AlertBases {
    private static final String ROWS = """
            select asked.place, v.*, s.*
            from unnest(?::text[], ?::text[], ?::text[], ?::text[], ?::text[], ?::bigint[])
                with ordinality asked(version, source, language, split, grain, start, place)
            join signal s on (s.data_set, s.version, s.source, s.language, s.split, s.grain, s.bucket_start) =
                (?, asked.version, asked.source, asked.language, asked.split, asked.grain, to_timestamp(start / 1000.0))
            join series_version v on (v.data_set, v.id) = (s.data_set, s.version)
            """;

    private record Asked(Episode episode, Episode.Member member) {}

    private final Transactions transactions;

    public AlertBases(Transactions transactions) {
        this.transactions = transactions;
    }

    /**
     * By episode id, the bases of the chosen alerts of each. An alert has none while its row holds less than it
     * observed, as the two arrive apart, or if the row is gone.
     */
    public Map<String, Map<Episode.Member, Base>> of(
            String dataSetId, List<Episode> episodes, Function<Episode, List<Episode.Member>> chosen) {
        return transactions.query(transaction -> read(transaction, dataSetId, episodes, chosen));
    }

    /** The same as {@link #of}, within a transaction. */
    public static Map<String, Map<Episode.Member, Base>> read(
            Transaction transaction,
            String dataSetId,
            List<Episode> episodes,
            Function<Episode, List<Episode.Member>> chosen)
            throws SQLException {
        List<Asked> asked = episodes.stream()
                .flatMap(episode -> chosen.apply(episode).stream().map(member -> new Asked(episode, member)))
                .toList();
        CustomTasks custom = CustomTasks.of(transaction, dataSetId);
        var bases = new HashMap<String, Map<Episode.Member, Base>>();
        for (Map.Entry<Asked, StoredRow> found : transaction.list(
                ROWS,
                row -> Map.entry(asked.get(row.getInt("place") - 1), Signals.read(row, custom)),
                column(asked, one -> one.member().version().id()),
                column(asked, one -> one.member().slice().source()),
                column(asked, one -> one.member().slice().language()),
                column(asked, one -> one.member().slice().division()),
                column(asked, one -> one.member().alert().bucket().grain().name()),
                asked.stream()
                        .mapToLong(one -> one.member().alert().bucket().start())
                        .toArray(),
                dataSetId)) {
            Episode.Member member = found.getKey().member();
            StoredRow stored = found.getValue();
            if (holds(stored, member.alert())) {
                bases.computeIfAbsent(found.getKey().episode().id(), unused -> new HashMap<>())
                        .put(
                                member,
                                Base.of(
                                        stored.version(),
                                        stored.row(),
                                        member.alert().signal()));
            }
        }
        return bases;
    }

    private static boolean holds(StoredRow stored, Alert alert) {
        if (!stored.measures(alert.signal())) {
            return false;
        }
        Amount amount = stored.row().amountOf(alert.signal());
        return (alert.unit() == Alert.Unit.AUTHORS ? amount.authors() : amount.count()) >= alert.observed();
    }

    private static String[] column(List<Asked> asked, Function<Asked, String> value) {
        return asked.stream().map(value).toArray(String[]::new);
    }
}
