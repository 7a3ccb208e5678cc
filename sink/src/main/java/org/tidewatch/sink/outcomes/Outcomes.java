package org.tidewatch.sink.outcomes;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.tidewatch.core.table.DatedSeries;
import org.tidewatch.core.table.OutcomeSeries;
import org.tidewatch.sink.database.Transaction;
import org.tidewatch.sink.database.Transactions;

/** The stored outcomes. They belong to the team, and to no data set. */
public final class Outcomes {
    private static final String LISTING = """
            select o.*, min(first_day) as first_day, max(last_day) as last_day, count(*) as periods
            from outcome o join outcome_value v on v.outcome = o.id where ? in (0, o.id) group by o.id order by lower(name), id
            """;

    /** {@code periods}: how many have a value. */
    public record About(
            long id,
            String name,
            String file,
            String amountName,
            boolean percent,
            String period,
            LocalDate firstDay,
            LocalDate lastDay,
            int periods,
            String author,
            Instant added) {}

    public record Stored(About about, OutcomeSeries series) {}

    private final Transactions transactions;

    public Outcomes(Transactions transactions) {
        this.transactions = transactions;
    }

    /** By name. */
    public List<About> list() {
        return transactions.query(transaction -> transaction.list(LISTING, Outcomes::about, 0L));
    }

    public Optional<Stored> find(long id) {
        return transactions.query(transaction -> {
            transaction.readOneMoment();
            List<OutcomeSeries.Value> values = transaction.list(
                    "select * from outcome_value where outcome = ? order by first_day", Outcomes::value, id);
            return transaction
                    .first(LISTING, Outcomes::about, id)
                    .filter(about -> about.id() == id)
                    .map(about -> new Stored(
                            about,
                            new OutcomeSeries(
                                    about.name(), about.amountName(), about.percent(), about.period(), values)));
        });
    }

    /**
     * Returns its id, which a replacement keeps; or nothing if the name is taken.
     *
     * @param requestKey the same request may come again, and then replaces what it stored itself
     */
    public Optional<Long> put(OutcomeSeries series, String file, String author, boolean replace, String requestKey) {
        String sql = """
                insert into outcome (name, file, amount_name, percent, period, author, request_key) values (?, ?, ?, ?, ?, ?, ?)
                on conflict (name) do update set file = excluded.file, amount_name = excluded.amount_name,
                    percent = excluded.percent, period = excluded.period, author = excluded.author, added = now(),
                    request_key = excluded.request_key
                where ? or outcome.request_key = excluded.request_key
                returning id
                """;
        return transactions.query(transaction -> {
            Optional<Long> id = transaction.first(
                    sql,
                    row -> row.getLong(1),
                    series.name(),
                    file,
                    Transaction.storable(series.amountName()),
                    series.percent(),
                    series.period(),
                    author,
                    requestKey,
                    replace);
            if (id.isPresent()) {
                transaction.update("delete from outcome_value where outcome = ?", id.get());
                transaction.updateEach(
                        "insert into outcome_value values (?, ?, ?, ?, ?)",
                        series.values(),
                        value -> List.of(
                                id.get(),
                                value.first(),
                                value.last(),
                                value.ratio().amount(),
                                value.ratio().base()));
            }
            return id;
        });
    }

    public void delete(long id) {
        transactions.run(transaction -> transaction.update("delete from outcome where id = ?", id));
    }

    private static About about(ResultSet row) throws SQLException {
        return new About(
                row.getLong("id"),
                row.getString("name"),
                row.getString("file"),
                row.getString("amount_name"),
                row.getBoolean("percent"),
                row.getString("period"),
                row.getObject("first_day", LocalDate.class),
                row.getObject("last_day", LocalDate.class),
                row.getInt("periods"),
                row.getString("author"),
                row.getTimestamp("added").toInstant());
    }

    private static OutcomeSeries.Value value(ResultSet row) throws SQLException {
        return new OutcomeSeries.Value(
                row.getObject("first_day", LocalDate.class),
                row.getObject("last_day", LocalDate.class),
                new DatedSeries.Ratio(row.getDouble("amount"), row.getDouble("base")));
    }
}
