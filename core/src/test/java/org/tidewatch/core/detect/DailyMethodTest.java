package org.tidewatch.core.detect;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.tidewatch.core.detect.classic.Ears;
import org.tidewatch.core.detect.classic.Farrington;

/** What every method promises. */
class DailyMethodTest {
    static List<DailyMethod> methods() {
        var methods = new ArrayList<DailyMethod>(List.of(Adaptive.atFalseAlarmRate(0.01)));
        for (Ears.Variant variant : Ears.Variant.values()) {
            methods.add(Ears.asPublished(variant));
        }
        for (Farrington.Variant variant : Farrington.Variant.values()) {
            methods.add(Farrington.asPublished(variant));
        }
        return methods;
    }

    @ParameterizedTest
    @MethodSource("methods")
    void laterDaysChangeNothing(DailyMethod method) {
        List<DailyCount> days = Days.noisy(1, 120, 0.2, t -> t < 80 ? 50 : 150);
        days.subList(30, 34).clear();
        List<Optional<Judgement>> all = method.judge(days);
        for (int length = 0; length < days.size(); length += 3) {
            assertThat(method.judge(days.subList(0, length))).isEqualTo(all.subList(0, length));
        }
    }

    @ParameterizedTest
    @MethodSource("methods")
    void aHugeSpikeAlarmsOnItsOwnDay(DailyMethod method) {
        List<DailyCount> days = Days.noisy(2, 70, 0.1, t -> t == 69 ? 10_000 : 10);
        assertThat(Days.alarming(method, days)).contains(69L);
    }

    @ParameterizedTest
    @MethodSource("methods")
    void wildSeriesGetNumbers(DailyMethod method) {
        var random = new Random(3);
        // The exact quantile of a count of twelve digits takes milliseconds.
        boolean exact = method instanceof Farrington farrington && farrington.variant() == Farrington.Variant.NOUFAILY;
        long[] sizes = {0, 0, 0, 1, 7, 1000, exact ? 99_999 : 999_999_999_999L};
        for (int series = 0; series < 40; series++) {
            var days = new ArrayList<DailyCount>();
            long count = 0;
            long day = 0;
            for (int t = 0; t < 150; t++) {
                count = random.nextInt(1 + series) == 0 ? sizes[random.nextInt(sizes.length)] : count;
                day += random.nextInt(20) == 0 ? 1 + random.nextInt(9) : 1;
                long total = Math.max(1, count + sizes[random.nextInt(sizes.length)]);
                days.add(new DailyCount(day, count, series % 2 == 0 ? DailyCount.NO_TOTAL : total));
            }
            assertThat(method.judge(days).stream().flatMap(Optional::stream)).allSatisfy(judgement -> {
                assertThat(judgement.expected()).isFinite().isNotNegative();
                assertThat(judgement.upper()).isFinite().isNotNegative();
                assertThat(judgement.score()).isNotNaN();
            });
        }
    }
}
