package org.tidewatch.scorer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tidewatch.scorer.Fixtures.POSTS;
import static org.tidewatch.scorer.Fixtures.allTasksFrom;
import static org.tidewatch.scorer.Fixtures.bundled;
import static org.tidewatch.scorer.Fixtures.greatestDifference;
import static org.tidewatch.scorer.Fixtures.score;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.signal.ModelChoice;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.core.signal.Task;

class ModelChoiceTest {
    @TempDir
    Path folder;

    @Test
    void folderReplacesOneTaskAndBringsItsOwnLanguages() throws IOException {
        new TinyModel().write(folder);
        var mixed = new ScorerSettings(
                Map.of(Task.EMOTION, List.of(ModelChoice.of(folder.toString()))), Precision.INT8, Device.CPU, 2);
        var posts = List.of(new Passage("What a day", "en"), new Passage("Quelle journée", "fr"));

        List<Scores> scores = score(mixed, posts);

        var tiny = score(allTasksFrom(folder, Precision.INT8), posts).get(0).probabilities();
        var usual = score(bundled(Precision.INT8), posts).get(0).probabilities();
        assertThat(scores.get(0).probabilities().keySet()).containsExactlyElementsOf(usual.keySet());
        assertThat(scores.get(0).probabilities())
                .allSatisfy((signal, p) ->
                        assertThat(p).isEqualTo((signal.startsWith("emotion.") ? tiny : usual).get(signal)));
        assertThat(scores.get(1).probabilities().keySet())
                .contains("toxicity.toxic")
                .noneMatch(signal -> signal.startsWith("emotion."));
    }

    @Test
    void halfPrecisionFileScoresAsItsOriginal() throws IOException {
        var model = new TinyModel();
        List<Scores> original = score(allTasksFrom(model.write(folder), Precision.FP32), POSTS);
        model.dtype = "F16";

        List<Scores> halved = score(allTasksFrom(model.write(folder), Precision.FP32), POSTS);

        assertThat(greatestDifference(original, halved)).isStrictlyBetween(0.0, 0.005);
    }

    @Test
    void reluModelUsesItsActivationInInt8AndFp32() throws IOException {
        var model = new TinyModel();
        List<Scores> gelu = score(allTasksFrom(model.write(folder), Precision.FP32), POSTS);
        model.config.put("hidden_act", "relu");
        model.write(folder);

        List<Scores> fp32 = score(allTasksFrom(folder, Precision.FP32), POSTS);
        List<Scores> int8 = score(allTasksFrom(folder, Precision.INT8), POSTS);

        assertThat(greatestDifference(fp32, int8)).isLessThan(0.05).isLessThan(greatestDifference(gelu, int8));
    }

    @Test
    void fingerprintFollowsWeightsThresholdsTokenizerAndPrecision() throws IOException {
        var model = new TinyModel();
        var fingerprints = new ArrayList<String>();
        fingerprints.add(fingerprint(model.write(folder)));
        model.tensors.get("heads.emotion.bias").data()[0] += 1;
        fingerprints.add(fingerprint(model.write(folder)));
        model.head(Task.SENTIMENT).putPOJO("thresholds", List.of(0.4, 0.5, 0.5));
        fingerprints.add(fingerprint(model.write(folder)));
        Files.writeString(folder.resolve("tokenizer.json"), "\n", StandardOpenOption.APPEND);
        fingerprints.add(fingerprint(folder));
        fingerprints.add(Scorers.fingerprint(allTasksFrom(folder, Precision.FP32)));

        assertThat(fingerprints).doesNotHaveDuplicates();
    }

    @Test
    void fingerprintIgnoresPlaceThreadsAndHowPrecisionWasChosen() throws IOException {
        ScorerSettings here = allTasksFrom(new TinyModel().write(folder.resolve("here")), Precision.INT8);

        assertThat(Scorers.fingerprint(new ScorerSettings(here.models(), Precision.INT8, Device.CPU, 7)))
                .isEqualTo(fingerprint(new TinyModel().write(folder.resolve("there"))));
        assertThat(Scorers.fingerprint(bundled(Precision.AUTO)))
                .isEqualTo(Scorers.fingerprint(bundled(Precision.INT8)));
    }

    @Test
    @DisabledIfSystemProperty(named = "cuda", matches = ".*")
    void cudaWithoutItsLibraryNamesTheFix() {
        assertThatThrownBy(() -> Scorers.open(new ScorerSettings(Map.of(), Precision.AUTO, Device.CUDA, 1)))
                .isInstanceOf(TidewatchException.class)
                .hasMessageContaining("TIDEWATCH_CUDA=1");
    }

    @Test
    void int8OnCudaIsRefused() {
        assertThatThrownBy(() -> Scorers.fingerprint(new ScorerSettings(Map.of(), Precision.INT8, Device.CUDA, 1)))
                .hasMessageContaining("int8 runs only on a CPU");
    }

    private static String fingerprint(Path folder) {
        return Scorers.fingerprint(allTasksFrom(folder, Precision.INT8));
    }
}
