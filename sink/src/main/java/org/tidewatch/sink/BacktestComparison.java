package org.tidewatch.sink;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Setting;
import org.tidewatch.core.SettingFault;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.alert.Episode;
import org.tidewatch.core.detect.Method;
import org.tidewatch.core.detect.SpikeDetector;
import org.tidewatch.core.time.Period;
import org.tidewatch.core.time.Span;
import org.tidewatch.sink.export.BacktestTable;
import org.tidewatch.sink.series.StoredDataSet;

/**
 * The episodes that each of some false-alarm budgets would have raised, beside those that a data set has.
 *
 * @param stored how many episodes the data set has for these days
 */
public record BacktestComparison(Method method, long days, int stored, List<Outcome> outcomes) {
    /**
     * What to try.
     *
     * @param method null for the data set's own
     * @param budgets false alarms a month; empty for the usual budget
     */
    public record Request(@Nullable Method method, List<Double> budgets, Period period) {}

    public record Outcome(double budget, List<BacktestTable.Row> episodes) {
        /** How many share no day and place with a stored episode. */
        public long newEpisodes() {
            return episodes.stream().filter(row -> row.stored() == null).count();
        }
    }

    public static BacktestComparison run(Request request, Store store, StoredDataSet dataSet) {
        String id = dataSet.dataSet().id();
        Span span = spanOf(dataSet, request.period());
        Method method = requireNonNullElse(request.method(), store.baselines().methodOf(id));
        List<Episode> raised = store.episodes()
                .latest(
                        id,
                        dataSet.topics(),
                        EnumSet.of(Episode.State.OPEN, Episode.State.CLOSED),
                        span,
                        Integer.MAX_VALUE);
        var backtest = new Backtest(store, dataSet, span);
        List<Double> budgets =
                request.budgets().isEmpty() ? List.of(SpikeDetector.DEFAULT_FALSE_ALARMS) : request.budgets();
        return new BacktestComparison(
                method,
                Math.round((double) span.length() / Duration.ofDays(1).toMillis()),
                raised.size(),
                budgets.stream()
                        .map(budget -> new Outcome(
                                budget,
                                backtest.episodes(method, budget).stream()
                                        .map(episode ->
                                                new BacktestTable.Row(budget, episode, sameAmong(raised, episode)))
                                        .toList()))
                        .toList());
    }

    private static Span spanOf(StoredDataSet dataSet, Period period) {
        String name = "'" + dataSet.dataSet().name() + "'";
        if (dataSet.days() == null) {
            throw new TidewatchException(name + " has no day yet.");
        }
        var from = new Setting("from");
        return period.clip(List.of(dataSet.days()), dataSet.calendar()).stream()
                .findFirst()
                .orElseThrow(() -> new SettingFault(
                        from,
                        "%s has no day within %s and %s. The list of data sets shows its days."
                                .formatted(name, from, new Setting("to"))));
    }

    private static @Nullable String sameAmong(List<Episode> raised, Episode episode) {
        Span span = episode.span();
        return raised.stream()
                .filter(other -> !Collections.disjoint(other.topics(), episode.topics())
                        && other.span().from() < span.to()
                        && span.from() < other.span().to()
                        && !Collections.disjoint(placesOf(other), placesOf(episode)))
                .map(Episode::id)
                .findFirst()
                .orElse(null);
    }

    /** No place counts as one. */
    private static List<String> placesOf(Episode episode) {
        return episode.alerts().stream().map(Episode.Member::place).distinct().toList();
    }
}
