package org.tidewatch.sink.themes;

import java.time.Instant;
import java.util.List;
import org.tidewatch.sink.database.Transaction;
import org.tidewatch.sink.database.Transactions;

/** The themes that the team does not want to hear of. A muted theme is still found and listed, and raises no alert. */
public final class ThemeMutes {

    public record Mute(String theme, List<String> words, String author, Instant muted) {}

    private final Transactions transactions;

    public ThemeMutes(Transactions transactions) {
        this.transactions = transactions;
    }

    /** The latest first. */
    public List<Mute> of(String dataSetId) {
        return transactions.query(transaction -> transaction.list(
                "select * from theme_mute where data_set = ? order by muted desc, theme",
                row -> new Mute(
                        row.getString("theme"),
                        Transaction.strings(row, "words"),
                        row.getString("author"),
                        Instant.ofEpochMilli(Transaction.epochMillis(row, "muted"))),
                dataSetId));
    }

    /** False if it was muted already. */
    public boolean mute(String dataSetId, String theme, List<String> words, String author) {
        return transactions.changeAndGet(
                dataSetId,
                transaction -> transaction.update(
                                "insert into theme_mute values (?, ?, ?, ?) on conflict do nothing",
                                dataSetId,
                                theme,
                                words.toArray(String[]::new),
                                author)
                        > 0);
    }

    /** False if it was not muted. */
    public boolean unmute(String dataSetId, String theme) {
        return transactions.changeAndGet(
                dataSetId,
                transaction ->
                        transaction.update("delete from theme_mute where data_set = ? and theme = ?", dataSetId, theme)
                                > 0);
    }
}
