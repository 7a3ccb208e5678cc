package org.tidewatch.sink.categories;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Json;
import org.tidewatch.core.validation.SignalReport;
import org.tidewatch.sink.database.Precondition;
import org.tidewatch.sink.database.Transactions;

/** The team's signals that a running data set is asked to count. Whichever process collects follows them. */
public final class AddedSignals {
    /**
     * One request to count.
     *
     * @param id changes when the signal does
     * @param newest whether it is the signal that its category has now
     * @param version that under which it is counted; null until ingest has taken it up
     * @param refusal why ingest cannot count it
     */
    public record Added(
            long id,
            String category,
            boolean newest,
            @Nullable String version,
            @Nullable String refusal) {}

    private final Transactions transactions;

    public AddedSignals(Transactions transactions) {
        this.transactions = transactions;
    }

    public List<Added> of(String dataSetId) {
        return transactions.query(transaction -> transaction.list(
                "select id, category, a.file is not distinct from c.file, version, refusal"
                        + " from added_signal a join category c on c.name = a.category where data_set = ? order by id",
                row -> new Added(
                        row.getLong(1), row.getString(2), row.getBoolean(3), row.getString(4), row.getString(5)),
                dataSetId));
    }

    /** Oldest first. It is cheap enough to be asked all the time. */
    public List<Long> idsOf(String dataSetId) {
        return transactions.query(transaction -> transaction.list(
                "select id from added_signal where data_set = ? order by id", row -> row.getLong(1), dataSetId));
    }

    /** The text of a signal file. */
    public Optional<String> fileOf(long id) {
        return transactions.query(transaction ->
                transaction.first("select file from added_signal where id = ?", row -> row.getString(1), id));
    }

    /**
     * Asks for the category's present signal, in place of an earlier one. False if it has none.
     *
     * @param precondition sees that signal's report
     */
    public boolean add(String dataSetId, String category, Precondition<SignalReport> precondition) {
        return transactions.changeAndGet(dataSetId, transaction -> {
            transaction
                    .first(
                            "select report from category where name = ? and report is not null for share",
                            row -> Json.read(row.getString(1), SignalReport.class),
                            category)
                    .ifPresent(precondition::check);
            return transaction.update("""
                    insert into added_signal (data_set, category, file)
                    select ?, name, file from category where name = ? and file is not null
                    on conflict (data_set, category) do update
                    set id = default, file = excluded.file, version = null, refusal = null
                    """, dataSetId, category) > 0;
        });
    }

    public void remove(String dataSetId, String category) {
        transactions.change(
                dataSetId,
                transaction -> transaction.update(
                        "delete from added_signal where data_set = ? and category = ?", dataSetId, category));
    }

    /** Gives one of the two. */
    public void answer(String dataSetId, long id, @Nullable String version, @Nullable String refusal) {
        transactions.change(
                dataSetId,
                transaction -> transaction.update(
                        "update added_signal set version = ?, refusal = ? where id = ?", version, refusal, id));
    }
}
