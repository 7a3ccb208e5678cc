package org.tidewatch.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tidewatch.core.settings.SettingsFile;
import org.tidewatch.core.topic.TopicPack;

class SetupCommandsTest {
    private static final Map<String, String> TOPICS = Map.of("Q: fever", "\"fièvre d'Australie\" OR coxiella");

    @TempDir
    private Path folder;

    @Test
    void aPrintedPackIsASettingsFileWithItsText() throws IOException {
        assertThat(Ran.exits(0, "packs").out()).contains("self-harm@1", TopicPack.CAVEAT);

        assertThat(topicsIn(Ran.exits(0, "packs", "suicide").out()))
                .isEqualTo(Map.of("suicide", TopicPack.named("suicide").text()));
    }

    @Test
    void aSheetIsPrintedAsSettings() throws IOException {
        Ran ran = Ran.exits(0, "import-topics", sheet());

        assertThat(topicsIn(ran.out())).isEqualTo(TOPICS);
        assertThat(ran.err()).contains("Row 3: 'from:who'");
    }

    @Test
    void initTakesItsAnswersFromOptions() throws IOException {
        Path file = folder.resolve("my settings.yaml");

        Ran ran = Ran.exits(
                0,
                "init",
                "--config",
                file,
                "--defaults",
                "--country",
                "at",
                "--packs",
                "heat",
                "--topic-sheet",
                sheet());

        assertThat(ran.out()).contains(TopicPack.CAVEAT, "tidewatch run --config '" + file + "'");
        assertThat(SettingsFile.loadTopics(file)).containsAllEntriesOf(TOPICS).containsEntry("heat", "pack:heat@1:de");
        assertThat(SettingsFile.loadPlaces(file)).extracting("home").isEqualTo("AT");
        assertThat(Ran.exits(1, "init", "--config", file, "--defaults").err()).contains("--force");
        assertThat(Ran.exits(2, "init", "--config", file, "--force", "--defaults", "--zone", "Vienna")
                        .err())
                .contains("--zone: unknown zone", "Europe/Vienna");
    }

    private Map<String, String> topicsIn(String yaml) throws IOException {
        return SettingsFile.loadTopics(Files.writeString(folder.resolve("printed.yaml"), yaml));
    }

    private Path sheet() throws IOException {
        return Files.writeString(
                folder.resolve("topics.csv"),
                "Topic;Query\nQ: fever;\"\"\"fièvre d'Australie\"\"/coxiella\"\nPlague;from:who\n");
    }
}
