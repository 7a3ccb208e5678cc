package org.tidewatch.runtime.series;

import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.time.Grain;
import org.tidewatch.ingest.Item.Reject;
import org.tidewatch.ingest.counts.Dates;
import org.tidewatch.ingest.counts.WholeNumbers;
import org.tidewatch.research.association.Series;
import org.tidewatch.research.association.Series.Ratio;
import org.tidewatch.runtime.series.ChosenRows.Row;

/** Reads one series. A row that cannot be read is reported, and its date is missing, as is a day with a gap in collection. */
public final class SeriesTable {
    /** A day that lost only a few minutes, as in a restart, is as good as whole. */
    private static final double LEAST_COVERAGE = 0.95;

    private final SeriesChoice choice;
    private final Consumer<Reject> rejects;
    private final Columns columns;
    private final List<Row> rows;
    private final Dates dates;
    private final Decimals decimals;
    private int partial;

    private SeriesTable(SeriesChoice choice, Consumer<Reject> rejects, Consumer<String> notes) {
        this.choice = choice;
        this.rejects = rejects;
        var chosen = new ChosenRows(choice, rejects, notes);
        columns = chosen.read();
        rows = chosen.rows;
        dates = new Dates(choice.file().toString(), choice.shared().dateOrder());
        decimals = new Decimals(
                choice.shared().decimalMark(),
                rows.stream()
                        .flatMap(row -> IntStream.of(columns.value, columns.total, columns.weight, columns.coverage)
                                .mapToObj(at -> cell(row, at))));
    }

    public static Series read(SeriesChoice choice, Consumer<Reject> rejects, Consumer<String> notes) {
        var table = new SeriesTable(choice, rejects, notes);
        Series series = table.series();
        if (table.partial > 0) {
            notes.accept("%s: dates left out as only partly collected: %d".formatted(choice.file(), table.partial));
        }
        return series;
    }

    /** The same, as a share of the one series of another table. */
    public static Series readShare(SeriesChoice choice, Path totals, Consumer<Reject> rejects, Consumer<String> notes) {
        Series counts = read(choice, rejects, notes);
        Series all = read(
                new SeriesChoice(choice.option(), totals, null, choice.name(), null, null, Map.of(), choice.shared()),
                rejects,
                notes);
        var shares = new TreeMap<LocalDate, Ratio>();
        counts.values().forEach((date, count) -> {
            Ratio total = all.values().get(date);
            if (total != null && total.amount() > 0) {
                shares.put(date, new Ratio(count.amount(), total.amount() / 100));
            }
        });
        if (shares.isEmpty()) {
            throw choice.refusal("has no date with a total in " + totals);
        }
        return new Series(counts.name(), counts.amountName(), true, counts.datedByStart(), shares);
    }

    private Series series() {
        requireOneVersion();
        var values = new TreeMap<LocalDate, Ratio>();
        var sources = new HashMap<LocalDate, Row>();
        for (Map.Entry<Row, LocalDate> dated : dated()) {
            Row row = dated.getKey();
            LocalDate date = dated.getValue();
            Row other = sources.put(date, row);
            if (other == null) {
                ratioOf(row).ifPresent(ratio -> values.put(date, ratio));
            } else if (!other.cells().equals(row.cells())) {
                throw choice.refusal(
                        "%s and %s are both for %s; keep one row a date, or choose with %s-where COLUMN=VALUE"
                                .formatted(other.place(), row.place(), date, choice.option()));
            }
        }
        if (values.isEmpty()) {
            throw choice.refusal(
                    "found no date with a value" + (columns.total == Columns.ABSENT ? "" : " and a total above zero")
                            + (columns.counts ? "; try --measure count" : ""));
        }
        boolean marked = isMarkedPercent();
        boolean datedByStart = sources.values().stream().allMatch(this::namesItsPeriod);
        String name = columns.seriesName();
        String counted = columns.spelled.get(columns.value);
        String amounts = marked
                ? "percentage points of " + name
                : columns.counts && counted.equalsIgnoreCase("count") ? "posts" : counted;
        return new Series(name, amounts, marked || columns.total != Columns.ABSENT, datedByStart, values);
    }

