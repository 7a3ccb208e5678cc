package org.tidewatch.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

@EnabledIfSystemProperty(named = "tidewatch.long", matches = "true", disabledReason = "It runs two replays; add -Plong")
class CohortReplayIT {
    @TempDir
    Path folder;

    @Test
    void cohortsShowNoSmallDayHaveNoSuicideScoresAndCanBeVerified() throws Exception {
        InventedArchive.write(folder.resolve("posts.psv"), InventedArchive.rows(30));

        assertThat(run("embed-users posts.psv --views lsa --cohorts 2 --out users"))
                .contains("cohort:2");
        assertThat(run("replay posts.psv --split-by users/cohorts.csv --name cohorts --out daily.csv"))
                .contains("Suicide signals are left unscored", "A cohort's day is missing")
                .doesNotContain("match no author");

        List<String[]> rows = Files.readAllLines(folder.resolve("daily.csv")).stream()
                .map(line -> line.split(","))
                .filter(row -> row[row.length - 1].startsWith("cohort:"))
                .toList();
        assertThat(totalOf(rows, "emotion.fear")).isBetween(1L, 39L * 30 - 1);
        assertThat(rows)
                .filteredOn(row -> row[2].equals("emotion.fear"))
                .allSatisfy(row -> assertThat(Long.parseLong(row[6])).isGreaterThanOrEqualTo(10));
        assertThat(totalOf(rows, "suicide.related")).isZero();
        assertThat(run("verify cohorts")).contains("Verified");
    }

    private static long totalOf(List<String[]> rows, String signal) {
        return rows.stream()
                .filter(row -> row[2].equals(signal) && !row[4].isEmpty())
                .mapToLong(row -> Long.parseLong(row[4]))
                .sum();
    }

    private String run(String line) throws Exception {
        try (var launched = new Launched(folder, line.split(" "))) {
            return launched.exits(0).out();
        }
    }
}
