package org.tidewatch.core.detect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.tidewatch.core.detect.Days.last;

import java.util.List;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.detect.classic.Farrington;
import org.tidewatch.core.detect.classic.Farrington.Variant;

class FarringtonTest {
    private static final double Z = 1.6448536;
    private static final Farrington ORIGINAL = new Farrington(Variant.ORIGINAL, null, 0.05, false);

    private static List<DailyCount> days(int length, IntToLongFunction count) {
        return Days.of(IntStream.range(0, length).mapToLong(count).toArray());
    }

    private static double bound(double mean, double spread) {
        return Math.pow(Math.pow(mean, 2.0 / 3) + Z * 2 / 3 * Math.sqrt(Math.cbrt(mean) * spread), 1.5);
    }

    @Test
    void aPerfectWeeklyPatternIsForecastWithPoissonNoise() {
        List<DailyCount> days = days(57, t -> t % 7 == 0 ? 27 : 100);
        assertThat(last(ORIGINAL, days).expected()).isCloseTo(27, within(1e-6));
        assertThat(last(ORIGINAL, days).upper()).isCloseTo(bound(27, 1), within(1e-5));
        assertThat(ORIGINAL.judge(days).subList(0, 56)).containsOnly(Optional.empty());
    }

    @Test
    void withPearsonsScaleTheMeanOfEightDaysAddsAnEighthToTheVariance() {
        var method = new Farrington(Variant.ORIGINAL, null, 0.05, true);
        assertThat(last(method, days(57, t -> 27)).upper()).isCloseTo(bound(27, 1 + 1.0 / 8), within(1e-5));
    }

    @Test
    void noufailysBoundIsAQuantile() {
        // A Poisson count with mean 10 is at most 17 with chance 0.9857, and at most 18 with chance 0.9928.
        assertThat(last(new Farrington(Variant.NOUFAILY, null, 0.01, false), days(57, t -> 10))
                        .upper())
                .isEqualTo(18);
    }

    @Test
    void aFallingTrendIsFollowedButNoRiseBeyondThePastMaximum() {
        assertThat(last(ORIGINAL, days(57, t -> Math.round(1e6 * Math.pow(0.98, t))))
                        .expected())
                .isCloseTo(1e6 * Math.pow(0.98, 56), within(1.0));
        assertThat(last(ORIGINAL, days(57, t -> Math.round(1e6 * Math.pow(1.02, t))))
                        .expected())
                .isLessThan(2e6);
    }

    @Test
    void anEarlierOutbreakWeighsLittle() {
        assertThat(last(ORIGINAL, days(57, t -> t == 28 ? 900 : 100)).expected())
                .isBetween(100.0, 110.0);
    }

    @Test
    void totalsAreAnOffset() {
        List<DailyCount> days = Days.withTotal(days(56, t -> 50), 1000);
        days.add(new DailyCount(56, 100, 2000));
        assertThat(last(ORIGINAL, days).expected()).isCloseTo(100, within(1e-6));
    }

    @Test
    void fewerThanFiveCasesInFourDaysAreNotJudged() {
        assertThat(ORIGINAL.judge(days(58, t -> t == 57 ? 2 : 1)).subList(56, 58))
                .map(Optional::isPresent)
                .containsExactly(false, true);
    }

    @Test
    void aWeeklySeriesIsComparedWithTheSameWeeksOfFiveYears() {
        List<DailyCount> weeks = IntStream.range(0, 264)
                .mapToObj(week -> Days.day(7L * week, week % 52 <= 6 ? 64 : 8))
                .toList();
        assertThat(ORIGINAL.judge(weeks).get(262)).isEmpty();
        assertThat(last(ORIGINAL, weeks).expected()).isCloseTo(64, within(1e-6));
    }
}
