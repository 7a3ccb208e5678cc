package org.tidewatch.ingest.table.dated;

import static java.util.Objects.requireNonNullElse;
import static org.tidewatch.ingest.table.TableSettings.COUNT_COLUMN;
import static org.tidewatch.ingest.table.TableSettings.DATE_COLUMN;
import static org.tidewatch.ingest.table.TableSettings.SERIES_COLUMN;
import static org.tidewatch.ingest.table.TableSettings.SUM_ROWS;
import static org.tidewatch.ingest.table.dated.DatedRow.ABSENT;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.table.CountRow;
import org.tidewatch.core.table.CountSeries;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.archive.Table;
import org.tidewatch.ingest.archive.content.Content;

/** Takes every series of counts from a {@link DatedTable}. A row that cannot be read is reported, and its day is a gap. */
public final class CountsReader implements DatedTable.Selection {
    private static final int MOST_ROWS = 5_000_000;
    private static final String ONLY_SERIES = "all";

    /**
     * The names of the columns.
     *
     * @param series null for {@code series}, if there is one
     * @param total null for {@code total}, if there is one
     * @param sumRows whether a series' rows of one date are added up, which are otherwise refused
     */
    public record Columns(
            String count, @Nullable String series, @Nullable String total, boolean sumRows) {}

    private final String source;
    private final Columns named;
    private final DatedFormat format;
    private final NumberCells numbers;
    private final Consumer<Item.Reject> rejects;
    private final Consumer<String> notes;
    private final Map<String, List<CountRow>> rows = new HashMap<>();
    private final Map<String, DatedRow> firstRows = new HashMap<>();
    private List<String> header = List.of();
    private boolean across;
    private int countAt;
    private int seriesAt = ABSENT;
    private int totalAt = ABSENT;
    private int sampleRateAt = ABSENT;
    private int seen;
    private int sampled;

    private CountsReader(
            String source, Columns named, DatedFormat format, Consumer<Item.Reject> rejects, Consumer<String> notes) {
        this.source = source;
        this.named = named;
        this.format = format;
        this.rejects = rejects;
        this.notes = notes;
        numbers = new NumberCells(format.decimalMark(), Stream.empty());
    }

    /** The series in the order of their names, so that the order of the rows does not matter. */
    public static List<CountSeries> read(
            Content content, Columns named, DatedFormat format, Consumer<Item.Reject> rejects, Consumer<String> notes) {
        var reader = new CountsReader(content.name(), named, format, rejects, notes);
        DatedTable.read(content, null, format, reader, rejects, notes);
        if (reader.rows.isEmpty()) {
            throw new TidewatchException(content.name() + ": found no row with a date and a count");
        }
        if (reader.sampled > 0) {
            notes.accept("Rows counted in a sample of the posts, whose figures and severity are those of the sample: "
                    + reader.sampled);
        }
        return reader.rows.entrySet().stream()
                .sorted(Map.Entry.comparingByKey())
                .map(series -> reader.seriesOf(series.getKey(), series.getValue()))
                .toList();
    }

    @Override
    public boolean fits(List<String> names) {
        return names.contains(Table.columnName(named.count()))
                && names.containsAll(Table.columnNames(format.dateColumns()));
    }

    @Override
    public String wantedHeader() {
        return ("the columns '%s' and '%s'; name others with " + DATE_COLUMN + " and " + COUNT_COLUMN)
                .formatted(format.dateColumns().stream().findFirst().orElse("date"), named.count());
    }

    @Override
    public void start(List<String> spelled, int dateColumn, boolean turned) {
        across = turned;
        header = across ? spelled : Table.columnNames(spelled);
        if (across) {
            return;
        }
        countAt = column(named.count(), "count");
        seriesAt = column(named.series(), "series");
        totalAt = column(named.total(), "total");
        sampleRateAt = header.indexOf(SampleRates.COLUMN);
        List<String> unused = IntStream.range(0, header.size())
                .filter(at ->
                        at != dateColumn && at != countAt && at != seriesAt && at != totalAt && at != sampleRateAt)
                .mapToObj(header::get)
                .filter(name -> !name.isEmpty())
                .toList();
        if (!unused.isEmpty()) {
            notes.accept("Columns not used: " + String.join(", ", unused));
        }
    }

    @Override
    public boolean chooses(DatedRow row) {
        if (++seen > MOST_ROWS) {
            throw row.refusal("more than " + MOST_ROWS + " rows; split the file by series");
        }
        return true;
    }

