package org.tidewatch.core.table;

import java.time.LocalDate;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.tidewatch.core.time.Period;

/**
 * Dated values. A date that is missing has no entry.
 *
 * @param amountName what the amounts count, such as posts
 * @param percent whether the values are percentages
 * @param datedByStart whether the table itself shows that each date starts its period, as one of ISO weeks does
 */
public record DatedSeries(
        String name, String amountName, boolean percent, boolean datedByStart, NavigableMap<LocalDate, Ratio> values) {
    /** A day that lost only a few minutes, as in a restart, is as good as whole. */
    public static final double LEAST_COVERAGE = 0.95;
    /**
     * A value that can be pooled with those of other days. A share is its count over a hundredth of its total, a mean is
     * its sum over its weight, and a plain value has a base of one.
     */
    public record Ratio(double amount, double base) {
        public double value() {
            return amount / base;
        }

        public Ratio plus(Ratio other) {
            return new Ratio(amount + other.amount, base + other.base);
        }
    }

    /** May have no values. */
    public DatedSeries within(Period dates) {
        var kept = new TreeMap<>(values);
        kept.keySet().removeIf(date -> !dates.contains(date));

        return new DatedSeries(name, amountName, percent, datedByStart, kept);
    }

    public String extent() {
        return "%s (%s to %s)".formatted(name, values.firstKey(), values.lastKey());
    }

    /** The median number of days from one date to the next. */
    public int spacing() {
        long[] days = values.keySet().stream().mapToLong(LocalDate::toEpochDay).toArray();
        long[] gaps = IntStream.range(1, days.length)
                .mapToLong(i -> days[i] - days[i - 1])
                .sorted()
                .toArray();
        return gaps.length == 0 ? 1 : (int) gaps[(gaps.length - 1) / 2];
    }

    /** The days from first to last as one, if at least this many of them are known. */
    public Optional<Ratio> pooled(LocalDate first, LocalDate last, long fewest) {
        Ratio sum = new Ratio(0, 0);
        int known = 0;
        for (Ratio day : values.subMap(first, true, last, true).values()) {
            sum = sum.plus(day);
            known++;
        }
        return known < fewest ? Optional.empty() : Optional.of(sum);
    }

    /** As in a poll's table, which says 53% and not of how many. */
    public boolean isPercentWithNoTotal() {
        return percent && amountName.equals(differenceUnit());
    }

    /** How a difference in this series is spoken of. */
    public String differenceUnit() {
        return percent ? "percentage points of " + name : name;
    }
}
