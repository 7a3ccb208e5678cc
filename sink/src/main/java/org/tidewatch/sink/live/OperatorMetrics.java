package org.tidewatch.sink.live;

import java.util.List;
import org.tidewatch.core.count.OperatorMetric;
import org.tidewatch.sink.database.Transactions;

/** The latest metrics of a live job's operators. The job and the web server may be in different processes. */
public final class OperatorMetrics {
    private final Transactions transactions;

    public OperatorMetrics(Transactions transactions) {
        this.transactions = transactions;
    }

    public void save(String dataSetId, List<OperatorMetric.Reading> readings) {
        transactions.run(transaction -> transaction.updateEach(
                """
                insert into operator_metric values (?, ?, ?, ?)
                on conflict (data_set, operator, metric) do update set value = excluded.value, measured = now()
                """, readings, reading -> List.of(dataSetId, reading.operator(), reading.metric(), reading.value())));
    }

    /** Those of the last minute, so a job that has stopped has none. */
    public List<OperatorMetric.Reading> recent(String dataSetId, OperatorMetric metric) {
        return transactions.query(transaction -> transaction.list(
                "select * from operator_metric where data_set = ? and metric = ? and measured > now() - interval '1 minute'",
                row -> new OperatorMetric.Reading(row.getString("operator"), metric, row.getDouble("value")),
                dataSetId,
                metric));
    }
}
