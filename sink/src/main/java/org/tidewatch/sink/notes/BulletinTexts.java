package org.tidewatch.sink.notes;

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
        return transactions
                .query(transaction -> transaction.list(
                        "select publisher, help from bulletin_text where data_set = ?",
                        row -> new Text(row.getString(1), row.getString(2)),
                        dataSetId))
                .stream()
                .findFirst()
                .orElse(new Text("", ""));
    }

    public void save(String dataSetId, Text text) {
        transactions.change(
                dataSetId, transaction -> transaction.update("""
                insert into bulletin_text values (?, ?, ?)
                on conflict (data_set) do update set publisher = excluded.publisher, help = excluded.help
                """, dataSetId, text.publisher(), text.help()));
    }
}
