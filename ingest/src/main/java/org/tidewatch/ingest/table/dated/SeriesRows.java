package org.tidewatch.ingest.table.dated;

import static java.util.Objects.requireNonNull;
import static org.tidewatch.ingest.table.TableSettings.DATE_COLUMN;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.archive.content.Content;

/** Takes the rows of one series from a {@link DatedTable}. */
final class SeriesRows implements DatedTable.Selection {
    private static final int MOST_ROWS = 200_000;

    private final SeriesChoice choice;
    private final List<Map.Entry<DatedRow, LocalDate>> dated = new ArrayList<>();
    private @Nullable SeriesColumns columns;
    private int chosen;

    private SeriesRows(SeriesChoice choice) {
        this.choice = choice;
    }

    /** Fails unless a row of the series has a date. */
    static SeriesRows read(SeriesChoice choice, Consumer<Item.Reject> rejects, Consumer<String> notes) {
        var rows = new SeriesRows(choice);
        DatedTable.read(
                Content.of(choice.file()), choice.sheet(), choice.shared().format(), rows, rejects, notes);
        if (rows.dated.isEmpty()) {
            throw rows.chosen == 0
                    ? choice.missing(rows.columns().noRow())
                    : choice.refusal("none of its dates can be read, for the reasons above");
        }
        return rows;
    }

    SeriesColumns columns() {
        return requireNonNull(columns);
    }

    List<Map.Entry<DatedRow, LocalDate>> dated() {
        return dated;
    }

    @Override
    public boolean fits(List<String> names) {
        return true;
    }

    @Override
    public String wantedHeader() {
        return "a column of dates, or with dates across; name the column with " + DATE_COLUMN;
    }

    @Override
    public void start(List<String> header, int dateColumn, boolean across) {
        columns = new SeriesColumns(header, dateColumn, choice);
    }

    @Override
    public boolean chooses(DatedRow row) {
        boolean belongs = columns().chooses(row);
        if (belongs && ++chosen > MOST_ROWS) {
            throw choice.refusal("has more than %d rows for one series, which is the limit; choose with %s"
                    .formatted(MOST_ROWS, choice.whereSetting()));
        }
        return belongs;
    }

    @Override
    public void take(DatedRow row, LocalDate date) {
        dated.add(Map.entry(row, date));
    }
}
