package org.tidewatch.web.report;

import io.javalin.http.Context;
import io.javalin.http.Handler;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.report.Base;
import org.tidewatch.core.report.ShareRules;
import org.tidewatch.core.report.Usual;
import org.tidewatch.core.seed.Seed;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;
import org.tidewatch.sink.SeriesStore;
import org.tidewatch.sink.correction.Corrections;
import org.tidewatch.sink.correction.SeriesCorrections;
import org.tidewatch.sink.series.DataSetState;
import org.tidewatch.sink.series.StoredRow;
import org.tidewatch.web.catalog.NamedSeries;
import org.tidewatch.web.report.Rates.Comparison;
import org.tidewatch.web.report.Rates.Rate;

/** {@code GET /overview}: a series' last seven finished days, against the weeks before them. */
record OverviewEndpoint(SeriesStore store, Corrections corrections) implements Handler {
    private static final int WEEK = 7;
    /** With fewer, the weekdays that are left would decide the comparison. */
    private static final int FEWEST_DAYS = 5;

    /** {@code days} is how many of the seven were collected well enough to count, in the last one's version. */
    record Response(
            @Nullable LocalDate from,
            @Nullable LocalDate to,
            int days,
            Map<String, Figure> signals,
            Map<String, Integer> warmingUp,
            int provisionalDays,
            List<History> history,
            boolean detectionBehind,
            @Nullable Scoring scoring,
            List<Gap> gaps) {}

    /** A source's seed. */
    record History(String source, Seed.State state, String text) {}

    record Figure(
            long count, Base base, Rate rate, @Nullable Comparison comparison) {}

    @Override
    public void handle(Context context) {
        var series = NamedSeries.of(NamedSeries.parametersOf(context), store);
        Map<String, Integer> warmingUp = store.baselines().warmingUp(series.dataSetId());
        int provisional = series.stored().dataSet().kind() == DataSet.Kind.LIVE
                ? store.baselines().methodOf(series.dataSetId()).provisionalDays()
                : 0;
        List<History> history = store.seeds().of(series.dataSetId()).stream()
                .map(seed -> new History(
                        seed.source(),
                        seed.state(),
                        seed.state() == Seed.State.FAILED
                                ? seed.with(seed.state(), "The Data page says why.")
                                        .inWords()
                                : seed.inWords()))
                .toList();
        Calendar calendar = series.stored().calendar();
        Span stored = series.stored().days();
        List<StoredRow> days = stored == null ? List.of() : finishedDays(series, stored);
        Scoring scoring =
                stored == null ? null : Scoring.of(store, series, stored).orElse(null);
        if (days.isEmpty()) {
            context.json(
                    new Response(null, null, 0, Map.of(), warmingUp, provisional, history, false, scoring, List.of()));
            return;
        }
        StoredRow last = days.get(days.size() - 1);
        LocalDate to = calendar.dateOf(last.row().bucket().start());
        SeriesCorrections labels = corrections.of(series.dataSetId(), series.topic(), series.slice());
        var figures = new LinkedHashMap<String, Figure>();
        last.forEachSignal((signal, row) -> last.seenBy(signal).ifPresent(asOf -> {
            TreeMap<Long, List<StoredRow>> weeks = weeksAgo(days, signal, asOf, calendar);
            List<StoredRow> latest = weeks.getOrDefault(0L, List.of());
            List<List<StoredRow>> earlier = weeks.subMap(1L, Usual.MOST_WEEKS + 1L).values().stream()
                    .filter(week -> Math.min(week.size(), latest.size()) >= FEWEST_DAYS)
                    .toList();
            if (exposureOf(latest, signal) > 0) {
                figures.put(signal, figure(new Rates(labels, asOf, signal), latest, earlier));
            }
        }));
        int counted = weeksAgo(days, Measures.POSTS, last, calendar)
                .getOrDefault(0L, List.of())
                .size();
        // A whole day's grace, so that only a detection that has stalled is called behind.
        boolean behind = series.stored().state() == DataSetState.RUNNING
                && store.baselines().lookedAt(series.dataSetId())
                        < last.row().bucket().start();
        context.json(new Response(
                to.minusDays(WEEK - 1),
                to,
                counted,
                figures,
                warmingUp,
                provisional,
                history,
                behind,
                scoring,
                Gap.in(days, calendar)));
    }

    /** The days that can be compared with the last for a signal, by how many whole weeks before it they are. */
    private static TreeMap<Long, List<StoredRow>> weeksAgo(
            List<StoredRow> days, String signal, StoredRow last, Calendar calendar) {
        LocalDate to = calendar.dateOf(last.row().bucket().start());
        return days.stream()
                .flatMap(day -> day.seenBy(signal).stream())
                .filter(day -> day.row().series().equals(last.row().series()) && Rates.isComparable(day.row()))
                .collect(Collectors.groupingBy(
                        day -> ChronoUnit.DAYS.between(
                                        calendar.dateOf(day.row().bucket().start()), to)
                                / WEEK,
                        TreeMap::new,
                        Collectors.toList()));
    }

    /** All of an archive's, since a gap anywhere in it matters. Of a stream, those that a comparison can use. */
    private List<StoredRow> finishedDays(NamedSeries series, Span stored) {
        Calendar calendar = series.stored().calendar();
        LocalDate end = calendar.dateOf(stored.to());
        boolean archive = series.stored().dataSet().kind() == DataSet.Kind.REPLAY;
        var span = new Span(
                archive ? stored.from() : calendar.startOf(end.minusWeeks(Usual.MOST_WEEKS + 2)),
                calendar.startOf(end));
        return series.line(store, Grain.DAY, span).stream()
                .filter(day -> day.row().stage() != Stage.OPEN)
                .toList();
    }

    private static Figure figure(Rates rates, List<StoredRow> latest, List<List<StoredRow>> earlier) {
        String signal = rates.signal();
        long count = sumOf(latest, signal);
        double exposure = exposureOf(latest, signal);
        double[] before = earlier.stream()
                .filter(week -> isEnough(exposureOf(week, signal), signal))
                .mapToDouble(week -> sumOf(week, signal) / exposureOf(week, signal))
                .toArray();
        return new Figure(
                count,
                latest.stream()
                        .map(day -> Base.of(day.version(), day.row(), signal))
                        .reduce(Base::plus)
                        .orElseThrow(),
                rates.of((double) count, exposure),
                isEnough(exposure, signal)
                        ? rates.compare((double) count, exposure, before).orElse(null)
                        : null);
    }

    /** The volume is a number for each day, and no share. */
    private static boolean isEnough(double exposure, String signal) {
        return signal.equals(Measures.POSTS) ? exposure > 0 : !ShareRules.isTooFew(Math.round(exposure));
    }

    private static double exposureOf(List<StoredRow> days, String signal) {
        return signal.equals(Measures.POSTS)
                ? days.stream().mapToDouble(day -> day.row().coverage()).sum()
                : days.stream()
                        .mapToLong(day -> Objects.requireNonNull(day.row().totalOf(signal))
                                .count())
                        .sum();
    }

    private static long sumOf(List<StoredRow> days, String measure) {
        return days.stream()
                .mapToLong(day -> day.row().amountOf(measure).count())
                .sum();
    }
}
