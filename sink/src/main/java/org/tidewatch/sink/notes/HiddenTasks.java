package org.tidewatch.sink.notes;

import java.util.List;
import org.tidewatch.sink.database.Transactions;

/** The tasks that a team has taken off a data set's Overview. They are still counted, and still alert. */
public final class HiddenTasks {
    private final Transactions transactions;

    public HiddenTasks(Transactions transactions) {
        this.transactions = transactions;
    }

    public List<String> of(String dataSetId) {
        return transactions.query(transaction -> transaction.list(
                "select task from hidden_task where data_set = ? order by task", row -> row.getString(1), dataSetId));
    }

    /** Names only what changes, so that it undoes no colleague's choice of another task and can be repeated. */
    public void change(String dataSetId, List<String> hide, List<String> show) {
        transactions.change(dataSetId, transaction -> {
            for (String task : hide) {
                transaction.update("insert into hidden_task values (?, ?) on conflict do nothing", dataSetId, task);
            }
            for (String task : show) {
                transaction.update("delete from hidden_task where data_set = ? and task = ?", dataSetId, task);
            }
        });
    }
}
