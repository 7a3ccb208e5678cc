package org.tidewatch.runtime.series;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.ingest.Item.Reject;
import org.tidewatch.ingest.archive.Grid;
import org.tidewatch.ingest.archive.Table;

/** The rows of a file that belong to one series. A table with its dates across is turned, so that each has a row. */
final class ChosenRows implements Grid.Reader {
    private static final int MOST_ROWS = 200_000;
    private static final int MOST_CELLS_ACROSS = 2_000_000;

    /** @param column where the date stood in a table with dates across, from 1; otherwise 0 */
    record Row(long line, int column, List<String> cells) {
        String place() {
            return column == 0 ? "line " + line : "column " + column;
        }
    }

    final List<Row> rows = new ArrayList<>();

    private final SeriesChoice choice;
    private final Consumer<Reject> rejects;
    private final Consumer<String> notes;
    private final List<Table.Row> across = new ArrayList<>();
    private @Nullable Columns columns;

    ChosenRows(SeriesChoice choice, Consumer<Reject> rejects, Consumer<String> notes) {
        this.choice = choice;
        this.rejects = rejects;
        this.notes = notes;
    }

    Columns read() {
        Grid.read(choice.file(), choice.sheet(), this);
        Columns found = columns == null ? turn() : columns;
        if (rows.isEmpty()) {
            throw choice.refusal(found.noRow());
        }
        return found;
    }

    @Override
    public boolean isHeader(List<String> names) {
        return Header.is(names, choice.shared().dateColumns());
    }

    @Override
    public String wantedHeader() {
        return "a column of dates, or with dates across; name the column with --date-column";
    }

    @Override
    public Consumer<Table.Row> start(Table.Row header) {
        List<String> names = header.cells().stream().map(Table::columnName).toList();
        if (names.stream().anyMatch(Header::isDate)) {
            across.add(header);
            return row -> {
                if ((long) across.size() * names.size() > MOST_CELLS_ACROSS) {
                    throw choice.refusal(
                            "has more than 2 million cells, the limit with dates across; keep the rows that you need");
                }
                across.add(row);
            };
        }
        var found = new Columns(
                header.cells(), Header.dateColumn(names, choice.shared().dateColumns()), choice);
        columns = found;
        return row -> offer(found, new Row(row.line(), 0, row.cells()));
    }

    @Override
    public void reject(Reject reject) {
        rejects.accept(reject);
    }

    @Override
    public void note(String note) {
        notes.accept(note);
    }

    private void offer(Columns found, Row row) {
        if (found.chooses(row.cells())) {
            if (rows.size() == MOST_ROWS) {
                throw choice.refusal("has more than %d rows for one series, which is the limit; choose with %s-where"
                        .formatted(MOST_ROWS, choice.option()));
            }
            rows.add(row);
        }
    }

    /** The cells before the first date name each row. */
    private Columns turn() {
        List<String> dates = across.get(0).cells();
        int first = IntStream.range(0, dates.size())
                .filter(at -> Header.isDate(Table.columnName(dates.get(at))))
                .findFirst()
                .orElseThrow();
        Stream<String> labels =
                across.stream().skip(1).map(row -> String.join(" ", row.cells().subList(0, first)));
        var found = new Columns(Stream.concat(Stream.of("date"), labels).toList(), 0, choice);
        for (int column = first; column < dates.size(); column++) {
            int at = column;
            if (!dates.get(at).isBlank()) {
                offer(
                        found,
                        new Row(
                                across.get(0).line(),
                                at + 1,
                                across.stream().map(row -> row.cells().get(at)).toList()));
            }
        }
        return found;
    }
}
