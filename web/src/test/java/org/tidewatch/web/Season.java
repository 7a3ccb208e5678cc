package org.tidewatch.web;

import static java.util.Map.entry;
import static org.tidewatch.web.ServerFixture.CALENDAR;
import static org.tidewatch.web.ServerFixture.ID;
import static org.tidewatch.web.ServerFixture.STORE;
import static org.tidewatch.web.ServerFixture.startOf;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.tidewatch.core.alert.AlertUpdate;
import org.tidewatch.core.detect.Method;
import org.tidewatch.core.detect.SpikeDetector;
import org.tidewatch.core.detect.Watchlist;
import org.tidewatch.core.series.Outcome;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.Progress;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.SignalUpdate;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.series.Tally;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.Task;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Grain;
import org.tidewatch.sink.intake.Batch;

/**
 * A hundred invented days, by day and week, with the alerts that the real detector raises on them. 14 November is
 * partial and the next two days are lost. In all posts, reports of a death rise on 2 December, and fear on 6 and 7
 * January. It is now noon on 12 January 2021.
 */
final class Season {
    private static final LocalDate FIRST = LocalDate.parse("2020-10-05");
    private static final LocalDate TODAY = LocalDate.parse("2021-01-12");
    private static final long NOW = CALENDAR.startOf(TODAY) + 12 * 3_600_000;
    private static final Map<String, Double> COVERAGE =
            Map.of("2020-11-14", 0.4, "2020-11-15", 0.0, "2020-11-16", 0.0, TODAY.toString(), 0.5);
    private static final Map<String, Double> EVENTS = Map.of(
            "2020-12-02 suicide.case", 6.0,
            "2021-01-06 emotion.fear", 3.0,
            "2021-01-07 emotion.fear", 2.2);
    private static final Map<String, Double> RATES = Map.ofEntries(
            entry("suicide.ideation", 0.004),
            entry("suicide.coping", 0.003),
            entry("suicide.awareness", 0.009),
            entry("suicide.prevention", 0.007),
            entry("suicide.case", 0.005),
            entry("suicide.other", 0.004),
            entry("emotion.sadness", 0.11),
            entry("emotion.anger", 0.14),
            entry("emotion.fear", 0.1),
            entry("emotion.affection", 0.08),
            entry("emotion.happiness", 0.22),
            entry("toxicity.toxic", 0.06),
            entry("toxicity.insult", 0.03),
            entry("toxicity.obscene", 0.025),
            entry("toxicity.threat", 0.0002),
            entry("toxicity.identity_attack", 0.004),
            entry("sentiment.negative", 0.28),
            entry("sentiment.positive", 0.3));

    private final Random random = new Random(7);
    private final List<SignalUpdate> rows = new ArrayList<>();
    private final List<AlertUpdate> alerts = new ArrayList<>();

    private Season() {}

    /** The topic {@code all} has about 2,400 posts a day, and every other a tenth of that. */
    static void store(Plan plan) {
        var season = new Season();
        Map<LocalDate, Tally> all = season.days(2400, EVENTS);
        for (SeriesVersion version : plan.versions()) {
            boolean isAll = version.topic().equals(SeriesVersion.ALL_TOPIC);
            season.add(new SeriesKey(version.id(), Slice.ALL), isAll ? all : season.days(240, Map.of()), all);
        }
        long posts = all.values().stream().mapToLong(day -> day.counts()[0]).sum();
        season.rows.add(new Progress(NOW, Map.of(Outcome.COUNTED, posts, Outcome.REJECTED, 12L)));
        season.alerts.add(new AlertUpdate.Mark(0, CALENDAR.startOf(TODAY), Method.ADAPTIVE));
        STORE.write(ID, new Batch(season.rows, season.alerts, Map.of()));
    }

    private Map<LocalDate, Tally> days(int usual, Map<String, Double> events) {
        var days = new LinkedHashMap<LocalDate, Tally>();
        FIRST.datesUntil(TODAY.plusDays(1)).filter(date -> coverageOf(date) > 0).forEach(date -> {
            double weekday = date.getDayOfWeek().getValue() > 5 ? 0.85 : 1.06;
            long posts = around(usual * weekday * coverageOf(date));
            var counts = new LinkedHashMap<>(Map.of(Measures.POSTS, posts));
            for (Task task : Task.PRIMARY) {
                counts.put(task.id(), posts);
            }
            Measures.SIGNALS.stream()
                    .filter(RATES::containsKey)
                    .forEach(signal -> counts.put(
                            signal, around(posts * RATES.get(signal) * events.getOrDefault(date + " " + signal, 1.0))));
            long related = sumOf(counts, "suicide.");
            counts.put("sentiment.neutral", posts - sumOf(counts, "sentiment."));
            counts.put("suicide.off_topic", posts - related);
            counts.put(Measures.SUICIDE_RELATED, related);
            Tally tally = Tally.zero();
            counts.forEach((measure, count) -> {
                tally.counts()[Measures.indexOf(measure)] = count;
                tally.authors()[Measures.indexOf(measure)] = count - count / 10;
            });
            days.put(date, tally);
        });
        return days;
    }

    private void add(SeriesKey series, Map<LocalDate, Tally> days, Map<LocalDate, Tally> all) {
        for (Grain grain : List.of(Grain.DAY, Grain.WEEK)) {
            var dates = new LinkedHashMap<Bucket, List<LocalDate>>();
            days.keySet()
                    .forEach(date -> dates.computeIfAbsent(
                                    CALENDAR.bucketOf(grain, CALENDAR.startOf(date)), unused -> new ArrayList<>())
                            .add(date));
            var line = new ArrayList<SignalRow>();
            dates.forEach((bucket, within) -> line.add(new SignalRow(
                    series,
                    bucket,
                    1,
                    bucket.end() > NOW ? Stage.OPEN : Stage.SEALED,
                    within.stream().mapToDouble(Season::coverageOf).sum() / (grain == Grain.DAY ? 1 : 7),
                    total(within, days),
                    total(within, all).amountOf(Measures.POSTS))));
            rows.addAll(line);
            if (grain == Grain.DAY) {
                long from = startOf(FIRST.toString());
                var found = SpikeDetector.defaults(CALENDAR.zone().getId()).judge(line, from, NOW, new Watchlist());
                alerts.add(new AlertUpdate.Verdict(0, series, grain, from, found.alerts(), List.of()));
            }
        }
    }

    private long around(double mean) {
        return Math.max(0, Math.round(mean + Math.sqrt(mean) * random.nextGaussian()));
    }

    private static long sumOf(Map<String, Long> counts, String prefix) {
        return counts.keySet().stream()
                .filter(measure -> measure.startsWith(prefix))
                .mapToLong(counts::get)
                .sum();
    }

    private static Tally total(List<LocalDate> dates, Map<LocalDate, Tally> days) {
        Tally sum = Tally.zero();
        dates.forEach(date -> sum.add(days.get(date)));
        return sum;
    }

    private static double coverageOf(LocalDate date) {
        return COVERAGE.getOrDefault(date.toString(), 1.0);
    }
}
