package org.tidewatch.sink.notes;

import static org.tidewatch.sink.database.Transaction.timestamp;

import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.alert.EpisodeKind;
import org.tidewatch.core.alert.Severity;
import org.tidewatch.core.time.Span;
import org.tidewatch.sink.database.Transaction;

/**
 * How many episodes the team found real, by the kind and severity that they now have.
 *
 * @param rows each kind and severity that has episodes, then each kind, each severity and the whole
 */
public record VerdictReport(List<Row> rows) {
    /**
     * Null for a kind or a severity stands for all of them.
     *
     * @param unjudged those that stand, and have no verdict
     * @param withdrawn those that were withdrawn, and have no verdict
     */
    public record Row(
            @Nullable EpisodeKind kind,
            @Nullable Severity severity,
            long real,
            long falseAlarms,
            long unjudged,
            long withdrawn) {
        public long judged() {
            return real + falseAlarms;
        }

        /** Of the judged; null if there are none. */
        public @Nullable Double shareReal() {
            return judged() == 0 ? null : (double) real / judged();
        }
    }

    private static final String COUNTS = """
            select kind, severity, count(*) filter (where verdict = 'REAL'), count(*) filter (where verdict = 'FALSE'),
                count(*) filter (where verdict is null and state <> 'WITHDRAWN'),
                count(*) filter (where verdict is null and state = 'WITHDRAWN')
            from episode e left join triage t on (t.data_set, t.episode) = (e.data_set, e.id)
            where e.data_set = ? and merged_into is null and topics && ?::text[] and opened >= ? and opened < ?
            group by cube (kind, severity)
            """;

    static VerdictReport read(Transaction transaction, String dataSetId, List<String> topics, Span opened)
            throws SQLException {
        List<Row> rows = transaction.list(
                COUNTS,
                row -> new Row(
                        row.getString(1) == null ? null : EpisodeKind.valueOf(row.getString(1)),
                        row.getString(2) == null ? null : Severity.valueOf(row.getString(2)),
                        row.getLong(3),
                        row.getLong(4),
                        row.getLong(5),
                        row.getLong(6)),
                dataSetId,
                topics.toArray(String[]::new),
                timestamp(opened.from()),
                timestamp(opened.to()));
        return new VerdictReport(rows.stream()
                .sorted(Comparator.<Row, Boolean>comparing(row -> row.kind() == null)
                        .thenComparing(row -> row.severity() == null)
                        .thenComparing(Row::kind, Comparator.nullsLast(Comparator.naturalOrder()))
                        .thenComparing(Row::severity, Comparator.nullsLast(Comparator.reverseOrder())))
                .toList());
    }
}
