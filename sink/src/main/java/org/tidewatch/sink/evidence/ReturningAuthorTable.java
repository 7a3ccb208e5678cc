package org.tidewatch.sink.evidence;

import static org.tidewatch.sink.database.Transaction.timestamp;

import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.tidewatch.core.post.Evidence;
import org.tidewatch.sink.database.Transaction;
import org.tidewatch.sink.database.Transactions;
import org.tidewatch.sink.intake.Batch;

/** The daily keys of the authors who also posted on the days before. They go when that day's evidence has gone. */
public final class ReturningAuthorTable {
    private final Transactions transactions;

    public ReturningAuthorTable(Transactions transactions) {
        this.transactions = transactions;
    }

    /** Those of these keys whose authors were seen lately. */
    public Set<String> among(String dataSetId, Collection<String> authorKeys) {
        return Set.copyOf(transactions.query(transaction -> transaction.list(
                "select author_key from returning_author where data_set = ? and author_key = any (?)",
                row -> row.getString(1),
                dataSetId,
                authorKeys.toArray(String[]::new))));
    }

    /** Each key's last record counts. */
    static void apply(Transaction transaction, String dataSetId, Batch batch) throws SQLException {
        var dayEnds = new HashMap<String, Long>();
        var withdrawn = new HashSet<String>();
        for (Evidence.Returning record : batch.evidence(Evidence.Returning.class)) {
            record.authorKeys().forEach(key -> dayEnds.put(key, record.dayEnd()));
            record.withdrawn().forEach(dayEnds::remove);
            withdrawn.addAll(record.withdrawn());
        }
        if (!withdrawn.isEmpty()) {
            transaction.update(
                    "delete from returning_author where data_set = ? and author_key = any (?)",
                    dataSetId,
                    withdrawn.toArray(String[]::new));
        }
        if (!dayEnds.isEmpty()) {
            List<Map.Entry<String, Long>> rows = List.copyOf(dayEnds.entrySet());
            transaction.update(
                    """
                    insert into returning_author select ?, key, to_timestamp(day_end / 1000.0)
                    from unnest(?::text[], ?::bigint[]) as given (key, day_end) on conflict do nothing
                    """,
                    dataSetId,
                    rows.stream().map(Map.Entry::getKey).toArray(String[]::new),
                    rows.stream().mapToLong(Map.Entry::getValue).toArray());
        }
    }

    static void expire(Transaction transaction, String dataSetId, long before) throws SQLException {
        transaction.update(
                "delete from returning_author where data_set = ? and day_end < ?", dataSetId, timestamp(before));
    }

    /** Leaves a replay with the keys of its sample alone. */
    static void dropUnsampled(Transaction transaction, String dataSetId) throws SQLException {
        transaction.update("""
                delete from returning_author where data_set = ? and author_key = any (array(
                    select author_key from returning_author where data_set = ?
                    except select author_key from evidence where data_set = ?))
                """, dataSetId, dataSetId, dataSetId);
    }
}
