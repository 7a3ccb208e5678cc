package org.tidewatch.ingest.table.dated;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static org.tidewatch.core.table.CountRow.MISSING;

import java.util.Collection;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.table.CountRow;

/** Adds up the rows that one series of counts has for each date. A date with an empty cell is a gap. */
final class CountSums {
    private CountSums() {}

    /** {@code series} names the file and the series in messages. */
    static List<CountRow> of(List<CountRow> rows, String series, Consumer<String> notes) {
        Collection<List<CountRow>> dates = rows.stream()
                .collect(groupingBy(CountRow::date, TreeMap::new, toList()))
                .values();
        List<List<CountRow>> whole = dates.stream().filter(CountSums::isWhole).toList();
        int most = dates.stream().mapToInt(List::size).max().orElse(0);
        if (most > 2 && !whole.isEmpty() && whole.stream().allMatch(CountSums::holdsItsSum)) {
            throw new TidewatchException(
                    series + ": on every date one row is the sum of the others; keep only that row");
        }
        SeriesSums.Totals totals = SeriesSums.totalsOf(whole, CountRow::total);
        boolean hasTotals = rows.stream().anyMatch(row -> row.total() != MISSING);
        // One constant total moves no alert, whether it is counted once or in each row.
        if (hasTotals && totals.ambiguous() && !totals.shared()) {
            throw new TidewatchException(series + ": " + SeriesSums.AMBIGUOUS);
        }
        boolean sharedTotal = totals.shared();
        if (sharedTotal && most > 1 && hasTotals) {
            notes.accept(series + ": the rows of each date have the same total, so it is counted once");
        }
        long fewer = dates.stream().filter(parts -> parts.size() < most).count();
        if (fewer > 0) {
            notes.accept("%s: %d of %d dates have fewer than %d rows; a row that is left out counts as 0"
                    .formatted(series, fewer, dates.size(), most));
        }
        return dates.stream().map(parts -> sumOf(parts, sharedTotal, series)).toList();
    }

    private static CountRow sumOf(List<CountRow> parts, boolean sharedTotal, String series) {
        CountRow first = parts.get(0);
        if (!isWhole(parts)) {
            return new CountRow(first.line(), first.date(), MISSING, MISSING);
        }
        long count = parts.stream().mapToLong(CountRow::count).sum();
        long total = sharedTotal || first.total() == MISSING
                ? first.total()
                : parts.stream().mapToLong(CountRow::total).sum();
        if (total != MISSING && count > total) {
            throw new TidewatchException("%s: the rows of %s add up to %d, above their total of %d"
                    .formatted(series, first.date(), count, total));
        }
        return new CountRow(first.line(), first.date(), count, total);
    }

    private static boolean isWhole(List<CountRow> parts) {
        boolean hasTotal = parts.get(0).total() != MISSING;
        return parts.stream().allMatch(part -> part.count() != MISSING && (part.total() != MISSING) == hasTotal);
    }

    private static boolean holdsItsSum(List<CountRow> parts) {
        return SeriesSums.holdsItsSum(parts, CountRow::count);
    }
}
