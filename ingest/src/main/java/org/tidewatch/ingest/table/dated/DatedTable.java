package org.tidewatch.ingest.table.dated;

import static org.tidewatch.ingest.table.TableSettings.DATE_ORDER;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.archive.Grid;
import org.tidewatch.ingest.archive.Table;
import org.tidewatch.ingest.archive.content.Content;

/**
 * Reads a delimited file or a sheet that has a column of dates, or dates across, and gives each row with its date. A
 * table with dates across is turned first. An ISO week or a month is read as its first day.
 */
final class DatedTable implements Grid.Reader {
    private static final int MOST_CELLS_ACROSS = 2_000_000;

    /** Takes what one analysis needs from the rows. */
    interface Selection {
        /** Whether a line that names a column of dates also names the other columns that are needed. */
        boolean fits(List<String> names);

        /** Describes the header, for the message when there is none. */
        String wantedHeader();

        /** Takes the header. If the dates were across, each row of the file has become a column. */
        void start(List<String> header, int dateColumn, boolean across);

        /** Asked before the row's date is read. */
        boolean chooses(DatedRow row);

        void take(DatedRow row, LocalDate date);
    }

    private final String source;
    private final DatedFormat format;
    private final Selection selection;
    private final Consumer<Item.Reject> rejects;
    private final Consumer<String> notes;
    private final DateCells dates;
    private final List<Table.Row> across = new ArrayList<>();

    /** Rows whose dates fit both orders of day and month. They wait until another row shows which the file uses. */
    private final List<DatedRow> waiting = new ArrayList<>();

    private int dateColumn;

    private DatedTable(
            String source,
            DatedFormat format,
            Selection selection,
            Consumer<Item.Reject> rejects,
            Consumer<String> notes) {
        this.source = source;
        this.format = format;
        this.selection = selection;
        this.rejects = rejects;
        this.notes = notes;
        dates = new DateCells(source, format.dateOrder());
    }

    /** Closes the content. A row whose date cannot be read goes to the rejects. */
    static void read(
            Content content,
            @Nullable String sheet,
            DatedFormat format,
            Selection selection,
            Consumer<Item.Reject> rejects,
            Consumer<String> notes) {
        var table = new DatedTable(content.name(), format, selection, rejects, notes);
        Grid.read(content, sheet, format.encoding(), table);
        if (!table.across.isEmpty()) {
            table.turn();
        }
        for (DatedRow row : table.waiting) {
            if (!table.deliver(row)) {
                throw row.refusal(
                        row.quoted(table.dateColumn) + " could have its day or its month first; say which with "
                                + DATE_ORDER + " dmy or " + DATE_ORDER + " mdy");
            }
        }
    }

    @Override
    public boolean isHeader(List<String> names) {
        return DatedHeader.is(names, format.dateColumns()) && (hasDates(names) || selection.fits(names));
    }

    @Override
    public String wantedHeader() {
        return selection.wantedHeader();
    }

    @Override
    public Consumer<Table.Row> start(Table.Row header) {
        List<String> names = Table.columnNames(header.cells());
        if (hasDates(names)) {
            across.add(header);
            return this::keepAcross;
        }
        dateColumn = DatedHeader.dateColumn(names, format.dateColumns());
        if (names.lastIndexOf(names.get(dateColumn)) != dateColumn) {
            throw new TidewatchException(
                    "%s: two columns are called '%s'; rename one".formatted(source, names.get(dateColumn)));
        }
        selection.start(header.cells(), dateColumn, false);
        return row -> offer(new DatedRow(source, row.line(), 0, row.cells()));
    }

    @Override
    public void reject(Item.Reject reject) {
        rejects.accept(reject);
    }

    @Override
    public void note(String note) {
        notes.accept(note);
    }

    private static boolean hasDates(List<String> names) {
        return names.stream().anyMatch(DatedHeader::isDate);
    }

    private void keepAcross(Table.Row row) {
        if ((long) across.size() * row.cells().size() > MOST_CELLS_ACROSS) {
            throw new TidewatchException(source
                    + ": has more than 2 million cells, the limit with dates across; keep the rows that you need");
        }
        across.add(row);
    }

    /** The cells before the first date name each row. */
    private void turn() {
        Table.Row header = across.get(0);
        int first = IntStream.range(0, header.cells().size())
                .filter(at -> DatedHeader.isDate(Table.columnName(header.cells().get(at))))
                .findFirst()
                .orElseThrow();
        Stream<String> labels =
                across.stream().skip(1).map(row -> String.join(" ", row.cells().subList(0, first)));
        selection.start(Stream.concat(Stream.of("date"), labels).toList(), dateColumn, true);
        IntStream.range(first, header.cells().size())
                .filter(at -> !header.cells().get(at).isBlank())
                .forEach(at -> offer(new DatedRow(
                        source,
                        header.line(),
                        at + 1,
                        across.stream().map(row -> row.cells().get(at)).toList())));
    }

    private void offer(DatedRow row) {
        if (selection.chooses(row) && !deliver(row)) {
            waiting.add(row);
        }
    }

    /** Returns false, having done nothing, while the row's date fits both orders. */
    private boolean deliver(DatedRow row) {
        LocalDate date;
        try {
            date = dates.parse(row.cell(dateColumn));
        } catch (DateTimeException e) {
            rejects.accept(row.reject(row.quoted(dateColumn) + " is not a date: " + e.getMessage()));
            return true;
        }
        if (date != null) {
            selection.take(row, date);
        }
        return date != null;
    }
}
