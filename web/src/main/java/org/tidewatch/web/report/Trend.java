package org.tidewatch.web.report;

import java.time.LocalDate;
import java.time.Period;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.tidewatch.core.report.Disclosure;
import org.tidewatch.core.report.Usual;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.validation.Interval;
import org.tidewatch.sink.correction.SeriesCorrections;
import org.tidewatch.sink.series.StoredRow;
import org.tidewatch.web.report.Bulletin.Figure;
import org.tidewatch.web.report.Bulletin.Week;
import org.tidewatch.web.report.Rates.Comparison;

/**
 * A bulletin's week and those before it. Counts are read through {@link Disclosure} alone, so rates and comparisons
 * say nothing of a withheld one.
 *
 * @param rows by their Monday
 */
record Trend(Map<LocalDate, StoredRow> rows, LocalDate monday, SeriesCorrections corrections) {
    private static final int DAYS = 7;

    List<Week> weeks() {
        var weeks = new ArrayList<Week>();
        SeriesVersion version = null;
        for (LocalDate start : mondays()) {
            StoredRow row = rows.get(start);
            if (row == null) {
                weeks.add(new Week(start, 0, false, false, Map.of(), false));
            } else {
                boolean changed = version != null && !version.equals(row.version());
                weeks.add(new Week(
                        start,
                        row.row().coverage(),
                        changed,
                        row.version().seeded(),
                        figuresOf(row),
                        row.row().leftOut() > 0));
                version = row.version();
            }
        }
        return weeks;
    }

    /** With the earlier weeks of the same version that were well collected, if this one was. */
    Map<String, Comparison> comparisons() {
        var comparisons = new LinkedHashMap<String, Comparison>();
        StoredRow own = rows.get(monday);
        if (own == null || !Rates.isComparable(own.row())) {
            return comparisons;
        }
        List<StoredRow> earlier = mondays().stream()
                .filter(monday::isAfter)
                .map(rows::get)
                .filter(row -> row != null && row.version().equals(own.version()) && Rates.isComparable(row.row()))
                .toList();
        rated(own).forEach((signal, figure) -> {
            if (figure.count() != null) {
                new Rates(corrections, own, signal)
                        .compare(figure.count(), exposureOf(own, signal, figure), ratesIn(earlier, signal))
                        .ifPresent(comparison -> comparisons.put(signal, comparison));
            }
        });
        return comparisons;
    }

    private List<LocalDate> mondays() {
        return monday.minusWeeks(Usual.MOST_WEEKS)
                .datesUntil(monday.plusDays(1), Period.ofWeeks(1))
                .toList();
    }

    private Map<String, Figure> figuresOf(StoredRow row) {
        var figures = new LinkedHashMap<String, Figure>();
        published(row).forEach((signal, figure) -> {
            Disclosure.Figure rated = Disclosure.forRate(row.row().tally(), signal, figure);
            double exposure = exposureOf(row, signal, rated);
            Long count = rated.count();
            Rates.Rate rate =
                    count == null || exposure == 0 ? null : new Rates(corrections, row, signal).of(count, exposure);
            Interval interval =
                    rate == null || signal.equals(Measures.POSTS) || row.row().leftOut() == 0
                            ? null
                            : Interval.ofShare(Math.min(1, rate.value()), exposure);
            figures.put(
                    signal,
                    new Figure(
                            Disclosure.stateToTell(signal, figure.state()),
                            figure.count(),
                            figure.total(),
                            rate,
                            interval == null ? null : new Bulletin.Range(interval.low(), interval.high())));
        });
        return figures;
    }

    /** A small count stands in as half the least, which leaves a median true while most weeks are shown. */
    private static double[] ratesIn(List<StoredRow> weeks, String signal) {
        var rates = new ArrayList<Double>();
        int shown = 0;
        for (StoredRow week : weeks) {
            Disclosure.Figure figure = rated(week).get(signal);
            double exposure = figure == null ? 0 : exposureOf(week, signal, figure);
            if (figure != null && exposure > 0 && figure.state() != Disclosure.State.PROTECTING) {
                rates.add((figure.count() == null ? Disclosure.LEAST / 2.0 : figure.count()) / exposure);
                shown += figure.count() == null ? 0 : 1;
            }
        }
        return 2 * shown > weeks.size()
                ? rates.stream().mapToDouble(rate -> rate).toArray()
                : new double[0];
    }

    private static Map<String, Disclosure.Figure> published(StoredRow row) {
        return Disclosure.of(row.row().tally(), row::measures);
    }

    private static Map<String, Disclosure.Figure> rated(StoredRow row) {
        Map<String, Disclosure.Figure> figures = published(row);
        figures.replaceAll((signal, figure) -> Disclosure.forRate(row.row().tally(), signal, figure));
        return figures;
    }

    private static double exposureOf(StoredRow row, String signal, Disclosure.Figure figure) {
        return signal.equals(Measures.POSTS)
                ? DAYS * row.row().coverage()
                : Objects.requireNonNullElse(figure.total(), 0L);
    }
}
