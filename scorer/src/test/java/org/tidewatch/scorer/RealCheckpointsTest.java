package org.tidewatch.scorer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assumptions.assumeThat;
import static org.tidewatch.scorer.Checkpoints.access;
import static org.tidewatch.scorer.Checkpoints.references;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tidewatch.core.post.Masks;
import org.tidewatch.scorer.calibration.Int8Error;
import org.tidewatch.scorer.calibration.PrecisionChooser;
import org.tidewatch.scorer.checkpoint.Checkpoint;
import org.tidewatch.scorer.checkpoint.Checkpoint.Purpose;
import org.tidewatch.scorer.engine.ModelSource;
import org.tidewatch.scorer.engine.ModelSpec;
import org.tidewatch.scorer.files.ModelFile;
import org.tidewatch.scorer.files.ModelFolder;
import org.tidewatch.scorer.graph.Arithmetic;
import org.tidewatch.scorer.hub.Snapshot;
import org.tidewatch.scorer.model.Activations;
import org.tidewatch.scorer.model.Head;
import org.tidewatch.scorer.text.Preprocessing;

/** {@code training/fixtures/real_references.py} writes the references. */
@EnabledIfEnvironmentVariable(
        named = "TIDEWATCH_TEST_MODELS",
        matches = "1",
        disabledReason = "TIDEWATCH_TEST_MODELS=1 would download 3 GB from the Hugging Face Hub")
class RealCheckpointsTest {
    private static final String BERT = "unitary/toxic-bert";
    private static final String DISTILBERT =
            "distilbert/distilbert-base-uncased-finetuned-sst-2-english@714eb0fa89d2f80546fda750413ed43d93601a13";
    private static final String ROBERTA = "FacebookAI/roberta-base@e2da8e2f811d1448a5b465c236feacd80ffbac7b";
    private static final String XLM_R = "FacebookAI/xlm-roberta-base@e73636d4f797dec63c3081bb6ed5c7b0bb3f2089";
    private static final String MINILM =
            "sentence-transformers/all-MiniLM-L6-v2@1110a243fdf4706b3f48f1d95db1a4f5529b4d41";
    private static final String MULTILINGUAL =
            "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2@e8f8c211226b894fcb81acc59f3b34ba3efd5f42";
    private static final String ONNX = "Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9";
    private static final int POSTS = 500;

    @ParameterizedTest
    @ValueSource(strings = {BERT, DISTILBERT, ROBERTA, XLM_R, MINILM, MULTILINGUAL, ONNX})
    void tokensAndFp32OutputsAreThoseOfTransformers(String model) {
        ModelSource source = read(model);

        Checkpoints.assertSameTokens(source.checkpoint(), referencesOf(model));
        System.out.printf("%s: fp32 within %.1e%n", model, Checkpoints.assertSameOutputs(source, referencesOf(model)));
    }

    @ParameterizedTest
    @ValueSource(strings = {ROBERTA, XLM_R})
    void olderTokenizerFilesGiveTheSameTokens(String model) {
        String[] name = model.split("@");
        ModelFolder whole = new Snapshot(name[0], name[1], access().hub(), System.out::println).folder();
        ModelFolder older = ModelFolder.of(
                model,
                file -> file.equals("tokenizer.json")
                        ? Optional.empty()
                        : whole.find(file).map(ModelFile::path));

        // Transformers itself keeps the space before a spelt-out mask with RoBERTa's older files, and drops it
        // otherwise.
        Checkpoints.assertSameTokens(
                Checkpoint.read(older, older, Purpose.EMBEDDINGS),
                referencesOf(model),
                post -> !post.contains("<mask>"));
    }

    /** A plain encoder decides by the nearest of the classes' mean embeddings. */
    @ParameterizedTest
    @CsvSource({BERT + ", offensive", DISTILBERT + ", sentiment", ROBERTA + ", sentiment", XLM_R + ", sentiment"})
    void int8IsChosenOnlyWhereItDecidesAsFp32Does(String model, String corpus) throws IOException {
        String data = System.getenv("TIDEWATCH_TEST_DATA");
        assumeThat(data).as("TIDEWATCH_TEST_DATA").isNotNull();
        Path folder = Path.of(data, "labelled", "tweeteval-" + corpus);
        List<String> posts = Files.readAllLines(folder.resolve("val_text.txt")).stream()
                .limit(POSTS)
                .map(Masks::apply)
                .toList();
        var exact = ModelSpec.inFp32(read(model), Preprocessing.NONE);
        Checkpoint checkpoint = exact.source().checkpoint();
        boolean plain = checkpoint.classifiers().isEmpty();
        Int8Error drift = plain ? Int8Error.OF_EMBEDDINGS : Int8Error.of(List.of(Checkpoints.headOf(checkpoint)));
        PrecisionChooser chooser = Checkpoints.chooser(Precision.AUTO);
        ModelSpec chosen = chooser.fit(exact, drift);
        if (!plain) {
            assertThat(chosen.arithmetic()).isEqualTo(Arithmetic.INT8);
        }
        assumeThat(chosen.arithmetic()).as("fp32 needs no comparison").isNotEqualTo(Arithmetic.FP32);

        float[][] wanted = chooser.run(exact, posts);
        float[][] got = chooser.run(chosen, posts);

        Function<float[], Object> decision = plain
                ? nearestClass(wanted, Files.readAllLines(folder.resolve("val_labels.txt")))
                : overHalf(Checkpoints.headOf(checkpoint));
        long same = IntStream.range(0, POSTS)
                .filter(i -> decision.apply(wanted[i]).equals(decision.apply(got[i])))
                .count();
        double moved = drift.between(wanted, got);
        System.out.printf("%s %s: agrees on %d of %d, drifts %.4f%n", model, chosen.precision(), same, POSTS, moved);
        assertThat((double) same / POSTS).isGreaterThanOrEqualTo(0.98);
    }

    private static Function<float[], Object> overHalf(Head head) {
        return row -> {
            float[] probabilities = head.probabilities(row);
            return IntStream.range(0, probabilities.length)
                    .filter(i -> probabilities[i] >= 0.5)
                    .boxed()
                    .toList();
        };
    }

    private static Function<float[], Object> nearestClass(float[][] rows, List<String> labels) {
        List<float[]> means = labels.stream()
                .distinct()
                .map(label -> {
                    int[] members = IntStream.range(0, rows.length)
                            .filter(i -> labels.get(i).equals(label))
                            .toArray();
                    var mean = new float[rows[0].length];
                    for (int member : members) {
                        for (int i = 0; i < mean.length; i++) {
                            mean[i] += rows[member][i] / members.length;
                        }
                    }
                    return mean;
                })
                .toList();
        return row -> means.stream()
                .min(Comparator.comparingDouble(mean -> Activations.dot(mean, mean) - 2 * Activations.dot(mean, row)))
                .orElseThrow();
    }

    private static ModelSource read(String model) {
        boolean classifier = model.equals(BERT) || model.equals(DISTILBERT);
        return ModelSource.read(model, classifier ? Purpose.SCORES : Purpose.EMBEDDINGS, access());
    }

    private static List<Checkpoints.Reference> referencesOf(String model) {
        return references("published/" + model.split("[/@]")[1] + ".jsonl");
    }
}
