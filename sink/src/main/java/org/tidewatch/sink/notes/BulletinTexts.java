package org.tidewatch.sink.notes;

import java.sql.SQLException;
import org.tidewatch.sink.database.Precondition;
import org.tidewatch.sink.database.Transaction;
import org.tidewatch.sink.database.Transactions;

/** The team's own words in a data set's bulletins. */
public final class BulletinTexts {
    /** Who publishes it, and where its readers can find help. Either may be empty. */
    public record Text(String publisher, String help) {}

    private final Transactions transactions;

    public BulletinTexts(Transactions transactions) {
        this.transactions = transactions;
    }

    public Text of(String dataSetId) {
        return transactions.query(transaction -> read(transaction, dataSetId, ""));
    }

    public void save(String dataSetId, Text text, Precondition<Text> precondition) {
        transactions.change(dataSetId, transaction -> {
            transaction.update("insert into bulletin_text values (?, '', '') on conflict do nothing", dataSetId);
            precondition.check(read(transaction, dataSetId, " for update"));
            transaction.update(
                    "update bulletin_text set publisher = ?, help = ? where data_set = ?",
                    text.publisher(),
                    text.help(),
                    dataSetId);
        });
    }

    private static Text read(Transaction transaction, String dataSetId, String lock) throws SQLException {
        return transaction
                .first(
                        "select publisher, help from bulletin_text where data_set = ?" + lock,
                        row -> new Text(row.getString(1), row.getString(2)),
                        dataSetId)
                .orElse(new Text("", ""));
    }
}
