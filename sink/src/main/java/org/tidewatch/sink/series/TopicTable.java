package org.tidewatch.sink.series;

import java.sql.SQLException;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.PlanLimits;
import org.tidewatch.sink.database.Transaction;
import org.tidewatch.sink.database.Transactions;

/** The topics that a running data set is to count, as queries by name. Whichever process collects follows them. */
public final class TopicTable {
    private final Transactions transactions;

    public TopicTable(Transactions transactions) {
        this.transactions = transactions;
    }

    public Map<String, String> of(String dataSetId) {
        return transactions.query(transaction -> read(transaction, "topic", dataSetId));
    }

    /** As the settings file last had them. */
    public Map<String, String> seedOf(String dataSetId) {
        return transactions.query(transaction -> read(transaction, "topic_seed", dataSetId));
    }

    /**
     * Takes over what was added, changed or removed in the settings file since the last call, and nothing else.
     *
     * @param wanted the plan that is to count, with the file's topics
     * @throws PlanLimits.Exceeded if it could not count all topics, which then stay as they were
     */
    public void seed(String dataSetId, Plan wanted) {
        Map<String, String> file = wanted.topics();
        if (file.equals(seedOf(dataSetId))) {
            return;
        }
        transactions.change(dataSetId, transaction -> {
            seed(transaction, dataSetId, file);
            PlanLimits.require(wanted.withTopics(read(transaction, "topic", dataSetId)));
        });
    }

    /** Lets the edit change the topics, with no other change in between. If it throws, they stay as they were. */
    public void edit(String dataSetId, Consumer<Map<String, String>> edit) {
        transactions.change(dataSetId, transaction -> {
            lock(transaction, dataSetId);
            Map<String, String> before = read(transaction, "topic", dataSetId);
            var after = new TreeMap<>(before);
            edit.accept(after);
            writeChanges(transaction, "topic", dataSetId, before, after);
        });
    }

    static void seed(Transaction transaction, String dataSetId, Map<String, String> file) throws SQLException {
        lock(transaction, dataSetId);
        Map<String, String> before = read(transaction, "topic_seed", dataSetId);
        writeChanges(transaction, "topic", dataSetId, before, file);
        writeChanges(transaction, "topic_seed", dataSetId, before, file);
    }

    private static void lock(Transaction transaction, String dataSetId) throws SQLException {
        transaction.list("select from data_set where id = ? for no key update", row -> true, dataSetId);
    }

    private static Map<String, String> read(Transaction transaction, String table, String dataSetId)
            throws SQLException {
        var topics = new TreeMap<String, String>();
        transaction.stream(
                "select name, query from " + table + " where data_set = ?",
                row -> Map.entry(row.getString("name"), row.getString("query")),
                topic -> topics.put(topic.getKey(), topic.getValue()),
                dataSetId);
        return topics;
    }

    private static void writeChanges(
            Transaction transaction,
            String table,
            String dataSetId,
            Map<String, String> before,
            Map<String, String> after)
            throws SQLException {
        var names = new TreeSet<>(before.keySet());
        names.addAll(after.keySet());
        for (String name : names) {
            String query = after.get(name);
            if (!Objects.equals(query, before.get(name))) {
                transaction.update("delete from " + table + " where data_set = ? and name = ?", dataSetId, name);
                if (query != null) {
                    transaction.update("insert into " + table + " values (?, ?, ?)", dataSetId, name, query);
                }
            }
        }
    }
}
