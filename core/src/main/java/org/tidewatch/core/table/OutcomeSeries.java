package org.tidewatch.core.table;

import java.time.LocalDate;
import java.util.List;
import java.util.TreeMap;

/**
 * A series from outside, each of whose values knows its days.
 *
 * @param period such as "day" or "week"
 * @param values by time
 */
public record OutcomeSeries(String name, String amountName, boolean percent, String period, List<Value> values) {
    /** Both days are included. */
    public record Value(LocalDate first, LocalDate last, DatedSeries.Ratio ratio) {}

    public DatedSeries dated() {
        var byFirstDay = new TreeMap<LocalDate, DatedSeries.Ratio>();
        values.forEach(value -> byFirstDay.put(value.first(), value.ratio()));
        return new DatedSeries(name, amountName, percent, true, byFirstDay);
    }
}
