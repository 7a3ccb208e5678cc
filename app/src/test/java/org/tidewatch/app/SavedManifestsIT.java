package org.tidewatch.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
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
}
