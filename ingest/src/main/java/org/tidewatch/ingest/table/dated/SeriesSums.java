package org.tidewatch.ingest.table.dated;

import static org.tidewatch.ingest.table.TableSettings.SUM_ROWS;

import java.math.BigInteger;
import java.time.LocalDate;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.table.DatedSeries;
import org.tidewatch.core.table.DatedSeries.Ratio;

/** Adds up several series of a table, or its rows for one date. A date that lacks a part is missing. */
final class SeriesSums {
    private static final Pattern SPACED_PLUS = Pattern.compile("(?<=\\S)\\s+\\+\\s+(?=\\S)");
    private static final Pattern PLUS = Pattern.compile("(?<=.)\\+(?=\\s*[^+\\s])");
    private static final Pattern TOTAL = Pattern.compile("(?i)(grand |sub-?)?totals?|all|overall|sum");

    static final String AMBIGUOUS = "rows of one date have equal totals, and " + SUM_ROWS
            + " cannot tell whether to add them or count them once; add the rows up in the file";

    /** Whether the rows of each date have one total between them, and whether equal totals leave that in doubt. */
    record Totals(boolean shared, boolean ambiguous) {}

    private SeriesSums() {}

    /** The parts of a name such as {@code Sad+Lonely}; a single one if it is no sum. A plus between spaces binds last. */
    static List<String> partsOf(@Nullable String name) {
        return name == null
                ? List.of()
                : (SPACED_PLUS.matcher(name).find() ? SPACED_PLUS : PLUS)
                        .splitAsStream(name.strip())
                        .map(String::strip)
                        .toList();
    }

    static DatedSeries ofSeries(List<DatedSeries> parts, SeriesChoice choice) {
        DatedSeries first = parts.get(0);
        if (parts.stream().map(DatedSeries::name).distinct().count() < parts.size()) {
            throw choice.refusal("'%s' names a series twice".formatted(choice.name()));
        }
        var values = new TreeMap<>(first.values());
        for (DatedSeries part : parts.subList(1, parts.size())) {
            values.keySet().retainAll(part.values().keySet());
            part.values()
                    .forEach((date, more) -> values.computeIfPresent(date, (same, sum) -> {
                        if (sum.base() != more.base() || part.percent() != first.percent()) {
                            throw choice.refusal(
                                    "%s and %s have different totals or units on %s, so they cannot be added"
                                            .formatted(first.name(), part.name(), date));
                        }
                        return new Ratio(sum.amount() + more.amount(), sum.base());
                    }));
        }
        if (values.isEmpty()) {
            throw choice.refusal("no date has a value for every part of '%s'".formatted(choice.name()));
        }
        String name = parts.stream().map(DatedSeries::name).collect(Collectors.joining(" + "));
        boolean alike = parts.stream().allMatch(part -> part.amountName().equals(first.amountName()));
        String amounts =
                first.isPercentWithNoTotal() ? "percentage points of " + name : alike ? first.amountName() : name;
        return new DatedSeries(name, amounts, first.percent(), first.datedByStart(), values);
    }

    /** Such a row need not be the exact sum of the others, which may be rounded or leave some out. */
    static void refuseRowOfTotals(List<DatedRow> rows, SeriesChoice choice) {
        IntStream.range(0, rows.get(0).cells().size()).forEach(at -> {
            List<DatedRow> totals =
                    rows.stream().filter(row -> namesATotal(row.cell(at))).toList();
            if (!totals.isEmpty() && totals.size() < rows.size()) {
                throw choice.refusal("%s is for %s, so a sum would count the other rows twice; choose that row with %s"
                        .formatted(totals.get(0).place(), totals.get(0).quoted(at), choice.whereSetting()));
            }
        });
    }

    /** @param ownBases whether a row has a total, which then adds up too */
    static NavigableMap<LocalDate, Ratio> ofRows(
            NavigableMap<LocalDate, List<Optional<Ratio>>> rows,
            boolean ownBases,
            SeriesChoice choice,
            Consumer<String> notes) {
        var whole = new TreeMap<LocalDate, List<Ratio>>();
        Map.Entry<LocalDate, List<Optional<Ratio>>> first = rows.firstEntry();
        rows.forEach((date, parts) -> {
            if (parts.size() != first.getValue().size()) {
                throw choice.refusal(
                        "%s needs as many rows for each date, but %s has %d and %s has %d; add those that are left out, with 0 or no value"
                                .formatted(
                                        SUM_ROWS,
                                        first.getKey(),
                                        first.getValue().size(),
                                        date,
                                        parts.size()));
            }
            if (parts.stream().allMatch(Optional::isPresent)) {
                whole.put(date, parts.stream().map(Optional::orElseThrow).toList());
            }
        });
        if (first.getValue().size() > 2
                && !whole.isEmpty()
                && whole.values().stream().allMatch(parts -> holdsItsSum(parts, Ratio::amount))) {
            throw choice.refusal("on every date one row is the sum of the others; choose that row with %s"
                    .formatted(choice.whereSetting()));
        }
        Totals totals = totalsOf(whole.values(), Ratio::base);
        if (ownBases && totals.ambiguous()) {
            throw choice.refusal(AMBIGUOUS + ", or choose with " + choice.whereSetting());
        }
        boolean sharedBase = totals.shared();
        if (ownBases && sharedBase && first.getValue().size() > 1) {
            notes.accept(choice.file() + ": the rows of each date have the same total, so it is counted once");
        }
        var sums = new TreeMap<LocalDate, Ratio>();
        whole.forEach((date, parts) -> {
            Ratio sum = parts.stream().reduce(Ratio::plus).orElseThrow();
            sums.put(
                    date,
                    sharedBase
                            ? new Ratio(sum.amount(), parts.get(0).base())
                            : ownBases
                                    ? sum
                                    : new Ratio(
                                            parts.stream()
                                                    .mapToDouble(Ratio::value)
                                                    .sum(),
                                            1));
        });
        return sums;
    }

    /** Only one total that changes from date to date is plainly the same total, and not one of equal samples. */
    static <T> Totals totalsOf(Collection<List<T>> dates, ToDoubleFunction<T> total) {
        List<List<Double>> totals = dates.stream()
                .map(parts -> parts.stream().map(total::applyAsDouble).toList())
                .toList();
        boolean shared = totals.stream().allMatch(parts -> Set.copyOf(parts).size() == 1);
        boolean changing = totals.stream().map(parts -> parts.get(0)).distinct().count() > 1;
        boolean repeated = !totals.isEmpty() && totals.stream().allMatch(SeriesSums::repeatsEachTotal);
        return new Totals(shared, repeated && !(shared && changing));
    }

    static boolean namesATotal(String cell) {
        return TOTAL.matcher(cell).matches();
    }

    /** As in a table with a row for each region and category, in which a region's total stands in each of its rows. */
    private static boolean repeatsEachTotal(List<Double> parts) {
        return parts.stream().collect(Collectors.groupingBy(total -> total, Collectors.counting())).values().stream()
                        .map(BigInteger::valueOf)
                        .reduce(BigInteger.ZERO, BigInteger::gcd)
                        .intValue()
                > 1;
    }

    static <T> boolean holdsItsSum(List<T> parts, ToDoubleFunction<T> amount) {
        double sum = parts.stream().mapToDouble(amount).sum();
        return parts.stream().mapToDouble(amount).anyMatch(part -> 2 * part == sum);
    }
}
