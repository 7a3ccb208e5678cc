package org.tidewatch.scorer.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.scorer.Checkpoints;
import org.tidewatch.scorer.Embedder;
import org.tidewatch.scorer.Fixtures;
import org.tidewatch.scorer.ScorerSettings;
import org.tidewatch.scorer.Scorers;

class PreparedFilesTest {
    private static final List<String> TEXTS = List.of("The river flooded the town", "I baked a cake");

    @AfterEach
    void forgetTheFolder() {
        System.clearProperty("tidewatch.prepared");
        System.clearProperty("onnxruntime.native.path");
    }

    @Test
    void whatWasPreparedIsUsedAndChangesNoResult(@TempDir Path target) throws IOException {
        Path folder = target.resolve("prepared");
        var unprepared = new ArrayList<>();
        PreparedFiles.record(folder, () -> unprepared.addAll(results()));
        System.setProperty("tidewatch.prepared", folder.toString());

        assertThat(results()).isEqualTo(unprepared);
        File[] graphs = folder.toFile().listFiles(File::isDirectory);
        assertThat(graphs).hasSize(2);
        for (File graph : graphs) {
            Files.delete(graph.toPath().resolve("model.onnx"));
        }
        assertThatThrownBy(PreparedFilesTest::results).hasMessageContaining("cannot load the model");
    }

    private static List<Object> results() {
        try (Scorer scorer = Scorers.open(ScorerSettings.defaults());
                var embedder = new Embedder("bundled", ScorerSettings.defaults(), Checkpoints.access())) {
            return List.of(
                    scorer.fingerprint(),
                    scorer.score(Fixtures.passages(TEXTS)),
                    embedder.id(),
                    Arrays.deepToString(embedder.embed(TEXTS)));
        }
    }
}
