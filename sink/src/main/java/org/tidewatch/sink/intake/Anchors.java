package org.tidewatch.sink.intake;

import java.util.List;
import java.util.Optional;
import org.tidewatch.sink.database.Transactions;

/** What each data set rests on outside the store, such as its Kafka topic. The first value to be noted stays. */
public final class Anchors {
    private final Transactions transactions;

    public Anchors(Transactions transactions) {
        this.transactions = transactions;
    }

    /** Notes the value if there is none yet, and says whether it is the one that is noted. */
    public boolean agree(String dataSetId, String name, String value) {
        transactions.run(transaction -> transaction.update(
                "insert into anchor values (?, ?, ?) on conflict do nothing", dataSetId, name, value));
        return find(dataSetId, name).equals(Optional.of(value));
    }

    public Optional<String> find(String dataSetId, String name) {
        return transactions
                .query(transaction -> transaction.list(
                        "select value from anchor where data_set = ? and name = ?",
                        row -> row.getString(1),
                        dataSetId,
                        name))
                .stream()
                .findFirst();
    }

    /** The ids of the data sets that have any. */
    public List<String> dataSets() {
        return transactions.query(
                transaction -> transaction.list("select distinct data_set from anchor", row -> row.getString(1)));
    }

    public void forget(String dataSetId) {
        transactions.run(transaction -> transaction.update("delete from anchor where data_set = ?", dataSetId));
    }
}
