package org.tidewatch.ingest.table.dated;

import static org.tidewatch.ingest.table.TableSettings.MEASURE;

import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.tidewatch.core.post.SyntheticPosts;
import org.tidewatch.core.table.DatedSeries;
import org.tidewatch.core.table.DatedSeries.Ratio;
import org.tidewatch.core.time.Grain;
import org.tidewatch.ingest.Item.Reject;
import org.tidewatch.ingest.table.dated.SeriesChoice.Measure;
import org.tidewatch.ingest.table.dated.SeriesChoice.Rows;

/** Makes one series of a {@link DatedTable}. A row that cannot be read is reported, and its date is missing, as is a day with a gap in collection. */
public final class SeriesReader {
    private final SeriesChoice choice;
    private final Consumer<Reject> rejects;
    private final SeriesColumns columns;
    private final List<DatedRow> rows;
    private final List<Map.Entry<DatedRow, LocalDate>> dated;
    private final int valueAt;
    private final int coverageAt;
    private final NumberCells decimals;
    private int partial;

    private SeriesReader(SeriesChoice choice, Consumer<Reject> rejects, Consumer<String> notes) {
        this.choice = choice;
        this.rejects = rejects;
        SeriesRows chosen = SeriesRows.read(choice, rejects, notes);
        columns = chosen.columns();
        dated = chosen.dated();
        rows = dated.stream().map(Map.Entry::getKey).toList();
        valueAt = columns.value(rows);
        coverageAt = columns.coverageOf(valueAt);
        decimals = new NumberCells(
                choice.shared().format().decimalMark(),
                rows.stream()
                        .flatMap(row -> IntStream.of(valueAt, columns.total, columns.weight, coverageAt)
                                .mapToObj(row::number)));
    }

    public static DatedSeries read(SeriesChoice choice, Consumer<Reject> rejects, Consumer<String> notes) {
        List<String> parts = SeriesSums.partsOf(choice.name());
        if (parts.size() < 2) {
            return readOne(choice, rejects, notes);
        }
        try {
            return readOne(choice, rejects, notes);
        } catch (SeriesChoice.NoSuchSeries sum) {
            if (choice.shared().measure() == Measure.AUTHORS || choice.shared().measure() == Measure.AUTHOR_SHARE) {
                throw choice.refusal(
                        "distinct authors do not add up; take the posts of '%s' instead".formatted(choice.name()));
            }
            return SeriesSums.ofSeries(
                    parts.stream()
                            .map(part -> read(choice.named(part), rejects, notes))
                            .toList(),
                    choice);
        }
    }

    private static DatedSeries readOne(SeriesChoice choice, Consumer<Reject> rejects, Consumer<String> notes) {
        var table = new SeriesReader(choice, rejects, notes);
        DatedSeries series = table.series(notes);
        if (table.partial > 0) {
            notes.accept("%s: dates left out as only partly collected: %d".formatted(choice.file(), table.partial));
        }
        return series;
    }

    /** The same, as a share of the one series of another table. */
    public static DatedSeries readShare(
            SeriesChoice choice, Path totals, Consumer<Reject> rejects, Consumer<String> notes) {
        DatedSeries counts = read(choice, rejects, notes);
        DatedSeries all = readTotals(choice.totalsIn(totals), rejects, notes);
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
        return new DatedSeries(counts.name(), counts.amountName(), true, counts.datedByStart(), shares);
    }

    /** A table of totals has a series of the same name, or one named total. */
    private static DatedSeries readTotals(SeriesChoice choice, Consumer<Reject> rejects, Consumer<String> notes) {
        try {
            return read(choice, rejects, notes);
        } catch (SeriesChoice.NoSuchSeries unnamed) {
            try {
                return read(choice.named("total"), rejects, notes);
            } catch (SeriesChoice.NoSuchSeries none) {
                throw unnamed;
            }
        }
    }

