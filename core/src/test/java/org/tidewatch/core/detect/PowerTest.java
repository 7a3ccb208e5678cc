package org.tidewatch.core.detect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.tidewatch.core.detect.Town.CALENDAR;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.time.Bucket;

/** How many events in a {@link Town} are found at the default budget, and how soon. */
class PowerTest {
    private static final int HISTORY_DAYS = 40;
    private static final int EVENT_DAYS = 20;
    private static final int LOOKS = 12;
    private static final int MISSED = Integer.MAX_VALUE;

    /** Each event is put alone into its topic's quiet past. */
    private record Trials(List<Town.Topic> topics, int series, boolean totals) {
        static List<Town.Topic> topicsOf(int towns, int postsAnHour) {
            var topics = new ArrayList<Town.Topic>();
            for (int town = 0; town < towns; town++) {
                topics.add(new Town(900 + town, HISTORY_DAYS + EVENT_DAYS).topic(0, postsAnHour, postsAnHour));
            }
            return topics;
        }

        /** In rising order, the minutes from the start of a sudden rise to its alert, if that comes within an hour. */
        List<Integer> delays(double factor) {
            var random = new Random(1);
            var delays = new ArrayList<Integer>();
            for (Town.Topic topic : topics) {
                for (int day = HISTORY_DAYS; day < HISTORY_DAYS + EVENT_DAYS; day++) {
                    delays.add(delay(topic.hours(), 24 * day + random.nextInt(21), factor, random));
                }
            }
            return delays.stream().sorted().toList();
        }

        private int delay(List<SignalRow> hours, int first, double factor, Random random) {
            var seen = new ArrayList<Observation>();
            hours.subList(0, first).forEach(row -> seen.add(observed(row, postsOf(row), trafficOf(row))));
            int onset = random.nextInt(LOOKS);
            for (int hour = 0; hour < 2; hour++) {
                SignalRow row = hours.get(first + hour);
                double added = (factor - 1) * usual(hours, first + hour, 24) / LOOKS;
                int[] arrivals = random.ints(postsOf(row), 0, LOOKS).toArray();
                long posts = 0;
                for (int look = 0; look < LOOKS; look++) {
                    for (int arrival : arrivals) {
                        posts += arrival == look ? 1 : 0;
                    }
                    posts += hour * LOOKS + look < onset ? 0 : Town.poisson(random, added);
                    double part = (look + 1.0) / LOOKS;
                    Stage stage = part < 1 ? Stage.OPEN : Stage.CLOSED;
                    var soFar = new SignalRow(row.series(), row.bucket(), 1, stage, part, row.tally(), null);
                    seen.add(observed(soFar, posts, Math.round(trafficOf(row) * part)));
                }
            }
            long from = hours.get(first).bucket().start();
            List<Judged> looks = Hourly.judge(
                    seen, CALENDAR.zone(), one -> one.bucket().start() >= from, rateLike(hours.get(first)), false);
            for (int look = 0; look < LOOKS; look++) {
                if (looks.get(onset + look).alarms()) {
                    return 5 * (look + 1);
                }
            }
            return MISSED;
        }

        /** The share of one-day rises that alarm as a day. */
        double foundByDay(double factor) {
            var random = new Random(1);
            int found = 0;
            for (Town.Topic topic : topics) {
                List<SignalRow> days = topic.days();
                for (int last = HISTORY_DAYS; last < days.size(); last++) {
                    long posts = postsOf(days.get(last)) + Town.poisson(random, (factor - 1) * usual(days, last, 7));
                    var counts = new ArrayList<DailyCount>();
                    for (int day = 0; day <= last; day++) {
                        SignalRow row = days.get(day);
                        Observation one = observed(row, day < last ? postsOf(row) : posts, trafficOf(row));
                        counts.add(new DailyCount(day, one.count(), one.total()));
                    }
                    double rate = rateLike(days.get(last))
                            .applyAsDouble(days.get(last).bucket());
                    found += Adaptive.atFalseAlarmRate(rate)
                                    .judge(counts)
                                    .get(last)
                                    .orElseThrow()
                                    .alarms(posts)
                            ? 1
                            : 0;
                }
            }
            return (double) found / (topics.size() * EVENT_DAYS);
        }

        private Observation observed(SignalRow row, long posts, long traffic) {
            return new Observation(row, posts, totals ? traffic : DailyCount.NO_TOTAL, Conversion.NONE);
        }

        private ToDoubleFunction<Bucket> rateLike(SignalRow row) {
            var watchlist = new Watchlist();
            for (int i = 0; i < series; i++) {
                watchlist.add(row);
            }
            return bucket ->
                    watchlist.rateIn(Slice.ALL, Measures.POSTS, row.bucket(), SpikeDetector.DEFAULT_FALSE_ALARMS);
        }
    }

    @Test
    void aSuddenRiseAlertsWithinTheHourAndTheSteeperTheSooner() {
        var trials = new Trials(Trials.topicsOf(4, 50), 2, true);

        assertThat(withinTheHour(trials.delays(1))).isZero();
        assertThat(withinTheHour(trials.delays(5))).isGreaterThan(0.9);
        assertThat(trials.delays(10)).allMatch(minutes -> minutes <= 35);
        assertThat(trials.foundByDay(1)).isLessThan(0.02);
        assertThat(trials.foundByDay(2)).isGreaterThan(0.75);
    }

    @Test
    void aLargeInstallationWithNoTotalsStillFindsATenfoldRiseWithinTheHour() {
        assertThat(withinTheHour(new Trials(Trials.topicsOf(4, 50), 100, false).delays(10)))
                .isGreaterThan(0.9);
    }

    @Test
    @EnabledIfSystemProperty(named = "tidewatch.long", matches = "true", disabledReason = "Runs with -Plong")
    void printsTheTableOfTheManual() {
        for (int posts : List.of(5, 50, 500)) {
            List<Town.Topic> topics = Trials.topicsOf(20, posts);
            for (Trials trials : List.of(
                    new Trials(topics, 2, true), new Trials(topics, 100, true), new Trials(topics, 100, false))) {
                var line = new StringBuilder(
                        "| " + posts + " | " + trials.series() + (trials.totals() ? "" : ", no totals"));
                for (double factor : List.of(1.5, 2.0, 3.0)) {
                    line.append(" | ").append(percent(trials.foundByDay(factor)));
                }
                for (double factor : List.of(3.0, 5.0, 10.0)) {
                    List<Integer> delays = trials.delays(factor);
                    int median = delays.get(delays.size() / 2);
                    line.append(" | ").append(percent(withinTheHour(delays)));
                    line.append(median == MISSED ? "" : ", " + median + " min");
                }
                System.out.println(line + " |");
                assertThat(withinTheHour(trials.delays(1))).isLessThan(0.01);
            }
        }
    }

    private static double withinTheHour(List<Integer> delays) {
        return (double) delays.stream().filter(minutes -> minutes != MISSED).count() / delays.size();
    }

    private static String percent(double share) {
        return String.format(Locale.ROOT, "%.0f%%", 100 * share);
    }

    /** The mean of the five buckets that lie whole periods before this one. */
    private static double usual(List<SignalRow> rows, int at, int period) {
        double sum = 0;
        for (int back = 1; back <= 5; back++) {
            sum += (double) postsOf(rows.get(at - back * period));
        }
        return sum / 5;
    }

    private static long postsOf(SignalRow row) {
        return row.tally().counts()[0];
    }

    private static long trafficOf(SignalRow row) {
        return row.population().count();
    }
}
