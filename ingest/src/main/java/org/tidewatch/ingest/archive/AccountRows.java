package org.tidewatch.ingest.archive;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.ingest.Ties.Account;
import org.tidewatch.ingest.archive.content.Lines;
import org.tidewatch.ingest.archive.draft.Cells;
import org.tidewatch.ingest.archive.draft.Drafts;
import org.tidewatch.ingest.archive.draft.FileTies;

/** A table in which each row names an account, by its id, its handle or both. */
public final class AccountRows {
    public interface Visitor {
        void visit(long line, Account account, Cells cells);
    }

    private static final List<String> HANDLES = FileTies.AUTHOR.handles();

    private final Path file;
    private final List<String> ids = new ArrayList<>(FileTies.AUTHOR.ids());
    private final Table table;

    /** The accounts' column may have a usual name, or that which the user gave for the archive's authors. */
    public AccountRows(Path file, Lines lines, @Nullable String authorColumn) {
        this.file = file;
        ids.addAll(List.of("user", "author", "account", "account_id", "did", "id_str", "id"));
        if (authorColumn != null) {
            ids.add(0, Table.columnName(authorColumn));
        }
        table = Table.open(
                lines,
                names ->
                        names.size() > 1 && !(Collections.disjoint(names, ids) && Collections.disjoint(names, HANDLES)),
                "two columns or more, of which one names accounts, such as user_id or handle");
    }

    public List<String> header() {
        return table.header();
    }

    /** A line of a bio may have as many commas as a row. Unlike a row, it has spaces after them or in its "account". */
    private boolean isWholeRow(List<String> cells) {
        return IntStream.range(0, cells.size())
                .noneMatch(at -> cells.get(at).startsWith(" ")
                        || (namesAccounts(header().get(at)) && cells.get(at).contains(" ")));
    }

    boolean namesAccounts(String column) {
        return ids.contains(column) || HANDLES.contains(column);
    }

    /** Fails at the first row that cannot be read, or names no account. */
    public void forEach(Visitor visitor) {
        List<String> header = header();
        // Beside a better name, "id" may only number the rows.
        var columns = new FileTies.Columns(
                ids.stream().filter(header::contains).limit(1).toList(), HANDLES);
        table.readAll(this::isWholeRow, row -> {
            Cells cells = name -> header.contains(name) ? row.cells().get(header.indexOf(name)) : null;
            Account account = columns.in(cells);
            boolean rounded = account.id() == null
                    && columns.ids().stream()
                            .map(cells::get)
                            .map(Drafts::filled)
                            .anyMatch(id -> id != null && Drafts.isRounded(id));
            if (rounded || account.equals(Account.UNKNOWN)) {
                throw new TidewatchException("%s:%d: the account is missing, or a spreadsheet has rounded its id"
                        .formatted(file, row.line()));
            }
            visitor.visit(row.line(), account, cells);
        });
    }
}
