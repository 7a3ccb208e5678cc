package org.tidewatch.core.detect;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.tidewatch.core.alert.Episode;
import org.tidewatch.core.alert.Where;
import org.tidewatch.core.place.Gazetteer;
import org.tidewatch.core.report.Disclosure;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.core.series.Slice;

/** Power and false alarms of alerts by place, at the default budget. */
class RegionsTest {
    private static final int WARM_UP = Method.ADAPTIVE.warmUpDays();
    private static final double BUDGET = SpikeDetector.DEFAULT_FALSE_ALARMS;

    /** The simulation has no hours, which may use a quarter. */
    private static final double BUDGET_OF_DAYS = 0.75 * BUDGET;

    @Test
    void aThreefoldDayInOneOfFiftyRegionsIsFoundAndPlaced() {
        assertThat(foundAndPlaced(0, 20, 56, 3)).isGreaterThanOrEqualTo(0.9);
    }

    @Test
    void fiftyRegionsKeepToTheBudget() {
        assertThat(falseEpisodes(0, 1, 6, Regions.fiftyOfThirty())).isLessThanOrEqualTo(BUDGET);
    }

    @Test
    void aRiseAllOverTheCountryIsOneEpisodeThere() {
        var regions = new Regions(1, 43, Regions.fiftyOfThirty(), (code, day) -> day == 42 ? 3 : 1);

        assertThat(regions.episodes(42)).singleElement().satisfies(episode -> {
            assertThat(episode.where()).extracting(Where::code).containsExactly(Regions.COUNTRY);
            assertThat(episode.alarmingPlaces()).hasSizeGreaterThan(25);
        });
    }

    @Test
    void placesChangeNoOtherAlertAndEmptyOnesChangeNoneAtAll() {
        ToDoubleBiFunction<String, Integer> rise =
                (code, day) -> day == 29 && code.equals(Regions.CODES.get(0)) ? 100 : 1;
        var sizes = new LinkedHashMap<>(Map.of(Regions.CODES.get(0), 30.0));
        Gazetteer.regionsOf("SI").forEach(code -> sizes.put(code, 0.0));
        var regions = new Regions(1, 30, sizes, rise);
        List<Episode.Member> all = regions.alerts(29, slice -> true);

        assertThat(regions.alerts(29, slice -> !slice.placed()))
                .isNotEmpty()
                .isEqualTo(
                        all.stream().filter(member -> !member.slice().placed()).toList());
        assertThat(regions.alerts(29, slice -> !slice.valueIn(Dimension.ORIGIN).startsWith("SI")))
                .isEqualTo(all);
    }

    @Test
    void noPlaceIsNamedForFewerThanTenPeople() {
        var sizes = new LinkedHashMap<String, Double>();
        Regions.CODES.forEach(code -> sizes.put(code, 0.1));
        var regions = new Regions(1, 43, sizes, (code, day) -> day == 42 ? 90 : 1);

        assertThat(regions.alerts(42, Slice::placed))
                .hasSizeGreaterThan(5)
                .allMatch(member -> member.alert().observed() >= Disclosure.LEAST);
    }

    /** Prints the figures of docs/alerts.md. */
    @Test
    @EnabledIfSystemProperty(named = "tidewatch.long", matches = "true", disabledReason = "Runs with -Plong")
    void powerAndFalseAlarmsInFull() {
        for (int history : List.of(28, 56, 112)) {
            double found = foundAndPlaced(1000, 300, history, 3);
            System.out.printf(
                    Locale.ROOT,
                    "after %d days, x3: %.3f, x2: %.3f%n",
                    history,
                    found,
                    foundAndPlaced(2000, 100, history, 2));
            assertThat(found).isGreaterThanOrEqualTo(0.9);
        }
        Map<String, Double> world = Regions.fiftyOfThirty();
        var random = new Random(1);
        Stream.of("SI", "UG", "LV", "TR", "TH", "RU", "MK", "AZ", "VN", "DZ", "JP", "RO")
                .flatMap(country -> Gazetteer.regionsOf(country).stream())
                .forEach(code -> world.put(code, 0.01 * Math.pow(1000, random.nextDouble())));
        for (Map<String, Double> sizes : List.of(Regions.fiftyOfThirty(), world)) {
            double raised = falseEpisodes(3000, sizes.size() > 50 ? 5 : 20, 8, sizes);
            System.out.printf(Locale.ROOT, "%d regions: %.2f false episodes a month%n", sizes.size(), raised);
            assertThat(raised).isBetween(BUDGET / 20, BUDGET_OF_DAYS);
        }
    }

    /** The share of rises that are in exactly one episode, which is placed in their region and nowhere else. */
    private static double foundAndPlaced(int firstSeed, int runs, int history, double factor) {
        int found = 0;
        for (int run = 0; run < runs; run++) {
            String region = Regions.CODES.get(run % Regions.CODES.size());
            int last = history + run % 7;
            List<Episode> episodes = new Regions(
                            firstSeed + run,
                            last + 1,
                            Regions.fiftyOfThirty(),
                            (code, day) -> day == last && code.equals(region) ? factor : 1)
                    .episodes(last).stream()
                            .filter(episode -> episode.alarmingPlaces().stream()
                                    .anyMatch(place -> place.code().equals(region)))
                            .toList();
            found += episodes.size() == 1
                            && episodes.get(0).where().stream()
                                    .map(Where::code)
                                    .toList()
                                    .equals(List.of(region))
                    ? 1
                    : 0;
        }
        return (double) found / runs;
    }

    /** A month, from days alone. */
    private static double falseEpisodes(int firstSeed, int runs, int months, Map<String, Double> sizes) {
        int episodes = 0;
        for (int run = 0; run < runs; run++) {
            episodes += new Regions(firstSeed + run, WARM_UP + 30 * months, sizes, (code, day) -> 1)
                    .episodes(0)
                    .size();
        }
        return (double) episodes / runs / months;
    }
}
