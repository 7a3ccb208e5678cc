package org.tidewatch.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Release 0.1.0 wrote this manifest, with its default model and a dictionary on that model's embeddings. */
class SavedManifestsIT {
    @Test
    void replayOfTheFirstReleaseGivesTheResultsThatItGave(@TempDir Path folder) throws Exception {
        Path manifest = Path.of("src/test/resources/org/tidewatch/app/saved-manifests/0.1.0/manifest.json");

        try (var launched =
                new Launched(folder, "verify", manifest.toAbsolutePath().toString())) {
            assertThat(launched.exits(0).out()).contains("the same inputs, model, settings, counts and alerts");
        }
    }

    @Test
    @EnabledIfSystemProperty(named = "tidewatch.long", matches = "true", disabledReason = "Runs with -Plong")
    void aFileThatTheFirstReleaseMisreadIsNamedAsTheCause(@TempDir Path folder) throws Exception {
        Path saved = Path.of("src/test/resources/org/tidewatch/app/saved-manifests/0.1.0-misread")
                .toAbsolutePath();

        try (var launched =
                new Launched(folder, "verify", saved.resolve("manifest.json").toString())) {
            assertThat(launched.exits(1).out())
                    .contains("was 4, is 7", "Cause: release 0.1.0 misread", "escapes such as", "HTML was turned");
        }
        try (var launched =
                new Launched(folder, "verify", saved.resolve("cp1252.json").toString())) {
            assertThat(launched.exits(1).err()).contains("Release 0.1.0 misread an input", "--encoding");
        }
    }
}