    @Override
    public void take(DatedRow row, LocalDate date) {
        if (SampleRates.isOfSample(row, sampleRateAt, format)) {
            if (totalAt == ABSENT) {
                throw row.refusal("it was counted in a sample of the posts, so the table needs its column of totals");
            }
            sampled++;
        }
        if (named.sumRows() && !across) {
            refuseRowOfTotals(row);
        }
        if (across) {
            IntStream.range(1, header.size()).forEach(at -> add(header.get(at).strip(), row, at, date));
        } else {
            add(seriesAt == ABSENT ? ONLY_SERIES : row.cell(seriesAt), row, countAt, date);
        }
    }

    /** A column that says "all" in every row, as an export's topic does, divides nothing. */
    private void refuseRowOfTotals(DatedRow row) {
        DatedRow first = firstRows.computeIfAbsent(row.cell(seriesAt), series -> row);
        for (int at = 0; at < header.size(); at++) {
            boolean total = SeriesSums.namesATotal(row.cell(at));
            if (total != SeriesSums.namesATotal(first.cell(at))) {
                DatedRow totals = total ? row : first;
                throw totals.refusal("it is for " + totals.quoted(at)
                        + ", so a sum would count the other rows twice; keep only such rows");
            }
        }
    }

    private void add(String series, DatedRow row, int at, LocalDate date) {
        try {
            long count = number(row, at);
            long total = number(row, totalAt);
            if (series.isEmpty()) {
                rejects.accept(row.reject("the series has no name"));
            } else if (total != CountRow.MISSING && count > total) {
                reject(
                        series,
                        row,
                        date,
                        "the count %d is above the total %d, which must include it".formatted(count, total));
            } else {
                rows.computeIfAbsent(series, name -> new ArrayList<>())
                        .add(new CountRow(row.line(), date, count, total));
            }
        } catch (NumberFormatException e) {
            reject(series, row, date, String.valueOf(e.getMessage()));
        }
    }

    /** A sum that lacks this row would be too low, so its date becomes a gap. */
    private void reject(String series, DatedRow row, LocalDate date, String cause) {
        rejects.accept(row.reject(cause));
        if (named.sumRows() && !series.isEmpty()) {
            rows.computeIfAbsent(series, name -> new ArrayList<>())
                    .add(new CountRow(row.line(), date, CountRow.MISSING, CountRow.MISSING));
        }
    }

    private long number(DatedRow row, int at) {
        String text = row.number(at);
        if (text.indexOf('.') >= 0 && numbers.isAmbiguous(text)) {
            throw row.ambiguousNumber(at);
        }
        try {
            return numbers.parseCount(text);
        } catch (NumberFormatException e) {
            throw new NumberFormatException(header.get(at) + " " + row.quoted(at) + " " + e.getMessage());
        }
    }

    private int column(@Nullable String chosen, String usual) {
        String name = Table.columnName(requireNonNullElse(chosen, usual));
        int at = header.indexOf(name);
        if (at == ABSENT && chosen != null) {
            throw new TidewatchException("%s: there is no column '%s'; its columns are %s"
                    .formatted(source, chosen, String.join(", ", header)));
        }
        if (at != header.lastIndexOf(name)) {
            throw new TidewatchException("%s: two columns are called '%s'; rename one".formatted(source, name));
        }
        return at;
    }

    /** A repeated row counts once, as in exports that overlap. Two rows that disagree cannot both be the day's count. */
    private CountSeries seriesOf(String name, List<CountRow> unsorted) {
        if (named.sumRows()) {
            return new CountSeries(name, CountSums.of(unsorted, "%s, series '%s'".formatted(source, name), notes));
        }
        unsorted.sort(Comparator.comparing(CountRow::date));
        var days = new ArrayList<CountRow>(unsorted.size());
        CountRow last = null;
        for (CountRow row : unsorted) {
            if (last == null || !last.date().equals(row.date())) {
                days.add(row);
                last = row;
            } else if (last.count() != row.count() || last.total() != row.total()) {
                throw new TidewatchException(
                        ("%s: lines %d and %d give different values for series '%s' on %s; keep one row a day, add them up with "
                                        + SUM_ROWS + ", or name the column that tells them apart with " + SERIES_COLUMN)
                                .formatted(source, last.line(), row.line(), name, row.date()));
            }
        }
        return new CountSeries(name, days);
    }
}
