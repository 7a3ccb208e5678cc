package org.tidewatch.app;

import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.tidewatch.app.cli.Ran;

/** Ten days of 90 posts. On the last, seventy more are about a new opioid, which no topic names. */
@EnabledIfSystemProperty(named = "tidewatch.long", matches = "true", disabledReason = "Runs with -Plong")
class ThemeReplayIT {
    private static final LocalDate FIRST = LocalDate.of(2024, 3, 1);
    private static final LocalDate EVENT = FIRST.plusDays(9);

    private static final List<String> USUAL = List.of(
            "The bus was late again|We baked bread|I am reading a long novel|The match ended in a draw|It rained"
                    .split("\\|"));
    private static final List<String> NEW = List.of(
            "Two people overdosed on zorvanyl|Carry naloxone, zorvanyl is here|These pills are cut with zorvanyl"
                    .split("\\|"));
    private static final List<String> PLACES =
            List.of("park harbour school market library station bridge square".split(" "));
    private static final List<String> TIMES = List.of("today yesterday tonight earlier again lately".split(" "));

    private final Random random = new Random(1);

    @TempDir
    private Path folder;

    @Test
    void aNewOpioidEmergesAndAlertsInAnyOrderAndOnAnyInstallation() throws IOException {
        var rows = new ArrayList<String>();
        FIRST.datesUntil(EVENT.plusDays(1)).forEach(date -> add(rows, date, 90, USUAL));
        add(rows, EVENT, 70, NEW);
        Path posts = write("posts.csv", rows);
        Path themes = folder.resolve("themes.csv");
        Path alerts = folder.resolve("alerts.csv");
        Path manifest = folder.resolve("manifest.json");
        Ran.exits(
                0,
                "replay",
                posts,
                "--topic",
                "bus=bus",
                "--themes",
                themes,
                "--alerts",
                alerts,
                "--manifest",
                manifest,
                "--sample-days",
                "1",
                "--data",
                folder.resolve("one"));

        assertThat(read(themes)).allMatch(row -> row.getField("topic").equals("all"));
        assertThat(read(themes))
                .filteredOn(row -> row.getField("emerging").equals("1"))
                .singleElement()
                .satisfies(row -> {
                    assertThat(row.getField("date")).isEqualTo(EVENT.toString());
                    assertThat(row.getField("words")).contains("zorvanyl");
                    assertThat(Integer.parseInt(row.getField("authors"))).isBetween(70, 75);
                    assertThat(row.getField("total")).isEqualTo("160");
                    assertThat(alerts).content().contains(EVENT + ",all,theme." + row.getField("theme"));
                });

        Collections.shuffle(rows, random);
        Path shuffled = write("shuffled.csv", rows);
        assertThat(Ran.exits(1, "verify", manifest, shuffled, "--data", folder.resolve("other"))
                        .out())
                .contains("shuffled.csv", "are the same nonetheless")
                .doesNotContain("themes", "digest");
    }

    @Test
    void aRingOfNewAccountsShowsInBothFilesOfAReplayWithNoSample() throws IOException {
        var rows = new ArrayList<String>();
        FIRST.datesUntil(EVENT.plusDays(1)).forEach(date -> add(rows, date, 250, USUAL));
        for (int i = 0; i < 70; i++) {
            String text = Stream.of(
                            "Wake up|Listen up|Pay attention",
                            "people|everyone|folks",
                            "the flood shelters are|the storm shelters are",
                            "turning away|refusing|locking out",
                            "locals|residents|veterans",
                            "and the press will not|and the media will not",
                            "report it|show it|cover it")
                    .map(slot -> slot.split("\\|", 0))
                    .map(choices -> choices[random.nextInt(choices.length)])
                    .collect(Collectors.joining(" "));
            // Over the whole day, so that only their being new tells them from a crowd.
            rows.add("%d,%sT%02d:%02d:00Z,ring %d,en,%s".formatted(rows.size(), EVENT, i % 24, i % 60, i, text));
        }
        Path themes = folder.resolve("themes.csv");
        Path alerts = folder.resolve("alerts.csv");

        Ran.exits(
                0,
                "replay",
                write("posts.csv", rows),
                "--themes",
                themes,
                "--alerts",
                alerts,
                "--data",
                folder.resolve("one"));

        assertThat(read(themes))
                .filteredOn(row -> row.getField("emerging").equals("1"))
                .singleElement()
                .satisfies(row -> assertThat(row.getField("coordination")).isEqualTo("coordinated"));
        assertThat(read(alerts))
                .filteredOn(row -> row.getField("signal").startsWith("theme."))
                .singleElement()
                .satisfies(row -> assertThat(row.getField("kind") + row.getField("evidence"))
                        .contains("coordinated"));
    }

    private void add(List<String> rows, LocalDate date, int count, List<String> openings) {
        for (int i = 0; i < count; i++) {
            String text = Stream.of(openings, TIMES, List.of("near the", "at the", "behind the"), PLACES)
                    .map(choices -> choices.get(random.nextInt(choices.size())))
                    .collect(Collectors.joining(" "));
            rows.add("%d,%sT%02d:%02d:00Z,author %d,en,\"%s\""
                    .formatted(rows.size(), date, random.nextInt(24), random.nextInt(60), rows.size() % 400, text));
        }
    }

    private Path write(String name, List<String> rows) throws IOException {
        return Files.write(
                folder.resolve(name),
                Stream.concat(Stream.of("id,created_at,author,lang,text"), rows.stream())
                        .toList());
    }

    private static List<NamedCsvRecord> read(Path file) throws IOException {
        try (var table = CsvReader.builder().ofNamedCsvRecord(file)) {
            return table.stream().toList();
        }
    }
}
