package org.tidewatch.core.detect;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.alert.Alert;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.series.Tally;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.time.Grain;

class SpikeDetectorTest {
    private static final Calendar UTC = new Calendar(ZoneOffset.UTC);
    private static final SpikeDetector DETECTOR = SpikeDetector.defaults("UTC");
    private static final long DAY = 86_400_000;
    private static final String FEAR = "emotion.fear";

    private final Random random = new Random(1);

    private static SignalRow day(int day, long count, long authors, long total, double coverage) {
        Tally tally = Tally.zero();
        for (String measure : List.of("posts", "emotion")) {
            tally.counts()[Measures.indexOf(measure)] = total + count - authors;
            tally.authors()[Measures.indexOf(measure)] = total;
        }
        tally.counts()[Measures.indexOf(FEAR)] = count;
        tally.authors()[Measures.indexOf(FEAR)] = authors;
        return new SignalRow(
                new SeriesKey("v", Slice.ALL),
                UTC.bucketOf(Grain.DAY, day * DAY),
                1,
                Stage.SEALED,
                coverage,
                tally,
                tally.amountOf("posts"));
    }

    private SignalRow day(int day, double share, int total) {
        long count = random.doubles(total).filter(draw -> draw < share).count();
        return day(day, count, count, total, 1);
    }

    private List<SignalRow> quiet(int days) {
        return new ArrayList<>(
                IntStream.range(0, days).mapToObj(day -> day(day, 0.05, 4000)).toList());
    }

    private static List<Alert> alertsOf(List<SignalRow> days) {
        return DETECTOR.judge(days, 0, Long.MAX_VALUE, new Watchlist()).alerts();
    }

    private static List<Long> alarmingDays(List<SignalRow> days) {
        return alertsOf(days).stream()
                .map(alert -> alert.bucket().start() / DAY)
                .toList();
    }

    @Test
    void aRiseByHalfAfterALostDayIsDetected() {
        List<SignalRow> days = quiet(60);
        days.add(day(61, 300, 300, 4000, 1));
        assertThat(alertsOf(days)).singleElement().satisfies(alert -> {
            assertThat(alert.signal()).isEqualTo(FEAR);
            assertThat(alert.bucket().start()).isEqualTo(61 * DAY);
            assertThat(alert.observed()).isEqualTo(300);
            assertThat(alert.expected()).isBetween(185.0, 215.0);
            assertThat(alert.upper()).isBetween(235.0, 285.0);
        });
    }

    @Test
    void normalDaysAfterALostWeekRaiseNothing() {
        List<SignalRow> days = quiet(80);
        IntStream.range(50, 57).forEach(day -> days.set(day, day(day, 0, 0, 300, 0.1)));
        assertThat(alarmingDays(days)).isEmpty();
    }

    @Test
    void aDayThatATopicSawOnlyAPartOfIsNeitherJudgedNorLearntFrom() {
        var days = new ArrayList<SignalRow>();
        for (int day = 0; day <= 60; day++) {
            boolean inPart = day == 57;
            Tally tally = Tally.zero();
            tally.counts()[0] = tally.authors()[0] = inPart ? 3000 : day == 60 ? 400 : 190 + random.nextInt(21);
            SignalRow all = day(day, 0, 0, 4000, 1);
            days.add(new SignalRow(
                    all.series(), all.bucket(), 1, Stage.SEALED, 1, tally, inPart ? null : all.population()));
        }
        assertThat(alertsOf(days)).singleElement().satisfies(alert -> {
            assertThat(alert.bucket().start()).isEqualTo(60 * DAY);
            assertThat(alert.expected()).isBetween(185.0, 215.0);
        });
    }

    @Test
    void doubledTrafficRaisesNothing() {
        List<SignalRow> days = quiet(60);
        days.add(day(60, 0.05, 8000));
        assertThat(alarmingDays(days)).isEmpty();
    }

    @Test
    void oneBusyAccountRaisesNothing() {
        List<SignalRow> days = quiet(60);
        days.add(day(60, 5200, 201, 4000, 1));
        assertThat(alarmingDays(days)).isEmpty();
    }

    @Test
    void afterAllZerosOnePostRaisesNothingButManyDo() {
        var days = new ArrayList<>(
                IntStream.range(0, 60).mapToObj(day -> day(day, 0, 0, 4000, 1)).toList());
        days.add(day(60, 1, 1, 4000, 1));
        days.add(day(61, 20, 20, 4000, 1));
        assertThat(alarmingDays(days)).containsExactly(61L);
    }

    @Test
    void oneEventDoesNotHideTheNext() {
        List<SignalRow> days = quiet(60);
        days.set(50, day(50, 0.5, 4000));
        days.set(54, day(54, 0.09, 4000));
        assertThat(alarmingDays(days)).containsExactly(50L, 54L);
    }

    @Test
    void staysSilentForTheFirstTwoWeeks() {
        List<SignalRow> days = quiet(15);
        days.set(13, day(13, 0.5, 4000));
        days.set(14, day(14, 0.5, 4000));
        assertThat(alarmingDays(days)).containsExactly(14L);
    }

    @Test
    void countsPostsWhereThereAreNoAuthors() {
        List<SignalRow> days = quiet(40);
        days.add(day(40, 0.2, 4000));
        days.replaceAll(row -> {
            var tally = new Tally(
                    row.tally().counts(),
                    new long[Measures.COUNT],
                    row.tally().counts(),
                    row.tally().reposts());
            return new SignalRow(row.series(), row.bucket(), 1, row.stage(), 1, tally, tally.amountOf("posts"));
        });
        assertThat(alertsOf(days)).extracting(Alert::unit).containsExactly(Alert.Unit.POSTS);
    }

    @Test
    void aReportingShareOfAHandfulOfPostsRaisesNoAlert() {
        assertThat(alertsOf(withSensational(9, 9))).isEmpty();
        assertThat(alertsOf(withSensational(30, 30)))
                .extracting(Alert::signal)
                .containsExactly("reporting.sensational");
    }

    /** Forty days with 1 of 100, and then the given day. */
    private static List<SignalRow> withSensational(long count, long total) {
        List<SignalRow> days = IntStream.rangeClosed(0, 40)
                .mapToObj(day -> day(day, 0, 0, 4000, 1))
                .toList();
        for (SignalRow day : days) {
            boolean last = day.bucket().start() == 40 * DAY;
            for (long[] figures : List.of(day.tally().counts(), day.tally().authors())) {
                figures[Measures.indexOf("reporting")] = last ? total : 100;
                figures[Measures.indexOf("reporting.sensational")] = last ? count : 1;
            }
        }
        return days;
    }

    @Test
    void falseAlarmsAreRare() {
        assertThat(alarmingDays(quiet(2000))).hasSizeLessThan(4);
    }
}
