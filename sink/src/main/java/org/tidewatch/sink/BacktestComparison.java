package org.tidewatch.sink;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Setting;
import org.tidewatch.core.SettingFault;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.alert.Episode;
import org.tidewatch.core.alert.EpisodeKind;
import org.tidewatch.core.alert.Severity;
import org.tidewatch.core.detect.Method;
import org.tidewatch.core.detect.SpikeDetector;
import org.tidewatch.core.time.Period;
import org.tidewatch.core.time.Span;
import org.tidewatch.sink.export.BacktestTable;
import org.tidewatch.sink.export.BacktestTable.Trial;
import org.tidewatch.sink.notes.Triage;
import org.tidewatch.sink.series.StoredDataSet;

/**
 * The episodes that each of some settings would have raised, beside those that a data set has.
 *
 * @param stored how many episodes the data set has for these days
 * @param ofThemes how many of those have only the alerts of themes, which are not judged again and are in no {@link Kept}
 */
public record BacktestComparison(Method method, long days, int stored, int ofThemes, List<Outcome> outcomes) {
    /**
     * What to try, in every combination. An empty list stands for the usual value.
     *
     * @param method null for the data set's own
     * @param budgets false alarms a month
     */
    public record Request(
            @Nullable Method method,
            List<Double> budgets,
            List<Integer> leastAuthors,
            List<Severity> leastSeverities,
            Period period) {}

    /** How many of some stored episodes a setting would have raised too. */
    public record Kept(long kept, long of) {}

    /** {@code realDistress} is a part of {@code real}. */
    public record Outcome(
            Trial trial,
            List<BacktestTable.Row> episodes,
            Kept real,
            Kept realDistress,
            Kept falseAlarms,
            Kept unjudged) {
        /** How many share no day and place with a stored episode. */
        public long newEpisodes() {
            return episodes.stream().filter(row -> row.stored() == null).count();
        }
    }

    private record Raised(Episode episode, Triage.@Nullable Verdict verdict) {
        boolean isOfThemes() {
            return episode.alerts().stream().allMatch(Episode.Member::isOfTheme);
        }
    }

    public static BacktestComparison run(Request request, Store store, StoredDataSet dataSet) {
        String id = dataSet.dataSet().id();
        Span span = spanOf(dataSet, request.period());
        Method method = requireNonNullElse(request.method(), store.baselines().methodOf(id));
        Map<String, Triage.Standing> standings = store.triage().standings(id);
        List<Raised> raised = store
                .episodes()
                .latest(
                        id,
                        dataSet.topics(),
                        EnumSet.of(Episode.State.OPEN, Episode.State.CLOSED),
                        span,
                        Integer.MAX_VALUE)
                .stream()
                .map(episode -> new Raised(
                        episode,
                        standings
                                .getOrDefault(episode.id(), Triage.Standing.UNTOUCHED)
                                .verdict()))
                .toList();
        var backtest = new Backtest(store, dataSet, span);
        var outcomes = new ArrayList<Outcome>();
        for (double budget : orElse(request.budgets(), SpikeDetector.DEFAULT_FALSE_ALARMS)) {
            List<Episode> episodes = backtest.episodes(method, budget);
            for (int authors : orElse(request.leastAuthors(), 0)) {
                for (Severity severity : orElse(request.leastSeverities(), Severity.LOW)) {
                    outcomes.add(outcomeOf(new Trial(budget, authors, severity), episodes, raised));
                }
            }
        }
        return new BacktestComparison(
                method,
                Math.round((double) span.length() / Duration.ofDays(1).toMillis()),
                raised.size(),
                (int) raised.stream().filter(Raised::isOfThemes).count(),
                outcomes);
    }

    private static Outcome outcomeOf(Trial trial, List<Episode> episodes, List<Raised> raised) {
        var rows = new ArrayList<BacktestTable.Row>();
        var kept = new HashSet<String>();
        for (Episode found : episodes) {
            List<Raised> same = sameAmong(raised, found);
            Raised first = same.isEmpty() ? null : same.get(0);
            Episode episode = first == null ? found : withChecksOf(first.episode(), found);
            if (trial.admits(episode)) {
                rows.add(new BacktestTable.Row(
                        trial,
                        episode,
                        first == null ? null : first.episode().id(),
                        first == null ? null : first.verdict()));
                same.forEach(one -> kept.add(one.episode().id()));
            }
        }
        return new Outcome(
                trial,
                rows,
                keptOf(raised, kept, one -> one.verdict() == Triage.Verdict.REAL),
                keptOf(
                        raised,
                        kept,
                        one -> one.verdict() == Triage.Verdict.REAL
                                && one.episode().assessment().kind() == EpisodeKind.DISTRESS),
                keptOf(raised, kept, one -> one.verdict() == Triage.Verdict.FALSE),
                keptOf(raised, kept, one -> one.verdict() == null));
    }

    /** Only a check of the posts finds an item or a ring, and lowers the severity for it. */
    private static Episode withChecksOf(Episode stored, Episode found) {
        EpisodeKind kind = stored.assessment().kind();
        return kind == EpisodeKind.SPREADING || kind == EpisodeKind.COORDINATED
                ? found.with(stored.assessment())
                : found;
    }

    private static Kept keptOf(List<Raised> raised, Set<String> kept, Predicate<Raised> wanted) {
        List<String> ids = raised.stream()
                .filter(wanted)
                .filter(one -> !one.isOfThemes())
                .map(one -> one.episode().id())
                .toList();
        return new Kept(ids.stream().filter(kept::contains).count(), ids.size());
    }

    private static <T> List<T> orElse(List<T> chosen, T usual) {
        return chosen.isEmpty() ? List.of(usual) : chosen.stream().distinct().toList();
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

    private static List<Raised> sameAmong(List<Raised> raised, Episode episode) {
        Span span = episode.span();
        return raised.stream()
                .filter(one -> {
                    Episode other = one.episode();
                    return other.span().from() < span.to()
                            && span.from() < other.span().to()
                            && !Collections.disjoint(other.topics(), episode.topics())
                            && !Collections.disjoint(placesOf(other), placesOf(episode));
                })
                .toList();
    }

    /** No place counts as one. */
    private static List<String> placesOf(Episode episode) {
        return episode.alerts().stream().map(Episode.Member::place).distinct().toList();
    }
}
