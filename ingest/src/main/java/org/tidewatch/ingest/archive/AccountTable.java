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

/**
 * A researcher's table with a row for each account, which gives its id, its handle or both.
 *
 * @param hasAttribute whether it has the column that was asked for
 */
public record AccountTable(String name, List<Row> rows, boolean hasAttribute) {
    public static final Setting COVARIATES = new Setting("covariates");
    public static final Setting PROFILE = new Setting("profile");
    public static final AccountTable NONE = new AccountTable("", List.of(), false);

    /**
     * The columns to read.
     *
     * @param attribute that which is probed, if the table has it
     * @param covariates those that are copied beside the vectors
     * @param fields those of which a view is made
     */
    public record Wanted(@Nullable String attribute, List<String> covariates, List<String> fields) {
        public Wanted {
            if (attribute != null && Table.columnNames(fields).contains(Table.columnName(attribute))) {
                throw new SettingFault(
                        PROFILE,
                        PROFILE + " names " + attribute + ", which is probed, so the vectors would hold the answer."
                                + " Leave it out.");
            }
        }
    }

    public record Row(
            long line, Account account, @Nullable String attribute, List<String> covariates, List<String> fields) {}

    /** An attribute's value, or null for a cell that says there is none. */
    public static @Nullable String valueOf(@Nullable String cell) {
        return Drafts.filled(cell);
    }

    public static AccountTable read(
            Path file, @Nullable String authorColumn, Wanted wanted, @Nullable Charset encoding) {
        Lines.requireReadable(file);
        try (Lines lines = Lines.of(file, encoding)) {
            var table = new AccountRows(file, lines, authorColumn);
            String attribute = wanted.attribute() == null ? null : Table.columnName(wanted.attribute());
            if (Collections.frequency(table.header(), attribute) > 1) {
                throw new TidewatchException("%s: two columns are named '%s'; rename one".formatted(file, attribute));
            }
            wanted.covariates().forEach(name -> requireColumn(file, COVARIATES, name, table));
            wanted.fields().forEach(name -> requireColumn(file, PROFILE, name, table));
            List<String> covariates = Table.columnNames(wanted.covariates());
            List<String> fields = Table.columnNames(wanted.fields());
            var rows = new ArrayList<Row>();
            table.forEach((line, account, cells) -> rows.add(new Row(
                    line,
                    account,
                    attribute == null ? null : valueOf(cells.get(attribute)),
                    covariates.stream().map(name -> cellOf(cells, name)).toList(),
                    fields.stream()
                            .map(name -> Objects.requireNonNullElse(valueOf(cells.get(name)), ""))
                            .toList())));
            return new AccountTable(
                    file.toString(), rows, attribute != null && table.header().contains(attribute));
        }
    }

    private static String cellOf(Cells cells, String name) {
        return Objects.requireNonNull(cells.get(name)).strip();
    }

    private static void requireColumn(Path file, Setting setting, String spelled, AccountRows table) {
        String name = Table.columnName(spelled);
        if (Collections.frequency(table.header(), name) != 1) {
            throw new SettingFault(
                    setting,
                    "%s: %s names '%s', which must be there once, but the columns are %s"
                            .formatted(file, setting, spelled, table.header()));
        }
        if (table.namesAccounts(name) || PersonalColumns.namesPersons(name)) {
            throw new SettingFault(
                    setting,
                    "%s %s names persons, which would undo their pseudonyms. Name columns such as region or age."
                            .formatted(setting, spelled));
        }
    }
}
