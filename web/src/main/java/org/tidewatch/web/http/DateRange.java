package org.tidewatch.web.http;

import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;
import org.tidewatch.sink.series.StoredDataSet;

/** Local days, with both ends included. */
public record DateRange(LocalDate from, LocalDate to) {
    public static final DateRange ALWAYS = new DateRange(LocalDate.of(1, 1, 1), LocalDate.of(9999, 12, 31));

    /** The days that a data set has rows for. */
    public static Optional<DateRange> of(StoredDataSet stored) {
        Calendar calendar = stored.calendar();
        return Optional.ofNullable(stored.days())
                .map(days -> new DateRange(calendar.dateOf(days.from()), calendar.dateOf(days.to() - 1)));
    }

    public long days() {
        return ChronoUnit.DAYS.between(from, to) + 1;
    }

    /** The day of this range that is nearest to the given one. */
    public LocalDate nearest(LocalDate date) {
        return date.isBefore(from) ? from : date.isAfter(to) ? to : date;
    }

    /** The whole buckets that these days touch. */
    public Span span(Calendar calendar, Grain grain) {
        return new Span(
                calendar.bucketOf(grain, calendar.startOf(from)).start(),
                calendar.bucketOf(grain, calendar.startOf(to.plusDays(1)) - 1).end());
    }
}
