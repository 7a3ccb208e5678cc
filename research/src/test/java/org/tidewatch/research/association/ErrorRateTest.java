package org.tidewatch.research.association;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.util.MathArrays;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;
import org.tidewatch.research.association.Question.Arma;
import org.tidewatch.research.association.Question.Event;

/** How often a link is found at the 5% level. {@code -Dsimulations=N} prints the table for every length of series. */
class ErrorRateTest {
    private static final int ASKED = Integer.getInteger("simulations", 0);
    private static final List<String> TESTS = List.of("lag", "level", "slope", "excess");

    private record Length(int values, int step) {
        @Override
        public String toString() {
            return values + (step == 1 ? " days" : " weeks");
        }
    }

    private enum Method {
        DEFAULT,
        AR_1,
        ORDINARY;

        Fit fit(Design design, Length length) {
            return this == DEFAULT
                    ? Averaging.fit(design, length.step() == 1)
                    : MaximumLikelihood.fit(design, new Arma(this == AR_1 ? 1 : 0, 0, 0));
        }
    }

    @Test
    void unrelatedSeriesSeldomShowALinkWhereSimplerMethodsOftenDo() {
        var length = new Length(60, 7);
        List<Noise> kinds = List.of(Noise.AR_095, Noise.RANDOM_WALK, Noise.ARMA, Noise.SEASON_AND_TREND);
        // 120 series each: 13% is four standard errors above 5%.
        assertThat(DoubleStream.of(rates(Method.DEFAULT, kinds, length, 30, 0))).allMatch(rate -> rate < 13);
        assertThat(DoubleStream.of(rates(Method.ORDINARY, kinds, length, 30, 0))).allMatch(rate -> rate > 15);
    }

    @Test
    void aTrueLinkAndATrueJumpAreFound() {
        double[] rates = rates(Method.DEFAULT, List.of(Noise.AR_06), new Length(104, 7), 30, 1);
        assertThat(rates[0]).isGreaterThan(65);
        assertThat(rates[1]).isGreaterThan(65);
    }

    @Test
    void everyLengthAndKindOfSeries() {
        assumeTrue(ASKED > 0, "Skipping the long simulation: it needs -Dsimulations=N");
        System.out.println("Percent found, of " + TESTS + ": by default | with AR(1) | by ordinary least squares");
        for (Length length : List.of(new Length(40, 7), new Length(104, 7), new Length(90, 1), new Length(730, 1))) {
            // Long series take most of the time, and are the easy case.
            int runs = length.values() > 365 ? ASKED / 4 : ASKED;
            var pooled = new ArrayList<double[]>();
            for (Noise noise : Noise.values()) {
                pooled.add(print(length + ", " + noise, List.of(noise), length, runs, 0));
            }
            double[] mean = MathArrays.scale(1.0 / pooled.size(), pooled.stream().reduce(MathArrays::ebeAdd).orElseThrow());
            System.out.println(line(length + ", mean of " + runs + " each", mean));
            print(length + ", true link", List.of(Noise.AR_06), length, runs, 1);
            assertThat(DoubleStream.of(mean).limit(TESTS.size())).allMatch(rate -> rate < 6 + 20 / Math.sqrt(runs));
        }
    }

    private static double[] print(String name, List<Noise> kinds, Length length, int runs, double strength) {
        double[] rates = Stream.of(Method.values())
                .flatMapToDouble(method -> DoubleStream.of(rates(method, kinds, length, runs, strength)))
                .toArray();
        System.out.println(line(name, rates));
        return rates;
    }

    private static String line(String name, double[] rates) {
        return "%-32s".formatted(name) + IntStream.range(0, rates.length)
                .mapToObj(i -> (i % TESTS.size() == 0 ? " |" : "") + "%6.1f".formatted(rates[i]))
                .collect(Collectors.joining());
    }

    /** A strength of one adds to the outcome 0.4 of the signal, and from two thirds on a step of four shocks. */
    private static double[] rates(Method method, List<Noise> kinds, Length length, int runs, double strength) {
        var found = new double[TESTS.size()];
        int eventAt = length.values() * 2 / 3;
        var event = new Event(Invented.MONDAY.plusDays((long) eventAt * length.step()), null);
        Question question = Invented.question(List.of(0), event, false, null);
        for (Noise noise : kinds) {
            var random = new Random(Objects.hash(noise.name(), length.values()));
            for (int run = 0; run < runs; run++) {
                double[] signal = noise.draw(length.values(), length.step(), random);
                double[] outcome = noise.draw(length.values(), length.step(), random);
                Arrays.setAll(outcome, i -> outcome[i] + strength * (0.4 * signal[i] + (i >= eventAt ? 4 : 0)));
                var aligned = Alignment.of(Invented.series(length.step(), signal), Invented.series(length.step(), outcome), question);
                Design design = new Terms(aligned, question).design();
                Fit fit = method.fit(design, length);
                double[] ps = {
                    p(fit, design, Map.of(Terms.lag(0), 1.0)),
                    p(fit, design, Map.of(Terms.LEVEL, 1.0)),
                    p(fit, design, Map.of(Terms.SLOPE, 1.0)),
                    p(fit, design, Map.of(Terms.LEVEL, 1.0, Terms.SLOPE, (length.values() - eventAt) / 2.0))
                };
                Arrays.setAll(found, i -> found[i] + (ps[i] < 0.05 ? 100.0 / runs / kinds.size() : 0));
            }
        }
        return found;
    }

    private static double p(Fit fit, Design design, Map<String, Double> weights) {
        double[] ordered = design.terms.stream().mapToDouble(term -> weights.getOrDefault(term, 0.0)).toArray();
        return fit.estimate(new DMatrixRMaj(ordered), 0).p();
    }
}
