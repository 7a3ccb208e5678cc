package org.tidewatch.core.detect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.tidewatch.core.detect.Town.CALENDAR;

import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tidewatch.core.alert.Alert;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.series.Tally;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;

class HourlyTest {
    private static final SpikeDetector DETECTOR =
            SpikeDetector.defaults(CALENDAR.zone().getId());
    private static final LocalDate TODAY = LocalDate.of(2024, 6, 12);
    private static final long MINUTE = 60_000;

    private final Random random = new Random(1);
    private boolean withTotals = true;

    private SignalRow row(Bucket hour, Stage stage, double coverage, long posts) {
        Tally tally = Tally.zero();
        tally.counts()[0] = posts;
        tally.authors()[0] = posts;
        long all = Math.round(10_000 * coverage);
        Amount population = withTotals ? new Amount(all, all, 0, 0) : null;
        return new SignalRow(new SeriesKey("v", Slice.ALL), hour, 1, stage, coverage, tally, population);
    }

    /** The hours of so many days before a date, with a tenth of noise beyond Poisson's. */
    private List<SignalRow> before(LocalDate end, int days, ToDoubleFunction<ZonedDateTime> mean) {
        var rows = new ArrayList<SignalRow>();
        for (Bucket hour : CALENDAR.bucketsOf(new Span(CALENDAR.startOf(end.minusDays(days)), CALENDAR.startOf(end)))) {
            if (hour.grain() == Grain.HOUR) {
                double usual = mean.applyAsDouble(timeOf(hour)) * Math.exp(0.1 * random.nextGaussian());
                rows.add(row(hour, Stage.SEALED, 1, Town.poisson(random, usual)));
            }
        }
        return rows;
    }

    private static ZonedDateTime timeOf(Bucket hour) {
        return Instant.ofEpochMilli(hour.start()).atZone(CALENDAR.zone());
    }

    private static Bucket todayAt(int hour) {
        return CALENDAR.bucketOf(Grain.HOUR, CALENDAR.startOf(TODAY) + hour * MINUTE * 60);
    }

    private static List<Alert> alertsOf(List<SignalRow> rows, long clock) {
        return DETECTOR.judge(rows, 0, clock, new Watchlist()).alerts();
    }

    private static List<Alert> alertsOf(List<SignalRow> rows) {
        return alertsOf(rows, Long.MAX_VALUE);
    }

