package org.tidewatch.sink.categories;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Json;
import org.tidewatch.core.signal.Category;
import org.tidewatch.core.validation.Purpose;
import org.tidewatch.core.validation.SignalReport;
import org.tidewatch.sink.database.Precondition;
import org.tidewatch.sink.database.Transaction;
import org.tidewatch.sink.database.Transactions;
import org.tidewatch.sink.evidence.CategorySamples;

/** The team's categories, each with the signal that was last made for it. */
public final class Categories {
    /** The report is null until a signal is made. */
    public record Stored(Category category, @Nullable SignalReport report) {}

    /**
     * What a change would replace.
     *
     * @param hasSamples whether any were drawn for labelling
     * @param revision the sum of its samples' revisions
     * @param added whether a data set is asked to count its signal
     */
    public record Present(Category category, boolean hasSamples, long revision, boolean added) {}

    private final Transactions transactions;

    public Categories(Transactions transactions) {
        this.transactions = transactions;
    }

    /** By name. */
    public List<Stored> list() {
        return transactions.query(transaction ->
                transaction.list("select definition, report from category order by name", Categories::read));
    }

    public Optional<Stored> find(String name) {
        return transactions.query(transaction ->
                transaction.first("select definition, report from category where name = ?", Categories::read, name));
    }

    /** The text of its signal file, once that is made. */
    public Optional<String> fileOf(String name) {
        return transactions.query(transaction -> transaction.first(
                "select file from category where name = ? and file is not null", row -> row.getString(1), name));
    }

    /** Adds or replaces one. A signal that no longer follows from its definition is dropped. */
    public void save(Category category, Precondition<Optional<Present>> precondition) {
        transactions.run(transaction -> {
            Optional<Present> present = lock(transaction, category.name());
            precondition.check(present);
            transaction.update(
                    "insert into category values (?, ?) on conflict (name) do update set definition = excluded.definition",
                    category.name(),
                    Json.text(category));
            if (present.filter(before -> !keepsSignal(before.category(), category))
                    .isPresent()) {
                transaction.update("update category set file = null, report = null where name = ?", category.name());
                CategorySamples.deleteExamples(transaction, category.name());
            }
        });
    }

    /**
     * Stores the signal that was made for a definition, unless that has been changed or deleted since.
     *
     * @param examples replace the earlier ones
     */
    public boolean storeSignal(
            Category category, String file, SignalReport report, CategorySamples.@Nullable Chosen examples) {
        return transactions.query(transaction -> {
            if (lock(transaction, category.name())
                    .filter(present -> keepsSignal(category, present.category()))
                    .isEmpty()) {
                return false;
            }
            transaction.update(
                    "update category set file = ?, report = ? where name = ?",
                    file,
                    Json.text(report),
                    category.name());
            CategorySamples.deleteExamples(transaction, category.name());
            if (examples != null) {
                CategorySamples.insert(transaction, examples, Purpose.EXAMPLES);
            }
            return true;
        });
    }

    /** Deletes its signal, samples and labels too. */
    public void delete(String name, Precondition<Optional<Present>> precondition) {
        transactions.run(transaction -> {
            precondition.check(lock(transaction, name));
            transaction.update("delete from category where name = ?", name);
        });
    }

    private static boolean keepsSignal(Category before, Category after) {
        return before.kind() == Category.Kind.LABELS ? before.asksTheSameAs(after) : before.equals(after);
    }

    private static Optional<Present> lock(Transaction transaction, String name) throws SQLException {
        // A row that is not there yet cannot be locked.
        transaction.list("select pg_advisory_xact_lock(hashtextextended(?, 0))", row -> true, "category " + name);
        transaction.list("select from category where name = ? for update", row -> true, name);
        return transaction.first(
                """
                select definition, exists (select from sample where category = name and purpose <> 'EXAMPLES'),
                    (select coalesce(sum(revision), 0) from sample where category = name),
                    exists (select from added_signal where category = name)
                from category where name = ?
                """,
                row -> new Present(
                        Json.read(row.getString(1), Category.class),
                        row.getBoolean(2),
                        row.getLong(3),
                        row.getBoolean(4)),
                name);
    }

    private static Stored read(ResultSet row) throws SQLException {
        String report = row.getString("report");
        return new Stored(
                Json.read(row.getString("definition"), Category.class),
                report == null ? null : Json.read(report, SignalReport.class));
    }
}
