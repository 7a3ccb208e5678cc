package org.tidewatch.research.association;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.apache.commons.math3.distribution.PoissonDistribution;
import org.apache.commons.math3.random.Well19937c;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;
import org.assertj.core.api.SoftAssertions;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.table.DatedSeries;
import org.tidewatch.research.association.AssociationRequest.Arma;
import org.tidewatch.research.association.AssociationRequest.Event;

/** How often any effect of a model has an adjusted p below 0.05. */
class ErrorRateTest {
    private static final Arma ORDINARY = new Arma(0, 0, 0);

    private record Length(int values, int step) {
        int eventAt() {
            return values * 2 / 3;
        }

        LocalDate day(int period) {
            return Invented.MONDAY.plusDays((long) period * step);
        }

        @Override
        public String toString() {
            return values + (step == 1 ? " days" : " weeks");
        }
    }

    private enum Asked {
        ONE_LAG,
        FOUR_LAGS,
        LASTING_EVENT,
        PASSING_EVENT;

        Association of(DatedSeries signal, DatedSeries outcome, Length length, @Nullable Arma arma, boolean counts) {
            LocalDate first = length.day(length.eventAt());
            Event event =
                    switch (this) {
                        case ONE_LAG, FOUR_LAGS -> null;
                        case LASTING_EVENT -> new Event(first, null);
                        case PASSING_EVENT ->
                            new Event(first, length.day(length.eventAt() + 5).minusDays(1));
                    };
            List<Integer> lags = this == FOUR_LAGS ? List.of(0, 1, 2, 3) : List.of(0);
            return Invented.associate(
                    counts ? Invented.ofCounts(lags, event, arma) : Invented.question(lags, event, false, arma),
                    event == null ? signal : null,
                    outcome);
        }
    }

    @Test
    void unrelatedSeriesSeldomShowALinkWhereOrdinaryRegressionOftenDoes() {
        var length = new Length(60, 7);
        List<Noise> kinds = List.of(Noise.AR_095, Noise.RANDOM_WALK, Noise.ARMA);
        ToDoubleFunction<@Nullable Arma> pooled = arma -> Stream.of(Asked.ONE_LAG, Asked.FOUR_LAGS, Asked.LASTING_EVENT)
                .mapToDouble(asked -> rates(asked, arma, kinds, length, 10).getAverage())
                .average()
                .orElseThrow();
        // Of 90 series, 12% is three standard errors above 5%.
        assertThat(pooled.applyAsDouble(null)).isLessThan(12);
        assertThat(pooled.applyAsDouble(ORDINARY)).isGreaterThan(25);
    }

    @Test
    @EnabledIfSystemProperty(named = "tidewatch.long", matches = "true", disabledReason = "Takes minutes")
    void everyLengthAndKindOfSeries() {
        System.out.println(
                "Percent found: by default (its worst kind), by ordinary least squares; a true effect by default");
        var softly = new SoftAssertions();
        for (Length length : List.of(new Length(52, 7), new Length(104, 7), new Length(90, 1), new Length(730, 1))) {
            // Long series take most of the time, and are the easy case.
            int runs = length.values() > 365 ? 10 : 50;
            List<Noise> kinds = Stream.of(Noise.values())
                    .filter(kind -> kind != Noise.WEEKLY_AR || length.step() == 1)
                    .toList();
            for (Asked asked : length.values() > 365 ? List.of(Asked.ONE_LAG) : List.of(Asked.values())) {
                DoubleSummaryStatistics rates = rates(asked, null, kinds, length, runs);
                double ordinary = rates(asked, ORDINARY, kinds, length, runs).getAverage();
                double power = rate(asked, null, Noise.AR_06, length, runs, 1);
                System.out.printf(
                        "%-10s %-14s %5.1f (%4.1f) %5.1f %5.0f%n",
                        length, asked, rates.getAverage(), rates.getMax(), ordinary, power);
                softly.assertThat(rates.getAverage())
                        .as("%s, %s", length, asked)
                        .isLessThan(5 + 3 * Math.sqrt(5 * 95.0 / runs / kinds.size()));
            }
        }
        softly.assertAll();
    }