    @Test
    void whatIsUsualAtNoonAlarmsAtNight() {
        List<SignalRow> rows = before(TODAY, 28, time -> time.getHour() < 6 ? 20 : 200);
        rows.add(row(todayAt(3), Stage.CLOSED, 1, 200));
        rows.add(row(todayAt(12), Stage.CLOSED, 1, 200));

        assertThat(alertsOf(rows)).singleElement().satisfies(alert -> {
            assertThat(alert.bucket()).isEqualTo(todayAt(3));
            assertThat(alert.expected()).isCloseTo(20, withinPercentage(20));
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"2024-03-10", "2024-11-03"})
    void aRushHourFollowsTheLocalClockWhenThatChanges(LocalDate change) {
        List<SignalRow> rows = before(change.plusDays(4), 32, time -> time.getHour() == 8 ? 1000 : 50);
        long from = CALENDAR.startOf(change);

        assertThat(alertsOf(rows)).isEmpty();
        assertThat(DETECTOR.bands(rows, CarriedHistory.NONE, "posts", Alert.Unit.AUTHORS, from))
                .hasSize(change.getMonthValue() == 3 ? 95 : 97)
                .filteredOn(band -> band.expected() > 500)
                .extracting(band -> timeOf(band.bucket()).getHour())
                .containsExactly(8, 8, 8, 8);
    }

    @Test
    void aWeeklyShowRaisesNothing() {
        assertThat(alertsOf(before(
                        TODAY,
                        60,
                        time -> time.getDayOfWeek() == DayOfWeek.SUNDAY && time.getHour() == 20 ? 1000 : 50)))
                .isEmpty();
    }

    @Test
    void aHugeEventDoesNotHideTheNext() {
        List<SignalRow> rows =
                before(TODAY, 28, time -> time.getDayOfMonth() == 8 || time.getDayOfMonth() == 9 ? 5000 : 50);
        rows.add(row(todayAt(12), Stage.CLOSED, 1, 200));
        assertThat(alertsOf(rows)).extracting(Alert::bucket).endsWith(todayAt(12));
    }

    @Test
    void aLastingRiseAlarmsForNoMoreThanAWeek() {
        LocalDate step = TODAY.minusDays(20);
        assertThat(alertsOf(before(TODAY, 50, time -> time.toLocalDate().isBefore(step) ? 50 : 200)))
                .isNotEmpty()
                .allMatch(alert -> alert.bucket().start() < CALENDAR.startOf(step.plusDays(7)));
    }

    @ParameterizedTest
    @ValueSource(ints = {13, 14})
    void warmsUpForTwoWeeks(int days) {
        List<SignalRow> rows = before(TODAY, days, time -> 50);
        rows.add(row(todayAt(12), Stage.CLOSED, 1, 5000));
        assertThat(alertsOf(rows)).hasSize(days - 13);
    }

    @Test
    void afterAllZerosAFewPostsRaiseNothingButManyDo() {
        List<SignalRow> rows = before(TODAY, 28, time -> 0);
        rows.add(row(todayAt(1), Stage.CLOSED, 1, 4));
        rows.add(row(todayAt(2), Stage.CLOSED, 1, 20));
        assertThat(alertsOf(rows)).extracting(Alert::observed).containsExactly(20L);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aTenfoldRiseAlarmsInTheOpenHourUnlessPartOfItWasLost(boolean totals) {
        withTotals = totals;
        List<SignalRow> rows = before(TODAY, 28, time -> 60);
        Bucket hour = todayAt(12);
        rows.add(row(hour, Stage.OPEN, 1 / 3.0, 200));

        assertThat(alertsOf(rows, hour.start() + 20 * MINUTE)).singleElement().satisfies(alert -> {
            assertThat(alert.expected()).isCloseTo(20, withinPercentage(15));
            assertThat(alert.upper()).isBetween(alert.high(), 199.0);
        });
        var afterAnOutage = DETECTOR.judge(rows, hour.start(), hour.start() + 40 * MINUTE, new Watchlist());
        assertThat(afterAnOutage.alerts()).isEmpty();
        assertThat(afterAnOutage.nearMisses()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void accountsThatPostAllTheTimeAreNoRiseEarlyInTheHour(boolean totals) {
        withTotals = totals;
        var rows = new ArrayList<SignalRow>();
        for (SignalRow hour : before(TODAY, 28, time -> 0)) {
            rows.add(row(hour.bucket(), Stage.SEALED, 1, 12_000));
        }
        Bucket hour = todayAt(0);
        rows.add(row(hour, Stage.OPEN, 1 / 12.0, 1000));
        rows.forEach(row -> row.tally().authors()[0] = 1000);
        assertThat(alertsOf(rows, hour.start() + 5 * MINUTE)).isEmpty();

        rows.set(rows.size() - 1, row(hour, Stage.OPEN, 1 / 12.0, 20_000));
        assertThat(alertsOf(rows, hour.start() + 5 * MINUTE)).hasSize(1);
    }

    @Test
    void twelveLooksAnHourAtMostDoubleItsFalseAlarms() {
        var looks = new ArrayList<SignalRow>();
        for (SignalRow hour : before(TODAY, 300, time -> 0)) {
            double rate = 30 * Math.exp(0.1 * random.nextGaussian());
            long posts = 0;
            for (int look = 1; look <= 12; look++) {
                posts += Town.poisson(random, rate / 12);
                looks.add(row(hour.bucket(), look < 12 ? Stage.OPEN : Stage.CLOSED, look / 12.0, posts));
            }
        }
        List<Observation> alarming = Hourly.judge(
                        Observation.of(looks, "posts", Alert.Unit.AUTHORS),
                        CALENDAR.zone(),
                        seen -> true,
                        hour -> 0.02,
                        false)
                .stream()
                .filter(Judged::alarms)
                .map(Judged::seen)
                .toList();

        long atTheEnd = alarming.stream().filter(Observation::isWhole).count();
        assertThat(atTheEnd).isBetween(20L, Math.round(0.02 * 286 * 24));
        assertThat(alarming.stream().map(Observation::bucket).distinct().count())
                .isBetween(atTheEnd + 1, 2 * atTheEnd);
    }

    @Test
    void bandsHoldAboutNineteenQuietBucketsInTwenty() {
        Town.Topic topic = new Town(3, 300).topic(0);
        for (List<SignalRow> rows : List.of(topic.hours(), topic.days())) {
            List<Band> bands = DETECTOR.bands(rows, CarriedHistory.NONE, "posts", Alert.Unit.POSTS, 0);
            List<SignalRow> judged = rows.subList(rows.size() - bands.size(), rows.size());
            int inside = 0;
            for (int i = 0; i < bands.size(); i++) {
                long posts = judged.get(i).tally().counts()[0];
                inside += posts >= bands.get(i).low() && posts <= bands.get(i).high() ? 1 : 0;
            }
            assertThat((double) inside / bands.size()).isBetween(0.92, 0.985);
        }
    }
}
