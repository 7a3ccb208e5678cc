package org.tidewatch.sink.notes;

import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.tidewatch.sink.database.Transactions;

/** What the team has written on a data set's days. */
public final class ChartNotes {
    /** With no topic, it is on the charts of all. */
    public record Note(long id, LocalDate date, @Nullable String topic, String text, String author, Instant written) {}

    private final Transactions transactions;

    public ChartNotes(Transactions transactions) {
        this.transactions = transactions;
    }

    /** By date. Both ends are included. */
    public List<Note> between(String dataSetId, LocalDate from, LocalDate to) {
        return transactions.query(transaction -> transaction.list(
                "select * from chart_note where data_set = ? and day between ? and ? order by day, id",
                row -> new Note(
                        row.getLong("id"),
                        row.getObject("day", LocalDate.class),
                        row.getString("topic"),
                        row.getString("text"),
                        row.getString("author"),
                        row.getTimestamp("written").toInstant()),
                dataSetId,
                from,
                to));
    }

    /** Returns its id. */
    public long add(String dataSetId, LocalDate date, @Nullable String topic, String text, String author) {
        return change(
                dataSetId,
                "insert into chart_note (day, topic, text, author, data_set) values (?, ?, ?, ?, ?)",
                date,
                topic,
                text,
                author,
                dataSetId);
    }

    /** Returns whether there is such a note. */
    public boolean replace(
            String dataSetId, long id, LocalDate date, @Nullable String topic, String text, String author) {
        String sql = "update chart_note set day = ?, topic = ?, text = ?, author = ?, written = now()"
                + " where data_set = ? and id = ?";
        return change(dataSetId, sql, date, topic, text, author, dataSetId, id) > 0;
    }

    /** Returns whether there was such a note. */
    public boolean delete(String dataSetId, long id) {
        return change(dataSetId, "delete from chart_note where data_set = ? and id = ?", dataSetId, id) > 0;
    }

    /** Returns the id of the changed note, or zero. */
    private long change(String dataSetId, String sql, @Nullable Object... parameters) {
        var id = new AtomicLong();
        transactions.change(
                dataSetId,
                transaction -> transaction.stream(sql + " returning id", row -> row.getLong(1), id::set, parameters));
        return id.get();
    }
}
