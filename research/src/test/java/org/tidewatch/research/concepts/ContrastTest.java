package org.tidewatch.research.concepts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContrastTest {
    @Test
    void groupsThatDoNotOverlapAreTwoOfTheTwentyWaysToDealSixWords() {
        Contrast contrast = Contrast.of(new double[] {0.4, 0.5, 0.6}, new double[] {0.1, 0.2, 0.3}, 20, 1);

        assertThat(contrast.exact()).isTrue();
        assertThat(contrast.p()).isEqualTo(0.1);
        assertThat(contrast.effectSize()).isCloseTo(3 / Math.sqrt(3.5), within(1e-9));
    }

    @Test
    void wordsThatAllScoreTheSameShowNothing() {
        Contrast contrast = Contrast.of(new double[] {0.1, 0.1, 0.1}, new double[] {0.1, 0.1}, 100, 1);

        assertThat(contrast.p()).isEqualTo(1);
        assertThat(contrast.effectSize()).isZero();
    }

    @Test
    void randomDealsComeCloseToAllDealsAndNeverGiveZero() {
        var random = new Random(1);
        double[] first = skewed(random, 12, 0.5);
        double[] second = skewed(random, 8, 0);

        Contrast sampled = Contrast.of(first, second, 50_000, 1);

        assertThat(sampled.exact()).isFalse();
        assertThat(sampled.p()).isCloseTo(Contrast.of(first, second, 200_000, 1).p(), within(0.01));
        assertThat(Contrast.of(skewed(random, 30, 100), second, 999, 1).p()).isEqualTo(0.001);
    }

    @ParameterizedTest
    @CsvSource({"5, 5, 1000", "3, 9, 1000", "25, 8, 199"})
    void withNoTrueDifferenceOneTestInTwentyRejects(int first, int second, int permutations) {
        var random = new Random(2);
        int rejected = 0;
        for (int trial = 0; trial < 4000; trial++) {
            Contrast contrast = Contrast.of(skewed(random, first, 0), skewed(random, second, 0), permutations, trial);
            rejected += contrast.p() <= 0.05 ? 1 : 0;
        }

        assertThat(rejected / 4000.0).isBetween(0.04, 0.06);
    }

    private static double[] skewed(Random random, int count, double shift) {
        return DoubleStream.generate(() -> shift + Math.exp(random.nextGaussian()))
                .limit(count)
                .toArray();
    }
}