    private DatedSeries series(Consumer<String> notes) {
        requireOneVersion();
        requireFullCounts();
        if (columns.scored != DatedRow.ABSENT
                && rows.stream().allMatch(row -> decimals.parse(row.number(columns.scored)) == 0)) {
            throw choice.refusal(("no post was scored for %s on any date. The topic may have no posts, or none in a"
                            + " language that the model covers, or the run did no scoring")
                    .formatted(columns.seriesName(valueAt)));
        }
        var byDate = new TreeMap<LocalDate, List<Optional<Ratio>>>();
        var sources = new HashMap<LocalDate, DatedRow>();
        for (Map.Entry<DatedRow, LocalDate> entry : dated) {
            DatedRow row = entry.getKey();
            LocalDate date = entry.getValue();
            DatedRow other = sources.put(date, row);
            if (other == null || choice.shared().sumRows()) {
                byDate.computeIfAbsent(date, first -> new ArrayList<>()).add(ratioOf(row));
            } else if (choice.shared().rows() == Rows.AGREEING) {
                if (!ratioOf(other).equals(ratioOf(row))) {
                    throw choice.refusal("%s and %s differ in %s for %s; give it in a file with one value a date"
                            .formatted(other.place(), row.place(), columns.seriesName(valueAt), date));
                }
            } else if (!other.cells().equals(row.cells())) {
                throw choice.refusal("%s and %s are both for %s; keep one row a date, or choose with %s COLUMN=VALUE"
                        .formatted(other.place(), row.place(), date, choice.whereSetting()));
            }
        }
        boolean marked = isMarkedPercent();
        if (choice.shared().sumRows() && byDate.size() < rows.size()) {
            if (marked || columns.weight != DatedRow.ABSENT) {
                throw choice.refusal("its rows are %s, which cannot be added; choose one with %s"
                        .formatted(marked ? "percentages" : "means", choice.whereSetting()));
            }
            SeriesSums.refuseRowOfTotals(rows, choice);
        }
        NavigableMap<LocalDate, Ratio> values =
                SeriesSums.ofRows(byDate, columns.total != DatedRow.ABSENT, choice, notes);
        if (values.isEmpty()) {
            throw choice.refusal(
                    "found no date with a value" + (columns.total == DatedRow.ABSENT ? "" : " and a total above zero")
                            + (columns.counts ? "; try " + MEASURE + " count" : ""));
        }
        if (rows.stream().anyMatch(row -> row.cell(columns.synthetic).equals("1"))) {
            notes.accept(SyntheticPosts.NOTICE);
        }
        boolean datedByStart = sources.values().stream().allMatch(this::namesItsPeriod);
        String name = columns.seriesName(valueAt);
        String counted = columns.spelled.get(valueAt);
        String amounts = marked
                ? "percentage points of " + name
                : columns.counts && counted.equalsIgnoreCase("count") ? "posts" : counted;
        return new DatedSeries(name, amounts, marked || columns.total != DatedRow.ABSENT, datedByStart, values);
    }

    /** A week of an export, an ISO week and a month are all read as their first days. */
    private boolean namesItsPeriod(DatedRow row) {
        String date = row.cell(columns.date);
        return row.cell(columns.grain).equals(Grain.WEEK.id())
                || !DateCells.asDay(date).equals(date);
    }

    private Optional<Ratio> ratioOf(DatedRow row) {
        double coverage = number(row, coverageAt);
        if (coverage > 1) {
            throw row.refusal(row.quoted(coverageAt) + " is no coverage, which is a share from 0 to 1");
        }
        if (Double.isNaN(coverage) || coverage < DatedSeries.LEAST_COVERAGE) {
            partial++;
            return Optional.empty();
        }
        double value = number(row, valueAt);
        double weight = number(row, columns.weight);
        Ratio ratio = columns.total == DatedRow.ABSENT
                ? new Ratio(value * weight, coverage * weight)
                : new Ratio(value, number(row, columns.total) / 100);
        return ratio.base() > 0 && !Double.isNaN(ratio.amount()) ? Optional.of(ratio) : Optional.empty();
    }

    /** One for an absent column, and NaN for a cell with no number. */
    private double number(DatedRow row, int at) {
        if (at == DatedRow.ABSENT) {
            return 1;
        }
        String text = row.number(at);
        if (decimals.isAmbiguous(text)) {
            throw row.ambiguousNumber(at);
        }
        double number = decimals.parse(text);
        if (Double.isNaN(number) && !NumberCells.saysNoValue(text)) {
            rejects.accept(row.reject(row.quoted(at) + " is not a number"));
        }
        return number;
    }

    /** Beside 53%, a bare 0.53 could be the same or a hundredth of it. */
    private boolean isMarkedPercent() {
        Map<Boolean, List<DatedRow>> byMark = rows.stream()
                .filter(row -> Math.abs(decimals.parse(row.number(valueAt))) > 0)
                .collect(Collectors.groupingBy(row -> row.cell(valueAt).endsWith("%")));
        List<DatedRow> bare = byMark.get(false);
        if (bare != null && byMark.containsKey(true)) {
            throw bare.get(0)
                    .refusal(bare.get(0).quoted(valueAt)
                            + " has no % sign, and other values have one; write them alike");
        }
        return byMark.containsKey(true);
    }

    private void requireFullCounts() {
        int at = columns.sampleRateOf(valueAt);
        if (rows.stream()
                .anyMatch(row -> SampleRates.isOfSample(row, at, choice.shared().format()))) {
            throw choice.refusal(
                    "%s was counted in a sample of the posts; take its share of the table's own total with %s share"
                            .formatted(columns.seriesName(valueAt), MEASURE));
        }
    }

    private void requireOneVersion() {
        Set<String> versions = rows.stream()
                .map(row -> row.cell(columns.version))
                // The API's table has rows for missing days, with no version.
                .filter(version -> !version.isEmpty())
                .collect(Collectors.toCollection(LinkedHashSet::new));
        if (versions.size() > 1) {
            throw choice.refusal(
                    "the series changed its model, query or zone, and its versions cannot be compared; choose with %s version=ID among %s"
                            .formatted(choice.whereSetting(), SeriesChoice.listed(versions)));
        }
    }
}
