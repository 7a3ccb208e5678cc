package org.tidewatch.scorer.calibration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.tidewatch.scorer.Checkpoints.AWKWARD_POSTS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tidewatch.scorer.Checkpoints;
import org.tidewatch.scorer.Device;
import org.tidewatch.scorer.ModelAccess;
import org.tidewatch.scorer.Precision;
import org.tidewatch.scorer.TinyModel;
import org.tidewatch.scorer.checkpoint.Checkpoint.Purpose;
import org.tidewatch.scorer.engine.ModelSource;
import org.tidewatch.scorer.engine.ModelSpec;
import org.tidewatch.scorer.graph.Arithmetic;
import org.tidewatch.scorer.model.Head;
import org.tidewatch.scorer.text.Preprocessing;

class PrecisionChooserTest {
    @TempDir
    Path folder;

    private final List<String> notices = new ArrayList<>();

    @Test
    void publishedCheckpointIsCalibratedOnceAndAlwaysAlike() throws IOException {
        ModelSpec exact = read(Checkpoints.tiny("bert"));
        Int8Error error = Int8Error.of(List.of(Checkpoints.headOf(exact.source().checkpoint())));

        float[][] first = int8Rows(exact, error, "one", 1);
        float[][] remembered = int8Rows(exact, error, "one", 1);
        assertThat(notices)
                .filteredOn(notice -> notice.startsWith("Calibrating"))
                .hasSize(1);
        try (Stream<Path> kept = Files.list(folder.resolve("one"))) {
            for (Path file : kept.toList()) {
                Files.writeString(file, "[0.5,");
            }
        }

        assertThat(remembered).isDeepEqualTo(first);
        assertThat(int8Rows(exact, error, "one", 3)).isDeepEqualTo(first);
        float[][] wanted = chooser(Precision.FP32, "one", 1).run(exact, AWKWARD_POSTS);
        Head head = Checkpoints.headOf(exact.source().checkpoint());
        for (int i = 0; i < wanted.length; i++) {
            assertThat(head.probabilities(first[i]))
                    .isNotEqualTo(head.probabilities(wanted[i]))
                    .containsExactly(head.probabilities(wanted[i]), within(0.1f));
        }
    }

    @Test
    void checkpointThatInt8WouldDamageRunsInFp32UnlessForced() throws IOException {
        var model = new TinyModel();
        ModelSpec sound = read(model.write(folder.resolve("sound")));
        // With ranges this wide, ordinary inputs all round to zero.
        model.tensors.forEach((name, values) -> {
            if (name.endsWith("input_range")) {
                Arrays.fill(values.data(), 2_000);
            }
        });
        ModelSpec damaged = read(model.write(folder.resolve("damaged")));
        // A model this narrow has more rounding error than a real one may.
        var error = new Int8Error(Int8Error.OF_EMBEDDINGS.parts(), 0.4);

        assertThat(chooser(Precision.AUTO, "cache", 1).fit(sound, error).arithmetic())
                .isEqualTo(Arithmetic.INT8);
        assertThat(notices).isEmpty();
        assertThat(chooser(Precision.AUTO, "cache", 1).fit(damaged, error).arithmetic())
                .isEqualTo(Arithmetic.FP32);
        assertThat(notices).last().asString().contains("int8 moves its outputs", "runs in fp32");
        assertThat(chooser(Precision.INT8, "cache", 1).fit(damaged, error).arithmetic())
                .isEqualTo(Arithmetic.INT8);
        assertThat(notices).last().asString().contains("int8 all the same");
    }

    @ParameterizedTest
    @ValueSource(strings = {"gelu", "relu"})
    void damageInTheOutputProductsLeavesOnlyThoseInFp32(String activation) throws IOException {
        var model = new TinyModel();
        model.config.put("hidden_act", activation);
        model.tensors.forEach((name, values) -> {
            if (name.matches(".*output.dense.input_range")) {
                Arrays.fill(values.data(), 2_000);
            }
        });
        ModelSpec exact = read(model.write(folder.resolve("damaged")));
        PrecisionChooser chooser = chooser(Precision.AUTO, "cache", 1);
        double damage = Int8Error.OF_EMBEDDINGS.between(
                chooser.run(exact, CalibrationTexts.FOR_CHECKING),
                chooser.run(exact.in(Arithmetic.INT8, exact.network()), CalibrationTexts.FOR_CHECKING));

        ModelSpec chosen = chooser.fit(exact, new Int8Error(Int8Error.OF_EMBEDDINGS.parts(), damage / 2));

        assertThat(chosen.arithmetic()).isEqualTo(Arithmetic.INT8_AND_FP32);
        assertThat(notices).last().asString().contains("two products of each layer in fp32", "runs that way");
        assertThat(chooser.run(chosen, AWKWARD_POSTS.subList(0, 1))[0])
                .containsExactly(chooser.run(chosen, Collections.nCopies(9, AWKWARD_POSTS.get(0)))[4]);
    }

    @Test
    void driftIsMeasuredAgainstTheSpreadAndNotTheSizeOfOutputs() {
        float[][] wanted = {{1_000, 1}, {1_000, -1}};

        assertThat(Int8Error.OF_EMBEDDINGS.between(wanted, new float[][] {{1_000, 1.5f}, {1_000, -1.5f}}))
                .isEqualTo(0.5);
    }

    private float[][] int8Rows(ModelSpec exact, Int8Error error, String cache, int threads) {
        PrecisionChooser chooser = chooser(Precision.INT8, cache, threads);
        return chooser.run(chooser.fit(exact, error), AWKWARD_POSTS);
    }

    private static ModelSpec read(Path model) {
        return ModelSpec.inFp32(
                ModelSource.read(model.toString(), Purpose.SCORES, Checkpoints.access()), Preprocessing.NONE);
    }

    private PrecisionChooser chooser(Precision precision, String cache, int threads) {
        var environment = Map.of("TIDEWATCH_CACHE", folder.resolve(cache).toString());
        return new PrecisionChooser(precision, Device.CPU, threads, ModelAccess.of(environment, notices::add));
    }
}
