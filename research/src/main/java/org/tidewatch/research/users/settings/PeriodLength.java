package org.tidewatch.research.users.settings;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.IsoFields;

/** The length of the periods for which users get vectors of their own. */
public enum PeriodLength {
    DAY,
    /** ISO weeks, which start on Monday. */
    WEEK,
    MONTH,
    QUARTER,
    YEAR;

    public LocalDate startOf(LocalDate day) {
        return switch (this) {
            case DAY -> day;
            case WEEK -> day.with(DayOfWeek.MONDAY);
            case MONTH -> day.withDayOfMonth(1);
            case QUARTER -> day.with(IsoFields.DAY_OF_QUARTER, 1);
            case YEAR -> day.withDayOfYear(1);
        };
    }
}
