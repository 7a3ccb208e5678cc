package org.tidewatch.research.association;

import static java.time.temporal.ChronoUnit.DAYS;
import static java.util.Objects.requireNonNullElse;
import static org.tidewatch.research.ResearchSettings.DATED;
import static org.tidewatch.research.ResearchSettings.WEEKLY;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.table.DatedSeries;
import org.tidewatch.core.table.DatedSeries.Ratio;
import org.tidewatch.research.association.AssociationRequest.Dated;

/** The periods that an outcome's dates stand for: days, weeks, months, or the usual gap between irregular dates. */
final class Timeline {
    /** Both days are included. */
    record Span(LocalDate first, LocalDate last) {
        long days() {
            return DAYS.between(first, last) + 1;
        }

        double middle() {
            return (first.toEpochDay() + last.toEpochDay()) / 2.0;
        }
    }

    private final int step;
    private final boolean monthly;
    private final Dated dated;

    private Timeline(int step, boolean monthly, Dated dated) {
        this.step = step;
        this.monthly = monthly;
        this.dated = dated;
    }

    /** @param dated may be unknown where the dates themselves show it, or where either would do */
    static Timeline of(DatedSeries outcome, @Nullable Dated dated, boolean eitherWillDo) {
        int step = outcome.spacing();
        Set<LocalDate> dates = outcome.values().keySet();
        boolean aboutMonthly = step >= 28 && step <= 31;
        if (aboutMonthly && dated != Dated.END && dates.stream().allMatch(date -> date.getDayOfMonth() == 1)) {
            return new Timeline(step, true, Dated.START);
        }
        if (aboutMonthly
                && dated != Dated.START
                && dates.stream().allMatch(date -> date.plusDays(1).getDayOfMonth() == 1)) {
            return new Timeline(step, true, Dated.END);
        }
        if (step > 1 && dated == null && !eitherWillDo) {
            throw new TidewatchException(
                    ("%s has a value about every %d days; say whether a date is the first or the last day of its period with "
                                    + DATED + " start or " + DATED + " end")
                            .formatted(outcome.name(), step));
        }
        return new Timeline(step, false, requireNonNullElse(dated, Dated.START));
    }

    /** A daily series as its whole ISO weeks, dated by their Mondays. */
    static DatedSeries weeksOf(DatedSeries days) {
        if (days.spacing() > 1) {
            throw new TidewatchException(WEEKLY + " pools days, and " + days.name() + " is not daily; leave it out");
        }
        var weeks = new TreeMap<LocalDate, Ratio>();
        for (LocalDate day : days.values().keySet()) {
            if (day.getDayOfWeek() == DayOfWeek.MONDAY) {
                days.pooled(day, day.plusDays(6), 7).ifPresent(week -> weeks.put(day, week));
            }
        }
        return new DatedSeries(
                days.percent() ? days.name() : days.name() + " a day", days.amountName(), days.percent(), true, weeks);
    }

    static Timeline isoWeeks() {
        return new Timeline(7, false, Dated.START);
    }

    boolean isDaily() {
        return step == 1;
    }

    double daysInPeriod() {
        return monthly ? 365.25 / 12 : step;
    }

    String periodName() {
        return monthly ? "month" : step == 1 ? "day" : step == 7 ? "week" : step + "-day period";
    }

    /** The period this many before that of the date. */
    Span span(LocalDate date, int lag) {
        if (monthly) {
            LocalDate first = date.withDayOfMonth(1).minusMonths(lag);
            return new Span(first, first.plusMonths(1).minusDays(1));
        }
        LocalDate first = date.minusDays((long) lag * step + (dated == Dated.END ? step - 1 : 0));
        return new Span(first, first.plusDays(step - 1));
    }

    Dated dated() {
        return dated;
    }

    /** Irregular dates count as the nearest whole number of periods apart. */
    int periodsBetween(LocalDate earlier, LocalDate later) {
        return (int) Math.max(1, Math.round(DAYS.between(earlier, later) / daysInPeriod()));
    }
}
