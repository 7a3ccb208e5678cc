package org.tidewatch.sink.notes;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.tidewatch.core.alert.EpisodeKind;
import org.tidewatch.sink.database.Precondition;
import org.tidewatch.sink.database.Transaction;
import org.tidewatch.sink.database.Transactions;

/** The team's steps for each kind of episode. They hold in every data set, so that a drill shows the real ones. */
public final class Checklists {
    private final Transactions transactions;

    public Checklists(Transactions transactions) {
        this.transactions = transactions;
    }

    /** Empty if the kind has none. */
    public List<String> of(EpisodeKind kind) {
        return transactions.query(Checklists::read).getOrDefault(kind, List.of());
    }

    public void save(EpisodeKind kind, List<String> steps, Precondition<List<String>> precondition) {
        transactions.run(transaction -> {
            precondition.check(transaction
                    .list(
                            "insert into checklist values (?, '{}') on conflict (kind) do update set steps = checklist.steps returning steps",
                            row -> Transaction.strings(row, "steps"),
                            kind)
                    .get(0));
            transaction.update("update checklist set steps = ? where kind = ?", steps.toArray(String[]::new), kind);
        });
    }

    public static Map<EpisodeKind, List<String>> read(Transaction transaction) throws SQLException {
        return transaction
                .list(
                        "select * from checklist",
                        row -> Map.entry(EpisodeKind.valueOf(row.getString("kind")), Transaction.strings(row, "steps")))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }
}
