package org.tidewatch.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tidewatch.core.Json;

/** Twelve posts each in English, in untagged German, and in Turkish that is tagged as English. */
@Tag("slow")
class LanguageReplayIT {
    private static final Path SAVED = Path.of("src/test/resources/org/tidewatch/app/saved-replay/0.1.0");

    @TempDir
    Path folder;

    @BeforeEach
    void copyTheSavedReplay() throws Exception {
        FileUtils.copyDirectory(SAVED.toFile(), folder.toFile());
    }

    @Test
    void languagesGetSeriesInEachSplitAndStayOutOfFilesUnlessAskedFor() throws Exception {
        assertThat(run("replay posts.csv --split-by region --name mixed --out daily.csv"))
                .contains("Turkish (tr) 12", "of 36 posts", "series of their own: de, en, tr");
        assertThat(postRows("daily.csv")).hasSize(2 * 3);

        run("export mixed --by-language --out languages.csv");
        assertThat(postRows("languages.csv"))
                .hasSize(2 * 4 * 3)
                .filteredOn(row -> row.contains(",de,"))
                .hasSize(2 * 3)
                .allMatch(row ->
                        row.contains(row.contains(",de,,") ? ",all,posts,6,6,6,6,0,1" : ",all,posts,3,3,3,3,0,1"));
    }

    @Test
    void aManifestOfTheFirstReleaseIsVerifiedWithTheDeclaredLanguages() throws Exception {
        assertThat(run("verify manifest.json posts.csv")).contains("Verified");
    }

    @Test
    void seventyGermanPostsOfIdeationAlertWhetherTaggedOrNot() throws Exception {
        List<String> everyday = Files.readAllLines(
                Path.of("../research/src/main/resources/org/tidewatch/research/concepts/everyday/en.txt"));
        List<String> ideation = Files.readAllLines(Path.of("../training/heldout/languages-suicide.tsv")).stream()
                .filter(row -> row.startsWith("ideation\tde\t"))
                .map(row -> row.substring(row.lastIndexOf('\t') + 1))
                .toList();
        Map<Integer, String> tagByDay = Map.of(18, "", 30, "de");
        var rows = new ArrayList<String>();
        for (int day = 1; day <= 31; day++) {
            var texts = new ArrayList<>(everyday.subList(day, day + 40));
            texts.addAll(tagByDay.containsKey(day) ? ideation : List.of());
            for (int i = 0; i < texts.size(); i++) {
                rows.add(Json.text(Map.of(
                        "id",
                        day + "-" + i,
                        "author",
                        "writer" + i,
                        "created_at",
                        "2026-03-%02dT12:00:00Z".formatted(day),
                        "lang",
                        i < 40 ? "en" : tagByDay.get(day),
                        "text",
                        texts.get(i))));
            }
        }
        Files.write(folder.resolve("surges.jsonl"), rows);

        run("replay surges.jsonl --alerts alerts.csv");

        assertThat(ideation).hasSize(70);
        assertThat(Files.readAllLines(folder.resolve("alerts.csv")))
                .filteredOn(row -> row.contains(",all,suicide.ideation,"))
                .extracting(row -> row.substring(0, 10))
                .containsExactly("2026-03-18", "2026-03-30");
    }

    private List<String> postRows(String file) throws Exception {
        return Files.readAllLines(folder.resolve(file)).stream()
                .filter(row -> row.contains(",all,posts,"))
                .toList();
    }

    private String run(String line) throws Exception {
        try (var launched = new Launched(folder, line.split(" "))) {
            return launched.exits(0).out();
        }
    }
}
