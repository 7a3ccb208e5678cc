package org.tidewatch.core.detect;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.ToDoubleFunction;
import org.tidewatch.core.alert.Alert;
import org.tidewatch.core.alert.Alert.Unit;
import org.tidewatch.core.alert.AlertUpdate;
import org.tidewatch.core.report.Disclosure;
import org.tidewatch.core.report.ShareRules;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.Task;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.time.Grain;

/**
 * Judges the hours and days of every signal of a series, each from itself and earlier buckets only. Rows are given for
 * one series and one grain at a time, in time order, and those of a place as {@link PlaceVolume} gives them.
 *
 * @param method for days; hours have one of their own
 * @param falseAlarms how many a month the whole data set may raise when nothing is going on
 * @param provisional whether a series is judged cautiously during its warm-up, as those of a live run are
 */
public record SpikeDetector(Method method, double falseAlarms, String zone, boolean provisional) {
    /** The covered days that a provisional alert needs. */
    public static final int PROVISIONAL_AFTER_DAYS = Provisional.FEWEST_DAYS;

    public static final double DEFAULT_FALSE_ALARMS = 2;
    public static final double FEWEST_FALSE_ALARMS = 0.01;
    public static final double MOST_FALSE_ALARMS = 100;
    public static final String BUDGETS = "from 0.01 to 100";
    /** A bucket with less is neither judged nor learned from. */
    public static final double LEAST_COVERAGE = 0.9;

    /** Fewer would be a statement about persons rather than a population. */
    static final int LEAST_OBSERVED = 5;

    /** Older days would hold about a tenth of the weight in weekday factors and noise, and none in the level. */
    private static final int HISTORY_DAYS = 364;

    /** A series' alerts, and its {@link AlertUpdate.Verdict#nearMisses}, each in time order. */
    public record Findings(List<Alert> alerts, List<Alert> nearMisses) {}

    public SpikeDetector(Method method, double falseAlarms, String zone) {
        this(method, falseAlarms, zone, false);
    }

    public static SpikeDetector defaults(String zone) {
        return new SpikeDetector(Method.ADAPTIVE, DEFAULT_FALSE_ALARMS, zone);
    }

    public static double requireBudget(double falseAlarms) {
        if (falseAlarms >= FEWEST_FALSE_ALARMS && falseAlarms <= MOST_FALSE_ALARMS) {
            return falseAlarms;
        }
        throw new IllegalArgumentException("false_alarms_per_month is not " + BUDGETS);
    }

    /** From when rows are needed to judge the buckets from a time on. For days, older ones would change very little. */
    public static long historyFor(Grain grain, long from) {
        // An hour's history ends where its day begins.
        Duration needed = Duration.ofDays(grain == Grain.HOUR ? Hourly.HISTORY_DAYS + 2 : HISTORY_DAYS);
        return Math.max(from, needed.toMillis()) - needed.toMillis();
    }

    /** False for a row with too few posts for any of its signals to alert, whatever its history. */
    public static boolean mayAlert(SignalRow row) {
        return hasEnough(row, Measures.POSTS);
    }

    /** An alert in a place names that place, so it needs as many people as any figure of one. A seeded row never alerts. */
    private static boolean hasEnough(SignalRow row, String signal) {
        if (row.series().seeded()) {
            return false;
        }
        Amount amount = row.amountOf(signal);
        return row.series().slice().placed() ? !Disclosure.isOfFew(amount) : amount.count() >= LEAST_OBSERVED;
    }

    /** For a series that has no earlier version. */
    public Findings judge(List<SignalRow> rows, long from, long clock, Watchlist watchlist) {
        return judge(rows, CarriedHistory.NONE, from, clock, watchlist);
    }

    /**
     * Judges the buckets that start at {@code from} or later.
     *
     * @param clock how far the rows have been counted, which tells how much of an open hour has passed
     */
    public Findings judge(List<SignalRow> rows, CarriedHistory carried, long from, long clock, Watchlist watchlist) {
        var alerts = new ArrayList<Alert>();
        var nearMisses = new ArrayList<Alert>();
        var found = new Findings(alerts, nearMisses);
        Watchlist.SIGNALS.forEach(signal -> judge(rows, carried, signal, from, clock, watchlist, found));
        // Each version of a custom task has a baseline of its own.
        for (List<SignalRow> own : SignalRow.customSeriesIn(rows)) {
            CustomTask task = own.get(own.size() - 1).custom().get(0).task();
            CarriedHistory ofTask = carried.seenBy(task);
            task.watched().forEach(signal -> judge(own, ofTask, signal, from, clock, watchlist, found));
        }
        Comparator<Alert> byTime =
                Comparator.comparingLong(alert -> alert.bucket().start());
        alerts.sort(byTime);
        nearMisses.sort(byTime);
        return found;
    }

    private void judge(
            List<SignalRow> rows,
            CarriedHistory carried,
            String signal,
            long from,
            long clock,
            Watchlist watchlist,
            Findings found) {
        if (rows.stream().noneMatch(row -> row.bucket().start() >= from && hasEnough(row, signal))) {
            return;
        }
        for (Unit unit : Unit.values()) {
            if (rows.stream()
                    .noneMatch(row -> row.bucket().start() >= from && Observation.unitOf(row, signal) == unit)) {
                continue;
            }
            for (Judged one : assessWithSeed(rows, carried, signal, unit, from, watchlist)) {
                if (Observation.unitOf(one.seen().row(), signal) != unit
                        || !hasEnough(one.seen().row(), signal)
                        || restsOnAHandful(one.seen().row(), signal)) {
                    continue;
                }
                // A backfilled bucket must not raise again what the earlier version has raised.
                if (one.alarms()
                        && one.seen().isUnbroken(clock)
                        && !isEarly(one, rows, carried, signal, unit, watchlist)
                        && !carried.hasJudged(one.seen().bucket(), rows)) {
                    found.alerts().add(one.alert(signal, unit));
                } else if (one.isHigh()) {
                    found.nearMisses().add(one.alert(signal, unit));
                }
            }
        }
    }

