package org.tidewatch.sink.notes;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tidewatch.sink.database.Precondition;
import org.tidewatch.sink.database.RequestKeys;
import org.tidewatch.sink.database.Transaction;
import org.tidewatch.sink.database.Transactions;

/** What the team has written on a data set's days. */
public final class ChartNotes {
    /** A note with no topic is shown on the charts of every topic. */
    public record Note(long id, LocalDate date, @Nullable String topic, String text, String author, Instant written) {}

    private final Transactions transactions;

    public ChartNotes(Transactions transactions) {
        this.transactions = transactions;
    }

    /** By date. Both ends are included. */
    public List<Note> between(String dataSetId, LocalDate from, LocalDate to) {
        return transactions.query(transaction -> transaction.list(
                "select * from chart_note where data_set = ? and day between ? and ? order by day, id",
                ChartNotes::read,
                dataSetId,
                from,
                to));
    }

    /** Returns its id. A request key that has added a note adds no other. */
    public long add(
            String dataSetId,
            LocalDate date,
            @Nullable String topic,
            String text,
            String author,
            @Nullable String requestKey) {
        String sql = "insert into chart_note (day, topic, text, author, data_set) values (?, ?, ?, ?, ?) returning id";
        Transactions.Query<Long> insert = transaction -> transaction
                .list(sql, row -> row.getLong(1), date, topic, text, author, dataSetId)
                .get(0);
        return transactions.changeAndGet(
                dataSetId,
                transaction -> RequestKeys.addOnce(transaction, "chart_note", dataSetId, requestKey, insert));
    }

    public void replace(
            String dataSetId,
            long id,
            LocalDate date,
            @Nullable String topic,
            String text,
            String author,
            Precondition<Optional<Note>> precondition) {
        String sql = "update chart_note set day = ?, topic = ?, text = ?, author = ?, written = now()"
                + " where data_set = ? and id = ?";
        transactions.change(dataSetId, transaction -> {
            precondition.check(lock(transaction, dataSetId, id));
            transaction.update(sql, date, topic, text, author, dataSetId, id);
        });
    }

    public void delete(String dataSetId, long id, Precondition<Optional<Note>> precondition) {
        transactions.change(dataSetId, transaction -> {
            precondition.check(lock(transaction, dataSetId, id));
            transaction.update("delete from chart_note where data_set = ? and id = ?", dataSetId, id);
        });
    }

    private static Optional<Note> lock(Transaction transaction, String dataSetId, long id) throws SQLException {
        return transaction.first(
                "select * from chart_note where data_set = ? and id = ? for update", ChartNotes::read, dataSetId, id);
    }

    private static Note read(ResultSet row) throws SQLException {
        return new Note(
                row.getLong("id"),
                row.getObject("day", LocalDate.class),
                row.getString("topic"),
                row.getString("text"),
                row.getString("author"),
                row.getTimestamp("written").toInstant());
    }
}
