package org.tidewatch.core.detect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.tidewatch.core.detect.classic.Ears;
import org.tidewatch.core.detect.classic.Farrington;

/** Compares with the output of R's {@code surveillance} 1.26.1. */
@EnabledIfEnvironmentVariable(
        named = "TIDEWATCH_TEST_VECTORS",
        matches = ".+",
        disabledReason = "TIDEWATCH_TEST_VECTORS does not name the folder of reference vectors")
class ReferenceVectorsTest {
    static List<Map<String, String>> earsRuns() throws IOException {
        return read("parameters_ears");
    }

    static List<Map<String, String>> farringtonRuns() throws IOException {
        return read("parameters_farrington");
    }

    @ParameterizedTest
    @MethodSource("earsRuns")
    void earsMatches(Map<String, String> run) throws IOException {
        var variant = Ears.Variant.valueOf(run.get("method"));
        double alpha = number(run, "alpha");
        int baseline = (int) number(run, "baseline");
        List<DailyCount> days = input(run, 1, false);
        var judgements = new Ears(variant, baseline, number(run, "minSigma"), alpha).judge(days);
        var c2 = new Ears(Ears.Variant.C2, baseline, number(run, "minSigma"), alpha).judge(days);
        double z = new NormalDistribution().inverseCumulativeProbability(1 - alpha);
        assertThat(judgements.lastIndexOf(Optional.<Judgement>empty()) + 2).isEqualTo((int) number(run, "first_t"));
        for (Map<String, String> row : output(run, "ears")) {
            int t = (int) number(row, "t") - 1;
            Judgement ours = judgements.get(t).orElseThrow();
            if (variant != Ears.Variant.C3) {
                assertMatches(ours, row);
            } else if (!row.get("upperbound").equals("NA")) {
                // R leaves today out of the sum. Its bound still shows the two earlier days' part, which must agree.
                Judgement today = c2.get(t).orElseThrow();
                double deviation = (today.upper() - today.expected()) / z;
                double earlier = ours.score() - Math.max(0, today.score() - 1);
                if (Double.isFinite(earlier)) {
                    assertClose(Math.max(0, number(row, "count") + deviation * (z - earlier)), row, "upperbound");
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource("farringtonRuns")
    void farringtonMatches(Map<String, String> run) throws IOException {
        var variant =
                run.get("thresholdMethod").equals("delta") ? Farrington.Variant.ORIGINAL : Farrington.Variant.NOUFAILY;
        int period = run.get("frequency").equals("52") ? 7 : 1;
        var judgements = Farrington.asPublished(variant)
                .judge(input(run, period, run.get("populationOffset").equals("TRUE")));
        for (Map<String, String> row : output(run, "farrington")) {
            Optional<Judgement> ours = judgements.get((int) number(row, "t") - 1);
            assertThat(ours.isEmpty())
                    .as("%s", row)
                    .isEqualTo(row.get("upperbound").equals("NA"));
            ours.ifPresent(judgement -> {
                assertClose(judgement.expected(), row, "expected");
                assertMatches(judgement, row);
            });
        }
    }

    private static void assertMatches(Judgement ours, Map<String, String> row) {
        assertClose(ours.upper(), row, "upperbound");
        assertThat(ours.alarms((long) number(row, "count")))
                .as("%s", row)
                .isEqualTo(row.get("alarm").equals("1"));
    }

    private static void assertClose(double ours, Map<String, String> row, String column) {
        double theirs = number(row, column);
        assertThat(ours).as("%s of %s", column, row).isCloseTo(theirs, within(1e-5 * theirs + 1e-9));
    }

    private static List<DailyCount> input(Map<String, String> run, int period, boolean totals) throws IOException {
        return read(run.get("series") + "_input").stream()
                .map(row -> new DailyCount(
                        period * (long) number(row, "t"),
                        (long) number(row, "count"),
                        totals ? (long) number(row, "total") : DailyCount.NO_TOTAL))
                .toList();
    }

    private static List<Map<String, String>> output(Map<String, String> run, String method) throws IOException {
        var rows = read(run.get("series") + "_" + method).stream()
                .filter(row -> row.get("run").equals(run.get("run")))
                .toList();
        assertThat(rows).isNotEmpty();
        return rows;
    }

    private static double number(Map<String, String> row, String column) {
        return Double.parseDouble(row.get(column));
    }

    private static List<Map<String, String>> read(String name) throws IOException {
        return PlainCsv.read(Path.of(System.getenv("TIDEWATCH_TEST_VECTORS"), name + ".csv"));
    }
}