    /** One verdict for each bucket. Where the usual one raises no alarm, the start of a seeded series may. */
    private Collection<Judged> assessWithSeed(
            List<SignalRow> rows, CarriedHistory carried, String signal, Unit unit, long from, Watchlist watchlist) {
        BiFunction<List<Observation>, Long, List<Judged>> usual =
                (observations, start) -> assess(observations, signal, start, LEAST_OBSERVED, watchlist);
        long doubted = carried.provisionalUntil();
        var byBucket = new LinkedHashMap<Bucket, Judged>();
        for (Judged one : usual.apply(carried.complete(rows, signal, unit), from)) {
            byBucket.put(one.seen().bucket(), one.seen().bucket().start() < doubted ? one.asProvisional() : one);
        }
        carried.seededStart().stream()
                .flatMap(start -> start.alarms(rows, signal, unit, from, usual).stream())
                .forEach(one -> byBucket.merge(
                        one.seen().bucket(),
                        one,
                        (known, other) -> known.alarms() && known.seen().isWhole() ? known : other));
        return byBucket.values();
    }

    /** Only the reporting signals have a base that is usually small. */
    private static boolean restsOnAHandful(SignalRow row, String signal) {
        return Task.REPORTING.signals().contains(signal)
                && ShareRules.isTooFew(row.amountOf(Task.REPORTING.id()).count());
    }

    /** A band for each finished bucket from a time on that can be judged. It does not depend on the budget. */
    public List<Band> bands(List<SignalRow> rows, CarriedHistory carried, String signal, Unit unit, long from) {
        return assess(carried.complete(rows, signal, unit), signal, from, 0, new Watchlist()).stream()
                .filter(one -> one.seen().isWhole())
                .map(Judged::band)
                .toList();
    }

    /**
     * Accounts that post all the time are all seen in an hour's first minutes, and look like a rise in authors. Posts
     * do add up over time, so an open hour's authors are believed only if its posts are high too.
     */
    private boolean isEarly(
            Judged one, List<SignalRow> rows, CarriedHistory carried, String signal, Unit unit, Watchlist watchlist) {
        if (unit == Unit.POSTS || one.seen().isWhole()) {
            return false;
        }
        Bucket hour = one.seen().bucket();
        return assess(carried.complete(rows, signal, Unit.POSTS), signal, hour.start(), LEAST_OBSERVED, watchlist)
                .stream()
                .noneMatch(posts -> posts.seen().bucket().equals(hour) && posts.isHigh());
    }

    private List<Judged> assess(
            List<Observation> observations, String signal, long from, int leastCount, Watchlist watchlist) {
        if (observations.isEmpty()) {
            return List.of();
        }
        Slice slice = observations.get(0).row().series().slice();
        ToDoubleFunction<Bucket> rate = bucket -> watchlist.rateIn(slice, signal, bucket, falseAlarms);
        return switch (observations.get(0).bucket().grain()) {
            case HOUR ->
                Hourly.judge(
                        observations,
                        ZoneId.of(zone),
                        seen -> seen.isOwn() && seen.bucket().start() >= from && seen.count() >= leastCount,
                        rate,
                        provisional);
            case DAY ->
                assessDays(observations.stream().filter(Observation::isWhole).toList(), from, rate);
            case WEEK -> List.of();
        };
    }

    private List<Judged> assessDays(List<Observation> days, long from, ToDoubleFunction<Bucket> rate) {
        var calendar = new Calendar(ZoneId.of(zone));
        var counts = new ArrayList<DailyCount>(days.size());
        var rates = new HashMap<Long, Double>();
        int first = 0;
        for (Observation seen : days) {
            // Noon is in the same date in nearly any zone, should the zone have changed since the day was counted.
            long day = calendar.dateOf((seen.bucket().start() + seen.bucket().end()) / 2)
                    .toEpochDay();
            counts.add(new DailyCount(day, seen.count(), seen.total(), seen.conversion()));
            rates.put(day, rate.applyAsDouble(seen.bucket()));
            first += seen.bucket().start() < from ? 1 : 0;
        }
        List<Optional<Judgement>> judgements =
                method.at(day -> requireNonNull(rates.get(day))).judge(counts, first);
        var judged = new ArrayList<Judged>();
        for (int i = first; i < days.size(); i++) {
            Observation seen = days.get(i);
            if (!seen.isOwn()) {
                continue;
            }
            judgements.get(i).ifPresent(judgement -> judged.add(new Judged(seen, judgement, false)));
            if (provisional && judgements.get(i).isEmpty() && isWarmingUp(i)) {
                Provisional.judge(counts.subList(0, i), counts.get(i), rate.applyAsDouble(seen.bucket()))
                        .ifPresent(judgement -> judged.add(new Judged(seen, judgement, true)));
            }
        }
        return judged;
    }

    /** The adaptive method leaves a day unjudged for no other reason. A published one also declines sparse days. */
    private boolean isWarmingUp(int index) {
        return method == Method.ADAPTIVE || index < method.warmUpDays();
    }
}