    /** Counts with a mean of about two, whose rate wanders as each kind of series does. */
    @Test
    @EnabledIfSystemProperty(named = "tidewatch.long", matches = "true", disabledReason = "Takes minutes")
    void smallCounts() {
        var random = new Random(1);
        var generator = new Well19937c(1);
        var softly = new SoftAssertions();
        for (Length length : List.of(new Length(104, 7), new Length(180, 1))) {
            for (Asked asked : List.of(Asked.ONE_LAG, Asked.LASTING_EVENT, Asked.PASSING_EVENT)) {
                var found = new int[2];
                int runs = 0;
                for (int run = 0; run < 480; run++) {
                    Noise noise = List.of(Noise.values()).get(run % Noise.values().length);
                    DatedSeries signal =
                            Invented.series(length.step(), noise.draw(length.values(), length.step(), random));
                    double[] wander = noise.draw(length.values(), length.step(), random);
                    var known = new DescriptiveStatistics(
                            Arrays.stream(wander).filter(Double::isFinite).toArray());
                    DatedSeries outcome = Invented.series(
                            length.step(),
                            Arrays.stream(wander)
                                    .map(value -> 2
                                            * Math.exp(0.5 * (value - known.getMean()) / known.getStandardDeviation()))
                                    .map(mean -> Double.isNaN(mean)
                                            ? mean
                                            : new PoissonDistribution(generator, mean, 1e-12, 1000).sample())
                                    .toArray());
                    try {
                        found[0] += isFound(asked.of(signal, outcome, length, null, true)) ? 1 : 0;
                        found[1] += isFound(asked.of(signal, outcome, length, ORDINARY, true)) ? 1 : 0;
                        runs++;
                    } catch (TidewatchException refused) {
                        assertThat(refused).hasMessageContaining("is 0 wherever");
                    }
                }
                System.out.printf(
                        "%-10s %-14s %5.1f (%4.1f) of %d%n",
                        length, asked, 100.0 * found[0] / runs, 100.0 * found[1] / runs, runs);
                softly.assertThat(100.0 * found[0] / runs)
                        .as("%s, %s", length, asked)
                        .isLessThan(5 + 3 * Math.sqrt(5 * 95.0 / runs));
            }
        }
        softly.assertAll();
    }

    @Test
    @EnabledIfSystemProperty(named = "tidewatch.long", matches = "true", disabledReason = "Takes minutes")
    void shortEvents() {
        var rates = new DoubleSummaryStatistics();
        for (Length length : List.of(new Length(52, 7), new Length(104, 7), new Length(90, 1))) {
            for (Noise noise : Noise.values()) {
                double rate = rate(Asked.PASSING_EVENT, null, noise, length, 150, 0);
                System.out.printf("%-10s %-22s %5.1f%n", length, noise, rate);
                rates.accept(rate);
            }
        }
        // Two standard errors above 5%.
        assertThat(rates.getAverage()).isLessThan(5.6);
    }

    private static boolean isFound(Association association) {
        return association.effects().stream().anyMatch(effect -> effect.adjustedP() < 0.05);
    }

    private static DoubleSummaryStatistics rates(
            Asked asked, @Nullable Arma arma, List<Noise> kinds, Length length, int runs) {
        return kinds.stream()
                .mapToDouble(noise -> rate(asked, arma, noise, length, runs, 0))
                .summaryStatistics();
    }

    /** A strength of one adds to the outcome 0.4 of the signal, or from the event on a step of four shocks. */
    private static double rate(
            Asked asked, @Nullable Arma arma, Noise noise, Length length, int runs, double strength) {
        var random = new Random(Objects.hash(length.values(), noise.name(), asked.name()));
        int found = 0;
        for (int run = 0; run < runs; run++) {
            double[] signal = noise.draw(length.values(), length.step(), random);
            double[] outcome = noise.draw(length.values(), length.step(), random);
            Arrays.setAll(
                    outcome,
                    i -> outcome[i]
                            + strength
                                    * switch (asked) {
                                        case ONE_LAG, FOUR_LAGS -> 0.4 * signal[i];
                                        case LASTING_EVENT -> i >= length.eventAt() ? 4 : 0;
                                        case PASSING_EVENT -> i >= length.eventAt() && i < length.eventAt() + 5 ? 4 : 0;
                                    });
            Association association = asked.of(
                    Invented.series(length.step(), signal),
                    Invented.series(length.step(), outcome),
                    length,
                    arma,
                    false);
            found += isFound(association) ? 1 : 0;
        }
        return 100.0 * found / runs;
    }
}
