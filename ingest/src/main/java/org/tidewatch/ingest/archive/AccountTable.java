package org.tidewatch.ingest.archive;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Setting;
import org.tidewatch.core.SettingFault;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.ingest.Ties.Account;
import org.tidewatch.ingest.archive.content.Lines;
import org.tidewatch.ingest.archive.draft.Cells;
import org.tidewatch.ingest.archive.draft.Drafts;
import org.tidewatch.ingest.archive.draft.FileTies;

/**
 * A researcher's table with a row for each account, which gives its id, its handle or both.
 *
 * @param hasAttribute whether it has the column that was asked for
 * @param covariates the names of the further columns that were asked for
 */
public record AccountTable(String name, List<Row> rows, boolean hasAttribute, List<String> covariates) {
    public static final Setting COVARIATES = new Setting("covariates");
    public static final AccountTable NONE = new AccountTable("", List.of(), false, List.of());

    public record Row(long line, Account account, @Nullable String attribute, List<String> covariates) {}

    /** An attribute's value, or null for a cell that says there is none. */
    public static @Nullable String valueOf(@Nullable String cell) {
        return Drafts.filled(cell);
    }

    /** The accounts' column may have a usual name, or that which the user gave for the archive's authors. */
    public static AccountTable read(
            Path file,
            @Nullable String authorColumn,
            @Nullable String attributeColumn,
            List<String> covariates,
            @Nullable Charset encoding) {
        List<String> handles = FileTies.AUTHOR.handles();
        var ids = new ArrayList<>(FileTies.AUTHOR.ids());
        ids.addAll(List.of("user", "author", "account", "account_id", "did", "id_str", "id"));
        if (authorColumn != null) {
            ids.add(0, Table.columnName(authorColumn));
        }
        Lines.requireReadable(file);
        try (Lines lines = Lines.of(file, encoding)) {
            Table table = Table.open(
                    lines,
                    names -> names.size() > 1
                            && !(Collections.disjoint(names, ids) && Collections.disjoint(names, handles)),
                    "two columns or more, of which one names accounts, such as user_id or handle");
            List<String> header = table.header();
            // Beside a better name, "id" may only number the rows.
            var columns = new FileTies.Columns(
                    ids.stream().filter(header::contains).limit(1).toList(), handles);
            String attribute = attributeColumn == null ? null : Table.columnName(attributeColumn);
            if (Collections.frequency(header, attribute) > 1) {
                throw new TidewatchException("%s: two columns are named '%s'; rename one".formatted(file, attribute));
            }
            covariates.forEach(name -> requireCovariate(file, name, header, ids));
            var rows = new ArrayList<Row>();
            table.readAll(row -> {
                Cells cells = name -> header.contains(name) ? row.cells().get(header.indexOf(name)) : null;
                Account account = columns.in(cells);
                boolean rounded = account.id() == null
                        && columns.ids().stream()
                                .map(cells::get)
                                .map(AccountTable::valueOf)
                                .anyMatch(id -> id != null && Drafts.isRounded(id));
                if (rounded || account.equals(Account.UNKNOWN)) {
                    throw new TidewatchException("%s:%d: the account is missing, or a spreadsheet has rounded its id"
                            .formatted(file, row.line()));
                }
                rows.add(new Row(
                        row.line(),
                        account,
                        attribute == null ? null : valueOf(cells.get(attribute)),
                        covariates.stream()
                                .map(name -> Objects.requireNonNull(cells.get(Table.columnName(name)))
                                        .strip())
                                .toList()));
            });
            return new AccountTable(file.toString(), rows, attribute != null && header.contains(attribute), covariates);
        }
    }

    private static void requireCovariate(Path file, String spelled, List<String> header, List<String> ids) {
        String name = Table.columnName(spelled);
        if (Collections.frequency(header, name) != 1) {
            throw new SettingFault(
                    COVARIATES,
                    "%s: %s names '%s', which must be there once, but the columns are %s"
                            .formatted(file, COVARIATES, spelled, header));
        }
        if (ids.contains(name) || FileTies.AUTHOR.handles().contains(name) || PersonalColumns.namesPersons(name)) {
            throw new SettingFault(
                    COVARIATES,
                    "%s %s names persons, which would undo their pseudonyms. Name columns such as region or age."
                            .formatted(COVARIATES, spelled));
        }
    }
}
