package org.tidewatch.sink.export;

import static org.tidewatch.sink.export.Column.Type.DATE;
import static org.tidewatch.sink.export.Column.Type.DECIMAL;
import static org.tidewatch.sink.export.Column.Type.INSTANT;
import static org.tidewatch.sink.export.Column.Type.INTEGER;
import static org.tidewatch.sink.export.Column.Type.TEXT;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.tidewatch.core.coordination.Coordination;
import org.tidewatch.core.time.Grain;
import org.tidewatch.sink.series.StoredDataSet;
import org.tidewatch.sink.themes.StoredTheme;
import org.tidewatch.sink.themes.ThemeTable;

/** The table of a data set's themes: a row for each theme in each day or hour. */
final class ThemeExport {
    private ThemeExport() {}

    static Table<?> of(ThemeTable themes, StoredDataSet stored, Selection selection) {
        var columns = new ArrayList<Column<StoredTheme>>(List.of(
                new Column<>("date", DATE, row -> row.period().date()),
                new Column<>("theme", TEXT, row -> row.theme().id()),
                new Column<>("words", TEXT, row -> String.join(", ", row.theme().words())),
                new Column<>("posts", INTEGER, row -> row.theme().posts()),
                new Column<>("authors", INTEGER, row -> row.theme().authors()),
                new Column<>("emerging", INTEGER, row -> flag(row.theme().emerging())),
                new Column<>("topic", TEXT, row -> row.period().topic()),
                new Column<>("rank", INTEGER, row -> (long) row.theme().rank()),
                new Column<>("total", INTEGER, row -> row.period().posts()),
                new Column<>("expected", DECIMAL, row -> row.theme().expectedAuthors()),
                new Column<>("strength", DECIMAL, row -> row.theme().strength()),
                new Column<>("judged", INTEGER, row -> flag(row.period().judged())),
                new Column<>("concern", TEXT, row -> lowerCase(row.theme().mix().concern())),
                new Column<>("coordination", TEXT, row -> {
                    Coordination finding = row.theme().coordination();
                    return finding == null ? null : lowerCase(finding.verdict());
                }),
                new Column<>("muted", INTEGER, row -> flag(row.muted())),
                new Column<>("episode", TEXT, StoredTheme::episode),
                new Column<>("share_read", DECIMAL, row -> row.period().shareRead())));
        if (selection.grain() == Grain.HOUR) {
            columns.add(1, new Column<>("hour", INTEGER, row ->
                    (long) startOf(row).atZone(stored.calendar().zone()).getHour()));
            columns.add(new Column<>("start", INSTANT, ThemeExport::startOf));
        }
        return new Table<>(
                columns,
                action -> themes.forEach(
                        stored.dataSet().id(),
                        selection.grain(),
                        selection.period().in(stored.calendar()),
                        row -> {
                            if (selection.topics().isEmpty()
                                    || selection.topics().contains(row.period().topic())) {
                                action.accept(row);
                            }
                        }));
    }

    private static Instant startOf(StoredTheme row) {
        return Instant.ofEpochMilli(row.period().bucket().start());
    }

    private static long flag(boolean value) {
        return value ? 1 : 0;
    }

    private static String lowerCase(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT);
    }
}
