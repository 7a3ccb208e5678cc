package org.tidewatch.core.detect;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** Days on which a death by suicide was widely reported, in the daily counts of Metzler and others. */
@EnabledIfEnvironmentVariable(
        named = "TIDEWATCH_TEST_DATA",
        matches = ".+",
        disabledReason = "TIDEWATCH_TEST_DATA does not name the folder of public data")
class RealSeriesTest {
    @Test
    void theShareOfCaseReportsAlarmsOnKnownDays() throws IOException {
        String file = "suicide-tweets-by-category.csv.gz";
        assertAlarms(
                sums(file, "ntweets", row -> row.get("main_category_prediction").equals("werther")),
                sums(file, "ntweets", row -> true),
                "2016-02-05",
                "2017-07-20",
                "2018-06-08");
    }

    @Test
    void oregonsKeywordCountAlarmsOnAKnownDay() throws IOException {
        assertAlarms(
                sums("VolOregonSuicid.csv", "numberOfDocuments", row -> true),
                sums("VolOregonTotal.csv", "numberOfDocuments", row -> true),
                "2018-06-08");
    }

    private static void assertAlarms(Map<Long, Long> counts, Map<Long, Long> totals, String... dates) {
        List<DailyCount> days = totals.keySet().stream()
                .map(day -> new DailyCount(day, counts.getOrDefault(day, 0L), totals.get(day)))
                .toList();
        for (DailyMethod method : List.of(Adaptive.atFalseAlarmRate(0.01), Adaptive.atFalseAlarmRate(0.0001))) {
            assertThat(Days.alarming(method, days))
                    .map(day -> LocalDate.ofEpochDay(day).toString())
                    .contains(dates)
                    .hasSizeLessThan(days.size() / 10);
        }
    }

    private static Map<Long, Long> sums(String file, String column, Predicate<Map<String, String>> wanted)
            throws IOException {
        var sums = new TreeMap<Long, Long>();
        for (Map<String, String> row : PlainCsv.read(Path.of(System.getenv("TIDEWATCH_TEST_DATA"), "series", file))) {
            if (wanted.test(row)) {
                long day = LocalDate.parse(row.get("date").substring(0, 10)).toEpochDay();
                sums.merge(day, Long.parseLong(row.get(column)), Long::sum);
            }
        }
        return sums;
    }
}
