package org.tidewatch.ingest.counts;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.ingest.Item.Reject;
import org.tidewatch.ingest.archive.Table;
import org.tidewatch.ingest.archive.content.Lines;

/** Reads a table of daily counts. A row that cannot be read is reported, and its day is a gap. */
public final class CountTable {
    private static final int MOST_ROWS = 5_000_000;
    private static final String ONLY_SERIES = "all";
    private static final int ABSENT = -1;

    private final String source;
    private final CountFormat format;
    private final Consumer<Reject> rejects;
    private final Table table;
    private final Dates dates;
    private final int dateAt;
    private final int countAt;
    private final int seriesAt;
    private final int totalAt;
    private final Map<String, List<CountRow>> rows = new HashMap<>();
    private final List<Table.Row> undated = new ArrayList<>();
    private int seen;

    /** Finds the header. */
    public CountTable(Lines lines, CountFormat format, Consumer<Reject> rejects) {
        this.source = lines.name();
        this.format = format;
        this.rejects = rejects;
        List<String> needed = List.of(Table.columnName(format.dateColumn()), Table.columnName(format.countColumn()));
        table = Table.open(
                lines,
                names -> names.containsAll(needed),
                "the columns '%s' and '%s'; name others with --date-column and --count-column"
                        .formatted(format.dateColumn(), format.countColumn()));
        dates = new Dates(source, format.dateOrder());
        dateAt = column(format.dateColumn(), "date");
        countAt = column(format.countColumn(), "count");
        seriesAt = column(format.seriesColumn(), "series");
        totalAt = column(format.totalColumn(), "total");
    }

    public List<String> unusedColumns() {
        return IntStream.range(0, table.header().size())
                .filter(at -> at != dateAt && at != countAt && at != seriesAt && at != totalAt)
                .mapToObj(table.header()::get)
                .filter(name -> !name.isEmpty())
                .toList();
    }

    /** The series in the order of their names, so that the order of the rows does not matter. */
    public List<CountSeries> read() {
        table.read(cells -> StringUtils.isNumeric(cells.get(countAt).strip()), this::take, rejects);
        for (Table.Row row : undated) {
            if (!add(row)) {
                throw stop(
                        row,
                        "the date '%s' could have its day or its month first; say which with --date-order dmy or --date-order mdy"
                                .formatted(cell(row, dateAt)));
            }
        }
        if (rows.isEmpty()) {
            throw new TidewatchException(source + ": found no row with a date and a count");
        }
        return rows.entrySet().stream()
                .sorted(Map.Entry.comparingByKey())
                .map(series -> CountSeries.of(source, series.getKey(), series.getValue()))
                .toList();
    }

    private int column(@Nullable String chosen, String usual) {
        String name = Table.columnName(Objects.requireNonNullElse(chosen, usual));
        int at = table.header().indexOf(name);
        if (at == ABSENT && chosen != null) {
            throw new TidewatchException("%s: there is no column '%s'; its columns are %s"
                    .formatted(source, chosen, String.join(", ", table.header())));
        }
        if (at != table.header().lastIndexOf(name)) {
            throw new TidewatchException("%s: two columns are called '%s'; rename one".formatted(source, name));
        }
        return at;
    }

    private void take(Table.Row row) {
        if (++seen > MOST_ROWS) {
            throw stop(row, "more than " + MOST_ROWS + " rows; split the file by series");
        }
        if (!add(row)) {
            undated.add(row);
        }
    }

    /** Returns false, having done nothing, while the row's date fits both orders. */
    private boolean add(Table.Row row) {
        try {
            LocalDate date = dates.parse(cell(row, dateAt));
            if (date == null) {
                return false;
            }
            long count = number(row, countAt);
            long total = totalAt == ABSENT ? CountRow.MISSING : number(row, totalAt);
            String series = seriesAt == ABSENT ? ONLY_SERIES : cell(row, seriesAt);
            if (series.isEmpty()) {
                reject(row, "the series has no name");
            } else if (total != CountRow.MISSING && count > total) {
                reject(row, "the count %d is above the total %d, which must include it".formatted(count, total));
            } else {
                rows.computeIfAbsent(series, name -> new ArrayList<>())
                        .add(new CountRow(row.line(), date, count, total));
            }
        } catch (DateTimeException e) {
            reject(row, "'%s' is not a date: %s".formatted(shown(cell(row, dateAt)), e.getMessage()));
        } catch (NumberFormatException e) {
            reject(row, String.valueOf(e.getMessage()));
        }
        return true;
    }

    private long number(Table.Row row, int at) {
        String text = cell(row, at);
        if (WholeNumbers.isAmbiguous(text, format.decimalMark())) {
            throw stop(
                    row,
                    "the point in '%s' could mark thousands or decimals; say which with --decimal-mark comma or --decimal-mark point"
                            .formatted(text));
        }
        try {
            return WholeNumbers.parse(text, format.decimalMark());
        } catch (NumberFormatException e) {
            throw new NumberFormatException(
                    "%s '%s' %s".formatted(table.header().get(at), shown(text), e.getMessage()));
        }
    }

    private void reject(Table.Row row, String cause) {
        rejects.accept(new Reject(source, row.line(), cause));
    }

    private TidewatchException stop(Table.Row row, String cause) {
        return new TidewatchException(new Reject(source, row.line(), cause).message());
    }

    /** Spreadsheets pad with no-break spaces too. */
    private static String cell(Table.Row row, int at) {
        return row.cells().get(at).replace('\u00A0', ' ').strip();
    }

    private static String shown(String cell) {
        return StringUtils.abbreviate(cell, 40);
    }
}
