package org.tidewatch.research.association;

import static org.tidewatch.research.ResearchSettings.DATED;
import static org.tidewatch.research.ResearchSettings.FROM;
import static org.tidewatch.research.ResearchSettings.TO;
import static org.tidewatch.research.ResearchSettings.WEEKLY;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.table.DatedSeries;
import org.tidewatch.core.table.DatedSeries.Ratio;
import org.tidewatch.core.time.Period;
import org.tidewatch.research.association.AssociationRequest.Dated;
import org.tidewatch.research.association.Timeline.Span;

/**
 * The outcome's periods, each with every signal at every lag, and the covariates. Nothing is filled in: a period that lacks one is left out.
 *
 * @param leftOut periods within the chosen dates that lack a signal or a covariate
 */
record Alignment(
        List<DatedSeries> signals,
        List<DatedSeries> covariates,
        DatedSeries outcome,
        Timeline timeline,
        List<Row> rows,
        int leftOut) {
    /** A week may lack one day of the signal, and a month four. */
    private static final double LEAST_KNOWN = 0.85;

    /** @param signals for each signal, its value at each lag */
    record Row(LocalDate date, Span span, Ratio outcome, List<List<Ratio>> signals, List<Ratio> covariates) {
        /** At the first lag. */
        double signal(int number) {
            return signals.get(number).get(0).value();
        }
    }

    static Alignment of(
            List<DatedSeries> signals,
            List<DatedSeries> covariates,
            DatedSeries wholeOutcome,
            AssociationRequest question) {
        DatedSeries given = within(wholeOutcome, question.dates());
        DatedSeries outcome = question.byWeek() ? Timeline.weeksOf(given) : given;
        // Series that share their dates need not say what the dates stand for.
        boolean datedAlike = !signals.isEmpty()
                && question.event() == null
                && question.holidays() == null
                && Stream.concat(signals.stream(), covariates.stream())
                        .allMatch(series -> series.spacing() > 1 && !series.datedByStart());
        Timeline timeline =
                question.byWeek() ? Timeline.isoWeeks() : Timeline.of(outcome, datedOf(outcome, question), datedAlike);
        Function<DatedSeries, Function<Span, Optional<Ratio>>> reader =
                series -> reader(series, outcome, timeline, question);
        var ofSignals = signals.stream().map(reader).toList();
        var ofCovariates = covariates.stream().map(reader).toList();

        var rows = new ArrayList<Row>();
        outcome.values().forEach((date, value) -> {
            Span span = timeline.span(date, 0);
            List<List<Ratio>> lagged = ofSignals.stream()
                    .map(signal -> question.lags().stream()
                            .flatMap(lag -> signal.apply(timeline.span(date, lag)).stream())
                            .toList())
                    .toList();
            List<Ratio> others = ofCovariates.stream()
                    .flatMap(covariate -> covariate.apply(span).stream())
                    .toList();
            if (others.size() == covariates.size()
                    && lagged.stream()
                            .allMatch(known -> known.size() == question.lags().size())) {
                rows.add(new Row(date, span, value, lagged, others));
            }
        });
        List<DatedSeries> needed =
                Stream.concat(signals.stream(), covariates.stream()).toList();
        if (rows.isEmpty() && !outcome.values().isEmpty()) {
            throw new TidewatchException("No period of %s has %s at every lag%s"
                    .formatted(
                            outcome.extent(),
                            needed.stream()
                                    .map(series ->
                                            within(series, question.dates()).extent())
                                    .collect(Collectors.joining(" and ")),
                            needed.stream().allMatch(series -> series.spacing() == 1)
                                    ? ""
                                    : "; a signal that is not daily must have the outcome's periods, so check " + DATED
                                            + " or give its days"));
        }
        return new Alignment(
                signals, covariates, outcome, timeline, rows, outcome.values().size() - rows.size());
    }

    /** Gives a signal's or a covariate's value in a period of the outcome. */
    private static Function<Span, Optional<Ratio>> reader(
            DatedSeries whole, DatedSeries outcome, Timeline timeline, AssociationRequest question) {
        DatedSeries series = within(whole, question.dates());
        int spacing = series.spacing();
        if (spacing == 1) {
            return span -> pooledIn(series, span);
        }
        if (Math.abs(spacing - timeline.daysInPeriod()) > 0.1 * spacing) {
            throw new TidewatchException(
                    ("%s has a value about every %d days, and %s every %s; give a daily signal, or pool a daily outcome with "
                                    + WEEKLY)
                            .formatted(series.name(), spacing, outcome.name(), timeline.periodName()));
        }
        Dated dated = Timeline.of(series, datedOf(series, question), !outcome.datedByStart())
                .dated();
        return span -> valueOf(series, span, dated);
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
