package org.tidewatch.core.detect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.tidewatch.core.detect.Days.alarming;
import static org.tidewatch.core.detect.Days.day;
import static org.tidewatch.core.detect.Days.last;
import static org.tidewatch.core.detect.Days.noisy;

import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class AdaptiveTest {
    private static final double RATE = 0.0045;
    private static final DailyMethod METHOD = Adaptive.atFalseAlarmRate(RATE);
    private static final double[] STRONG_WEEK = {2.2, 1.2, 1.1, 1, 0.9, 0.35, 0.25};

    @Test
    void aSpikeOnAnyWeekdayAlarmsAfterNineNoisyWeeksWithStrongWeekdayEffects() {
        int falseAlarms = 0;
        for (int seed = 0; seed < 70; seed++) {
            int spike = 63 + seed % 7;
            List<DailyCount> days = noisy(seed, spike, 0.2, t -> 200 * STRONG_WEEK[t % 7]);
            double usual = 200 * STRONG_WEEK[spike % 7];
            days.add(day(spike, Math.round(3.5 * usual)));
            assertThat(last(METHOD, days).expected()).isCloseTo(usual, withinPercentage(35));
            assertThat(alarming(METHOD, days)).contains((long) spike);
            falseAlarms += alarming(METHOD, days).size() - 1;
        }
        assertThat(falseAlarms).as("false alarms in 3,640 days").isLessThan(18);
    }

    @Test
    void aWeekdayThatIsAlwaysTenTimesTheOthersRaisesNothing() {
        assertThat(alarming(METHOD, noisy(1, 120, 0.1, t -> t % 7 == 3 ? 1000 : 100)))
                .isEmpty();
    }

    @Test
    void aWeekOfZerosThenNormalDaysRaiseNothing() {
        List<DailyCount> days = noisy(2, 90, 0.1, t -> 200);
        LongStream.range(60, 67).forEach(t -> days.set((int) t, day(t, 0)));
        assertThat(alarming(METHOD, days)).isEmpty();
        assertThat(last(METHOD, days.subList(0, 68)).expected()).isCloseTo(200, withinPercentage(15));
    }

    @Test
    void aLastingRiseAlarmsForAWeekAndThenBecomesTheBaseline() {
        List<DailyCount> days = noisy(3, 130, 0.05, t -> t < 80 ? 500 : t == 110 ? 2500 : 1500);
        assertThat(alarming(METHOD, days)).containsExactly(80L, 81L, 82L, 83L, 84L, 85L, 86L, 110L);
    }

    @Test
    void aSpikeAfterALastingFallAlarms() {
        List<DailyCount> days = noisy(4, 110, 0.05, t -> t < 80 ? 1500 : t == 100 ? 1000 : 500);
        assertThat(alarming(METHOD, days)).containsExactly(100L);
    }

    @Test
    void growthKeepsAlarming() {
        List<DailyCount> days = noisy(5, 85, 0.05, t -> 500 * Math.pow(1.15, Math.max(0, t - 59)));
        assertThat(alarming(METHOD, days))
                .containsAll(LongStream.range(63, 85).boxed().toList());
    }

    @Test
    void aRiseYesterdayLowersTodaysBound() {
        List<DailyCount> days = noisy(6, 100, 0.1, t -> 500);
        days.set(98, day(98, 500));
        double afterUsual = last(METHOD, days).upper();
        days.set(98, day(98, 630));
        assertThat(last(METHOD, days).upper()).isLessThan(afterUsual - 20);
        days.set(99, day(106, 500));
        assertThat(last(METHOD, days).upper()).as("after a lost week").isGreaterThan(afterUsual - 20);
    }

    @Test
    void theBoundIsWhereTheScorePassesTheThreshold() {
        List<DailyCount> days = noisy(7, 50, 0.2, t -> 80);
        long upper = (long) last(METHOD, days).upper();
        days.set(49, day(49, upper));
        assertThat(last(METHOD, days).score()).isLessThanOrEqualTo(Thresholds.ofDay(RATE, false));
        days.set(49, day(49, upper + 1));
        assertThat(last(METHOD, days).score()).isGreaterThan(Thresholds.ofDay(RATE, false));
    }

    @Test
    void warmsUpAgainAfterHalfAYearWithoutData() {
        List<DailyCount> days = noisy(8, 260, 0.1, t -> t < 30 ? 50 : 500);
        days.subList(30, 230).clear();
        assertThat(METHOD.judge(days).subList(29, 45))
                .map(Optional::isPresent)
                .startsWith(true, false)
                .endsWith(false, true);
        assertThat(alarming(METHOD, days)).isEmpty();
    }

    @Test
    void falseAlarmsFollowTheRateAskedFor() {
        List<DailyCount> days = Days.withTotal(noisy(9, 20_000, 0.2, t -> 100), 10_000);
        assertThat(alarming(Adaptive.atFalseAlarmRate(0.01), days)).hasSizeBetween(140, 260);
        assertThat(alarming(Adaptive.atFalseAlarmRate(0.05), days)).hasSizeBetween(800, 1300);
    }
}