    /** A week of an export, an ISO week and a month are all read as their first days. */
    private boolean namesItsPeriod(Row row) {
        String date = cell(row, columns.date);
        return cell(row, columns.grain).equals(Grain.WEEK.id())
                || !Header.asDay(date).equals(date);
    }

    /** A date that fits both orders of day and month waits until the others have shown which the file uses. */
    private List<Map.Entry<Row, LocalDate>> dated() {
        var dated = new ArrayList<Map.Entry<Row, LocalDate>>();
        List<Row> waiting = rows;
        for (int pass = 0; pass < 2; pass++) {
            var doubtful = new ArrayList<Row>();
            for (Row row : waiting) {
                try {
                    LocalDate date = dates.parse(Header.asDay(cell(row, columns.date)));
                    if (date == null) {
                        doubtful.add(row);
                    } else {
                        dated.add(Map.entry(row, date));
                    }
                } catch (DateTimeException e) {
                    reject(row, columns.date, "is not a date: " + e.getMessage());
                }
            }
            waiting = doubtful;
        }
        if (!waiting.isEmpty()) {
            throw stop(
                    waiting.get(0),
                    columns.date,
                    "could have its day or its month first; say which with --date-order dmy or --date-order mdy");
        }
        if (dated.isEmpty()) {
            throw choice.refusal("none of its dates can be read, for the reasons above");
        }
        return dated;
    }

    private Optional<Ratio> ratioOf(Row row) {
        double coverage = number(row, columns.coverage);
        if (coverage > 1) {
            throw stop(row, columns.coverage, "is no coverage, which is a share from 0 to 1");
        }
        if (Double.isNaN(coverage) || coverage < LEAST_COVERAGE) {
            partial++;
            return Optional.empty();
        }
        double value = number(row, columns.value);
        double weight = number(row, columns.weight);
        Ratio ratio = columns.total == Columns.ABSENT
                ? new Ratio(value * weight, coverage * weight)
                : new Ratio(value, number(row, columns.total) / 100);
        return ratio.base() > 0 && !Double.isNaN(ratio.amount()) ? Optional.of(ratio) : Optional.empty();
    }

    /** One for an absent column, and NaN for a cell with no number. */
    private double number(Row row, int at) {
        if (at == Columns.ABSENT) {
            return 1;
        }
        String text = cell(row, at);
        if (decimals.isAmbiguous(text)) {
            throw stop(
                    row,
                    at,
                    "could hold thousands or decimals; say which mark is decimal with --decimal-mark point or --decimal-mark comma");
        }
        double number = decimals.parse(text);
        if (Double.isNaN(number) && !WholeNumbers.saysNoValue(text)) {
            reject(row, at, "is not a number");
        }
        return number;
    }

    /** Beside 53%, a bare 0.53 could be the same or a hundredth of it. */
    private boolean isMarkedPercent() {
        Map<Boolean, List<Row>> byMark = rows.stream()
                .filter(row -> Math.abs(decimals.parse(cell(row, columns.value))) > 0)
                .collect(Collectors.groupingBy(row -> cell(row, columns.value).endsWith("%")));
        List<Row> bare = byMark.get(false);
        if (bare != null && byMark.containsKey(true)) {
            throw stop(bare.get(0), columns.value, "has no % sign, and other values have one; write them alike");
        }
        return byMark.containsKey(true);
    }

    private void requireOneVersion() {
        Set<String> versions = rows.stream()
                .map(row -> cell(row, columns.version))
                .collect(Collectors.toCollection(LinkedHashSet::new));
        if (versions.size() > 1) {
            throw choice.refusal(
                    "the series changed its model, query or zone, and its versions cannot be compared; choose with %s-where version=ID among %s"
                            .formatted(choice.option(), SeriesChoice.listed(versions)));
        }
    }

    private void reject(Row row, int at, String cause) {
        rejects.accept(new Reject(
                choice.file().toString(),
                row.line(),
                (row.column() == 0 ? "" : row.place() + ": ") + quoted(row, at) + " " + cause));
    }

    private TidewatchException stop(Row row, int at, String cause) {
        return choice.refusal(row.place() + ": " + quoted(row, at) + " " + cause);
    }

    private static String quoted(Row row, int at) {
        return "'" + StringUtils.abbreviate(cell(row, at), 40) + "'";
    }

    private static String cell(Row row, int at) {
        return Columns.cell(row.cells(), at);
    }
}
