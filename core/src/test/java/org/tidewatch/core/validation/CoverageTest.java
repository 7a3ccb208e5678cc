package org.tidewatch.core.validation;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** How often the corrected 95% intervals hold the true rate. The manual's tables are these tests' results. */
class CoverageTest {
    private static final int RUNS = 2000;

    @Test
    void intervalsCoverTheTruthInQuietTimesAndInEvents() throws IOException {
        check(
                0.93,
                0.97,
                new Simulation(0.3, 0.8, 0.8, 200, 500, 1),
                new Simulation(0.3, 0.8, 0.8, 400, 20_000, 2),
                new Simulation(0.1, 0.7, 0.6, 200, 20_000, 1),
                new Simulation(0.1, 0.7, 0.6, 400, 100, 1),
                new Simulation(0.1, 0.7, 0.6, 400, 20_000, 3),
                new Simulation(0.1, 0.7, 0.6, 400, 20_000, 0.5),
                new Simulation(0.1, 0.9, 0.9, 1500, 5000, 3),
                new Simulation(0.03, 0.6, 0.7, 200, 500, 1),
                new Simulation(0.01, 0.5, 0.6, 1500, 20_000, 1),
                new Simulation(0.01, 0.5, 0.6, 400, 20_000, 5),
                new Simulation(0.002, 0.3, 0.6, 400, 20_000, 1),
                new Simulation(0.002, 0.3, 0.6, 400, 20_000, 10));
    }

    @Test
    void intervalsErrOnTheWideSideWhereOneOrTwoPostsDecide() throws IOException {
        check(
                0.95,
                0.99,
                new Simulation(0.002, 0.3, 0.6, 400, 500, 1),
                new Simulation(0.03, 0.6, 0.7, 400, 2000, 3),
                new Simulation(0.03, 0.6, 0.7, 400, 20_000, 10));
    }

    private static void check(double least, double most, Simulation... simulations) throws IOException {
        var rows = new ArrayList<String>();
        var outcomes =
                Stream.of(simulations).parallel().map(each -> each.run(RUNS)).toList();
        for (Simulation simulation : simulations) {
            Simulation.Outcome outcome = outcomes.get(rows.size());
            rows.add(String.format(
                    Locale.ROOT,
                    "| %.1f%% | %.1f | %.1f | %,d | %,d | %.1f | %.0f%% | %.0f%% | %.1f%% | %.1f |",
                    100 * simulation.prevalence(),
                    simulation.precision(),
                    simulation.recall(),
                    simulation.labels(),
                    simulation.bucket(),
                    simulation.lift(),
                    100 * outcome.corrected(),
                    100 * outcome.atLeast(),
                    100 * outcome.covered(),
                    outcome.width()));
        }
        String table = String.join("\n", rows);
        assertThat(outcomes)
                .as(table)
                .allSatisfy(outcome -> assertThat(outcome.covered()).isBetween(least, most));
        var covered = outcomes.stream().mapToDouble(Simulation.Outcome::covered).summaryStatistics();
        String range = String.format(
                Locale.ROOT,
                "%.1f%% to %.1f%% of runs in %d",
                100 * covered.getMin(),
                100 * covered.getMax(),
                covered.getCount());
        assertThat(Files.readString(Path.of("../docs/models.md"))).containsIgnoringWhitespaces(range);
    }
}
