package org.tidewatch.core.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.report.Smoothing.Rate;

class SmoothingTest {
    /** One large region has twice the share of the rest. Thirty small ones have the usual share, and only noise. */
    @Test
    void aRealDifferenceComesFirstWhereNoiseWouldHave() {
        var random = new Random(1);
        int rawWins = 0;
        int smoothedWins = 0;
        for (int run = 0; run < 200; run++) {
            var rates =
                    new ArrayList<>(List.of(draw(random, 500, 0.2), draw(random, 2000, 0.1), draw(random, 1000, 0.1)));
            IntStream.range(0, 30).forEach(small -> rates.add(draw(random, 12, 0.1)));
            double around = rates.stream().mapToDouble(Rate::count).sum()
                    / rates.stream().mapToDouble(Rate::base).sum();
            var smoothing = Smoothing.ofShares(rates, around);
            rawWins +=
                    rates.stream().allMatch(rate -> rate.value() <= rates.get(0).value()) ? 1 : 0;
            smoothedWins += rates.stream().allMatch(rate -> smoothing.of(rate) <= smoothing.of(rates.get(0))) ? 1 : 0;
        }

        assertThat(rawWins).isLessThan(20);
        assertThat(smoothedWins).isGreaterThan(180);
    }

    @Test
    void ratiosFollowMarshallsFormula() {
        // The real variance is (100 * 1 - 1 + 4 * 4 - 1) / 104.
        List<Rate> ratios = List.of(new Rate(200, 100), new Rate(12, 4));
        var smoothing = Smoothing.ofRatios(ratios);

        assertThat(smoothing.of(ratios.get(0))).isCloseTo(1.9910, within(1e-4));
        assertThat(smoothing.of(ratios.get(1))).isCloseTo(2.6286, within(1e-4));
    }

    @Test
    void sharesThatAreAllZeroStayZero() {
        var none = new Rate(0, 50);

        assertThat(Smoothing.ofShares(List.of(none, none), 0).of(none)).isZero();
    }

    private static Rate draw(Random random, int posts, double share) {
        return new Rate(
                (double) random.doubles(posts).filter(draw -> draw < share).count(), posts);
    }
}
