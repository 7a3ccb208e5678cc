package org.tidewatch.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Twelve posts each in English, in untagged German, and in Turkish that is tagged as English. */
class LanguageReplayIT {
    private static final Path SAVED = Path.of("src/test/resources/org/tidewatch/app/saved-replay/0.1.0");

    @TempDir
    Path folder;

    @BeforeEach
    void copyTheSavedReplay() throws Exception {
        FileUtils.copyDirectory(SAVED.toFile(), folder.toFile());
    }

    @Test
    void languagesGetSeriesBesideASplitAndStayOutOfFilesUnlessAskedFor() throws Exception {
        assertThat(run("replay posts.csv --split-by region --name mixed --out daily.csv"))
                .contains("Turkish (tr) 12", "of 36 posts", "series of their own: de, en, tr");
        assertThat(postRows("daily.csv")).hasSize(2 * 3);

        run("export mixed --by-language --out languages.csv");
        assertThat(postRows("languages.csv"))
                .hasSize(2 * 6)
                .filteredOn(row -> row.contains(",de,"))
                .hasSize(2)
                .allMatch(row -> row.contains(",all,posts,6,6,6,6,0,1"));
    }

    @Test
    void aManifestOfTheFirstReleaseIsVerifiedWithTheDeclaredLanguages() throws Exception {
        assertThat(run("verify manifest.json posts.csv")).contains("Verified");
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
