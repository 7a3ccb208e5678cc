package org.tidewatch.scorer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.tidewatch.core.Json;
import org.tidewatch.core.signal.Task;
import org.tidewatch.scorer.calibration.PrecisionChooser;
import org.tidewatch.scorer.checkpoint.Checkpoint;
import org.tidewatch.scorer.checkpoint.Classifier;
import org.tidewatch.scorer.engine.ModelSource;
import org.tidewatch.scorer.engine.ModelSpec;
import org.tidewatch.scorer.engine.Tokenizer;
import org.tidewatch.scorer.model.Head;

/** The tiny checkpoints that {@code training/fixtures} saves, and the comparison with {@code transformers}. */
public final class Checkpoints {
    /** Emoji, accents, other scripts, odd spaces and control tokens. */
    public static final List<String> AWKWARD_POSTS = Fixtures.lines("awkward-posts.jsonl").stream()
            .map(line -> Json.read(line.getBytes(UTF_8), String.class))
            .toList();

    @SuppressWarnings("ArrayRecordComponent") // Compared by AssertJ.
    record Reference(long[] ids, float[] outputs) {}

    private Checkpoints() {}

    public static Path tiny(String name) {
        return Path.of("src/test/resources/org/tidewatch/scorer/checkpoints", name)
                .toAbsolutePath();
    }

    static Path copy(String name, Path to) throws IOException {
        try (Stream<Path> files = Files.walk(tiny(name))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path copy = to.resolve(tiny(name).relativize(file));
                Files.createDirectories(copy.getParent());
                Files.copy(file, copy);
            }
        }
        return to;
    }

    static List<Reference> references(String resource) {
        return Fixtures.lines(resource).stream()
                .map(line -> Json.read(line.getBytes(UTF_8), Reference.class))
                .toList();
    }

    static void assertSameTokens(Checkpoint checkpoint, List<Reference> references) {
        assertSameTokens(checkpoint, references, post -> true);
    }

    static void assertSameTokens(Checkpoint checkpoint, List<Reference> references, Predicate<String> compared) {
        assertThat(references).hasSameSizeAs(AWKWARD_POSTS);
        try (var tokenizer =
                new Tokenizer(checkpoint, checkpoint.tokenizer().settings().preprocessing())) {
            for (int i = 0; i < references.size(); i++) {
                String post = AWKWARD_POSTS.get(i);
                if (compared.test(post)) {
                    assertThat(tokenizer.encode(post))
                            .as(post)
                            .containsExactly(references.get(i).ids());
                }
            }
        }
    }

    /** Compares all probabilities or, of a plain encoder, the start of the mean state. Returns the greatest gap. */
    static double assertSameOutputs(ModelSource source, List<Reference> references) {
        Checkpoint checkpoint = source.checkpoint();
        var exact = ModelSpec.inFp32(source, checkpoint.tokenizer().settings().preprocessing());
        float[][] rows = chooser(Precision.FP32).run(exact, AWKWARD_POSTS);
        double greatest = 0;
        for (int i = 0; i < rows.length; i++) {
            float[] wanted = references.get(i).outputs();
            float[] got = checkpoint.classifiers().isEmpty()
                    ? Arrays.copyOf(rows[i], wanted.length)
                    : headOf(checkpoint).probabilities(rows[i]);
            assertThat(got).as(AWKWARD_POSTS.get(i)).containsExactly(wanted, within(1e-4f));
            for (int j = 0; j < got.length; j++) {
                greatest = Math.max(greatest, Math.abs(got[j] - wanted[j]));
            }
        }
        return greatest;
    }

    /** One that only gives each output's probability. */
    public static Head headOf(Checkpoint checkpoint) {
        Classifier classifier = checkpoint.classifiers().get(0);
        return new Head(
                Task.EMOTION, 0, classifier.outputs().size(), !"sigmoid".equals(classifier.activation()), List.of());
    }

    static PrecisionChooser chooser(Precision precision) {
        return new PrecisionChooser(precision, Device.CPU, Runtime.getRuntime().availableProcessors(), access());
    }

    public static ModelAccess access() {
        return ModelAccess.ofProcess(System.out::println);
    }
}
