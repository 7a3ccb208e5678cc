package org.tidewatch.scorer;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;
import static org.tidewatch.scorer.Fixtures.allTasksFrom;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.signal.Task;

class BadModelTest {
    @TempDir
    Path folder;

    static Stream<Arguments> faults() {
        return Stream.of(
                fault("no head that classifies texts", model -> model.config.remove("tidewatch")),
                fault("config.json is in format 2", model -> model.settings.put("format", 2)),
                fault("\"hidden_size\" as a positive integer", model -> model.config.put("hidden_size", "wide")),
                fault("hidden_act 'silu'", model -> model.config.put("hidden_act", "silu")),
                fault("model_type 'deberta'", model -> model.config.put("model_type", "deberta")),
                fault("does not divide", model -> model.config.put("num_attention_heads", 3)),
                fault("\"max_tokens\" between 8 and 32", model -> model.settings.put("max_tokens", 33)),
                fault("lists no emotion head", model -> model.head(Task.EMOTION).put("task", "mood")),
                fault(
                        "the activation sigmoid",
                        model -> model.head(Task.TOXICITY).put("activation", "softmax")),
                fault(
                        "the labels [negative, neutral, positive]",
                        model -> model.head(Task.SENTIMENT)
                                .putPOJO("labels", List.of("positive", "neutral", "negative"))),
                fault(
                        "3 positive thresholds",
                        model -> model.head(Task.SENTIMENT).putPOJO("thresholds", List.of(0.5, 0, 0.5))),
                fault("has no tensor heads.suicide.bias", model -> model.tensors.remove("heads.suicide.bias")),
                fault(
                        "shape [32, 16], but config.json implies [64, 16]",
                        model -> model.config.put("intermediate_size", 64)),
                fault("as F64", model -> model.dtype = "F64"),
                fault(
                        "NaN or infinity in embeddings.LayerNorm.bias",
                        model -> model.tensors.get("embeddings.LayerNorm.bias").data()[3] = Float.NaN));
    }

    private static Arguments fault(String message, Consumer<TinyModel> damage) {
        return argumentSet(message, message, damage);
    }

    @ParameterizedTest
    @MethodSource("faults")
    void faultInTheModelIsNamed(String message, Consumer<TinyModel> damage) throws IOException {
        var model = new TinyModel();
        damage.accept(model);

        assertRefused(model.write(folder), message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"config.json", "tokenizer.json", "model.safetensors"})
    void missingFileIsNamed(String file) throws IOException {
        Files.delete(new TinyModel().write(folder).resolve(file));

        assertRefused(folder, file + " is missing");
    }

    @ParameterizedTest
    @CsvSource({
        "config.json, 40, holds broken JSON",
        "config.json, 0, is empty",
        "tokenizer.json, 40, is not a tokenizer",
        "model.safetensors, 0, is truncated",
        "model.safetensors, 40, is truncated",
        "model.safetensors, 100000, is truncated"
    })
    void truncatedFileIsNamed(String file, int length, String fault) throws IOException {
        Path path = new TinyModel().write(folder).resolve(file);
        Files.write(path, Arrays.copyOf(Files.readAllBytes(path), length));

        assertRefused(folder, file + " " + fault);
    }

    @Test
    void nameOfNothingIsRefused() {
        assertRefused(folder.resolve("gone"), "neither a folder nor a Hub id");
    }

    @Test
    void tokenizerOfALargerModelIsNamedWhenItOverruns() throws IOException {
        ScorerSettings settings = allTasksFrom(new TinyModel(200).write(folder), Precision.INT8);

        assertThatThrownBy(() -> Fixtures.score(settings, Fixtures.POSTS))
                .isInstanceOf(TidewatchException.class)
                .hasMessageContainingAll("tokenizer.json gives token", "only 200");
    }

    private static void assertRefused(Path model, String message) {
        ScorerSettings settings = allTasksFrom(model, Precision.AUTO);
        assertThatThrownBy(() -> Scorers.open(settings))
                .isInstanceOf(TidewatchException.class)
                .hasMessageContainingAll(model.toString(), message);
        assertThatThrownBy(() -> Scorers.fingerprint(settings))
                .isInstanceOf(TidewatchException.class)
                .hasMessageContainingAll(model.toString(), message);
    }
}
