package org.tidewatch.research.association;

import static org.tidewatch.research.ResearchSettings.DATED;
import static org.tidewatch.research.ResearchSettings.FROM;
import static org.tidewatch.research.ResearchSettings.TO;
import static org.tidewatch.research.ResearchSettings.WEEKLY;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.table.DatedSeries;
import org.tidewatch.core.table.DatedSeries.Ratio;
import org.tidewatch.core.time.Period;
import org.tidewatch.research.association.AssociationRequest.Dated;
import org.tidewatch.research.association.Timeline.Span;

/**
 * The outcome's periods, each with the signal at every lag. Nothing is filled in: a period that lacks one is left out.
 *
 * @param leftOut periods within the chosen dates that lack the signal
 */
record Alignment(DatedSeries outcome, Timeline timeline, List<Row> rows, int leftOut) {
    /** A week may lack one day of the signal, and a month four. */
    private static final double LEAST_KNOWN = 0.85;

    record Row(LocalDate date, Span span, Ratio outcome, List<Double> signal) {}

    static Alignment of(@Nullable DatedSeries wholeSignal, DatedSeries wholeOutcome, AssociationRequest question) {
        DatedSeries signal = wholeSignal == null ? null : within(wholeSignal, question.dates());
        DatedSeries given = within(wholeOutcome, question.dates());
        DatedSeries outcome = question.byWeek() ? Timeline.weeksOf(given) : given;
        boolean pooled = signal == null || signal.spacing() == 1;
        // DatedSeries that share their dates need not say what the dates stand for.
        boolean datedAlike = signal != null && !pooled && !signal.datedByStart() && question.event() == null;
        Timeline timeline =
                question.byWeek() ? Timeline.isoWeeks() : Timeline.of(outcome, datedOf(outcome, question), datedAlike);
        if (signal != null
                && !pooled
                && Math.abs(signal.spacing() - timeline.daysInPeriod()) > 0.1 * signal.spacing()) {
            throw new TidewatchException(
                    ("%s has a value about every %d days, and %s every %s; give a daily signal, or pool a daily outcome with "
                                    + WEEKLY)
                            .formatted(signal.name(), signal.spacing(), outcome.name(), timeline.periodName()));
        }
        Dated signalDated = signal == null
                ? Dated.START
                : Timeline.of(signal, datedOf(signal, question), !outcome.datedByStart())
                        .dated();
        var rows = new ArrayList<Row>();
        int leftOut = 0;
        for (Map.Entry<LocalDate, Ratio> entry : outcome.values().entrySet()) {
            LocalDate date = entry.getKey();
            List<Double> lagged = signal == null
                    ? List.of()
                    : question.lags().stream()
                            .map(lag -> timeline.span(date, lag))
                            .flatMap(span ->
                                    (pooled ? pooledIn(signal, span) : valueOf(signal, span, signalDated)).stream())
                            .map(Ratio::value)
                            .toList();
            if (signal == null || lagged.size() == question.lags().size()) {
                rows.add(new Row(date, timeline.span(date, 0), entry.getValue(), lagged));
            } else {
                leftOut++;
            }
        }
        if (signal != null && rows.isEmpty() && leftOut > 0) {
            throw new TidewatchException("No period of %s has %s at every lag%s"
                    .formatted(
                            outcome.extent(),
                            signal.extent(),
                            pooled
                                    ? ""
                                    : "; a signal that is not daily must have the outcome's periods, so check " + DATED
                                            + " or give its days"));
        }
        return new Alignment(outcome, timeline, rows, leftOut);
    }

    /** How many periods each row lies after the one before. */
    int[] steps() {
        return IntStream.range(0, rows.size())
                .map(i -> i == 0
                        ? 1
                        : timeline.periodsBetween(
                                rows.get(i - 1).date(), rows.get(i).date()))
                .toArray();
    }

    double[] column(ToDoubleFunction<Row> value) {
        return rows.stream().mapToDouble(value).toArray();
    }

    private static Optional<Ratio> pooledIn(DatedSeries daily, Span span) {
        return daily.pooled(span.first(), span.last(), (long) Math.ceil(LEAST_KNOWN * span.days()));
    }

    private static Optional<Ratio> valueOf(DatedSeries signal, Span span, Dated dated) {
        return Optional.ofNullable(signal.values().get(dated == Dated.END ? span.last() : span.first()));
    }

    /** The user speaks only for a table that does not. */
    private static @Nullable Dated datedOf(DatedSeries series, AssociationRequest question) {
        return series.datedByStart() ? Dated.START : question.dated();
    }

    private static DatedSeries within(DatedSeries series, Period dates) {
        DatedSeries kept = series.within(dates);
        if (kept.values().isEmpty()) {
            throw new TidewatchException(series.extent() + " has no value within " + FROM + " and " + TO);
        }
        return kept;
    }
}
