package org.tidewatch.scorer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.tidewatch.scorer.Checkpoints.AWKWARD_POSTS;
import static org.tidewatch.scorer.Checkpoints.access;
import static org.tidewatch.scorer.Checkpoints.references;
import static org.tidewatch.scorer.Checkpoints.tiny;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tidewatch.scorer.checkpoint.Checkpoint.Purpose;
import org.tidewatch.scorer.engine.ModelSource;
import org.tidewatch.scorer.model.Activations;
import org.tidewatch.scorer.text.Preprocessing;

class CheckpointFormatsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "bert",
                "distilbert",
                "roberta",
                "bertweet",
                "xlm-roberta",
                "keras",
                "sentence-encoder",
                "electra-onnx"
            })
    void tokensAndOutputsAreThoseOfTransformers(String name) {
        ModelSource source = ModelSource.read(tiny(name).toString(), Purpose.SCORES, access());
        var references = references("checkpoints/" + name + "/reference.jsonl");

        Checkpoints.assertSameTokens(source.checkpoint(), references);
        Checkpoints.assertSameOutputs(source, references);
    }

    @ParameterizedTest
    @CsvSource({"bert, vocab.txt", "roberta, merges.txt", "bertweet, bpe.codes", "bertweet, vocab.txt"})
    void textFileSavedOnWindowsGivesTheSameTokens(String name, String file) throws IOException {
        Path path = Checkpoints.copy(name, folder).resolve(file);
        Files.writeString(path, "\uFEFF" + Files.readString(path).replace("\n", "\r\n"));

        Checkpoints.assertSameTokens(
                ModelSource.read(folder.toString(), Purpose.SCORES, access()).checkpoint(),
                references("checkpoints/" + name + "/reference.jsonl"));
    }

    @Test
    void bertweetIgnoresATokenizerJsonAsTransformersDoes() throws IOException {
        Files.copy(
                tiny("sentence-encoder").resolve("tokenizer.json"),
                Checkpoints.copy("bertweet", folder).resolve("tokenizer.json"));

        Checkpoints.assertSameTokens(
                ModelSource.read(folder.toString(), Purpose.SCORES, access()).checkpoint(),
                references("checkpoints/bertweet/reference.jsonl"));
    }

    @Test
    void embeddingIsTheMeanStateAtLengthOne() {
        float[] mean = references("checkpoints/sentence-encoder/reference.jsonl")
                .get(2)
                .outputs();
        double length = Math.sqrt(Activations.dot(mean, mean));

        float[] embedding = embed(tiny("sentence-encoder").toString(), AWKWARD_POSTS)[2];

        assertThat(Activations.dot(embedding, embedding)).isCloseTo(1, within(1e-5));
        assertThat(Activations.dot(embedding, mean)).isCloseTo(length, within(1e-4));
    }

    @Test
    void sentenceTransformersSettingsChooseThePooling() throws IOException {
        Path pooling = Files.createDirectory(
                Checkpoints.copy("sentence-encoder", folder).resolve("1_Pooling"));
        float[] mean = embed(folder.toString(), AWKWARD_POSTS)[2];
        Files.writeString(
                pooling.resolve("config.json"),
                "{\"pooling_mode_cls_token\": true, \"pooling_mode_mean_tokens\": false}");

        assertThat(Activations.dot(embed(folder.toString(), AWKWARD_POSTS)[2], mean))
                .isLessThan(0.999);
    }

    @Test
    void bundledModelEmbedsAlikeTextsCloser() {
        float[][] rows =
                embed("bundled", List.of("The river flooded the town", "Streets are under water", "I baked a cake"));

        assertThat(Activations.dot(rows[0], rows[1])).isGreaterThan(Activations.dot(rows[0], rows[2]) + 0.1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            CARDIFF  | @user, see https://link or a@b | @user see http or a@b
            METZLER  | Sooooo sad!!!!! https://link:#YouMatter | sooo sad!!! http  you matter
            METZLER  | https://link死にたい | http 死にたい
            CARDIFF  | @user死にたい @user,help https://link😭 | @user 死にたい @user help http 😭
            METZLER  | so true#YouMatter | so true you matter
            BERTWEET | @user I won't😂https://link | @USER I wo n't :face_with_tears_of_joy: HTTPURL
            """, quoteCharacter = '"')
    void textIsRewrittenAsInTraining(Preprocessing preprocessing, String text, String rewritten) {
        assertThat(preprocessing.apply(text)).isEqualTo(rewritten);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a", "a.", "a-", ". ", "(", "1 ", "<", "#a'", "😂", "https://"})
    void longestPostOfOneRepeatIsRewritten(String repeat) {
        for (Preprocessing preprocessing : Preprocessing.values()) {
            assertThat(preprocessing.apply(repeat.repeat(100_000 / repeat.length())))
                    .isNotBlank();
        }
    }

    private static float[][] embed(String model, List<String> texts) {
        try (var embedder = new Embedder(model, Fixtures.bundled(Precision.FP32), access())) {
            return embedder.embed(texts);
        }
    }
}
