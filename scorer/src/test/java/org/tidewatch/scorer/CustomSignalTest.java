package org.tidewatch.scorer;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.SerializationUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tidewatch.core.Json;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.ModelChoice;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.scorer.custom.CustomSignal;
import org.tidewatch.scorer.custom.CustomSignal.Label;
import org.tidewatch.scorer.custom.CustomSignal.Output;
import org.tidewatch.scorer.custom.EncoderId;
import org.tidewatch.scorer.custom.Method;
import org.tidewatch.scorer.custom.Origin;
import org.tidewatch.scorer.custom.SignalFile;
import org.tidewatch.scorer.model.Activations;
import org.tidewatch.scorer.routing.ScoringPlan;

class CustomSignalTest {
    private static final List<String> TEXTS = List.of("The river flooded the town", "I baked a cake");
    private static final ScorerSettings USUAL = ScorerSettings.defaults();

    private static CustomSignal nearest;
    private static float[][] embeddings;

    @BeforeAll
    static void embed() {
        try (var embedder = new Embedder("bundled", USUAL, Checkpoints.access())) {
            embeddings = embedder.embed(TEXTS);
            nearest = signal("nearest", Output.SOFTMAX, embedder, "en", 0.5f);
        }
    }

    @Test
    void ridesOnTheBundledPassAndChangesNothingElse() {
        ScorerSettings settings = USUAL.withSignals(List.of(nearest));
        List<Passage> posts = Stream.concat(
                        Fixtures.passages(TEXTS).stream(),
                        Fixtures.POSTS.stream().limit(30))
                .toList();
        List<Scores> without = Fixtures.score(USUAL, posts);

        assertThat(ScoringPlan.of(settings, Checkpoints.access()).models()).hasSize(1);
        try (Scorer scorer = Scorers.open(settings)) {
            List<Scores> with = scorer.score(posts);
            assertThat(scorer.fingerprint()).isEqualTo(Scorers.fingerprint(USUAL));
            for (int i = 0; i < posts.size(); i++) {
                assertThat(with.get(i).probabilities())
                        .containsAllEntriesOf(without.get(i).probabilities());
                assertThat(scorer.score(posts.subList(i, i + 1))).containsExactly(with.get(i));
            }
            double cosine = Activations.dot(embeddings[0], embeddings[1]);
            assertThat((double) with.get(0).probabilities().get("nearest.flood"))
                    .isCloseTo(1 / (1 + Math.exp(cosine - 1)), within(1e-6));
            assertThat(with.get(0).signals()).contains("nearest.flood").doesNotContain("nearest.cake");
            assertThat(with.get(1).signals()).contains("nearest.cake").doesNotContain("nearest.flood");
        }
    }

    @Test
    void anEmbedderThatIsHandedOverScoresAsAFreshScorerDoes() {
        List<Passage> posts = Fixtures.POSTS.stream().limit(10).toList();
        Scorer handed;
        try (var embedder = new Embedder("bundled", USUAL, Checkpoints.access())) {
            handed = embedder.intoScorerOf(nearest);
        }
        try (handed;
                Scorer fresh = Scorers.openCustomOnly(USUAL.withSignals(List.of(nearest)), Checkpoints.access())) {
            assertThat(handed.score(posts))
                    .isEqualTo(fresh.score(posts))
                    .anyMatch(post -> !post.signals().isEmpty());
        }
    }

    @Test
    void anotherEncoderRunsOnceAndEachSignalReadsItsOwnLanguagesAndQuery() {
        ScorerSettings settings;
        try (var embedder =
                new Embedder(Checkpoints.tiny("sentence-encoder").toString(), USUAL, Checkpoints.access())) {
            settings = USUAL.withSignals(List.of(
                    signal("dutch", Output.PLAIN, embedder, "nl", 0.5f),
                    signal("any", Output.SIGMOID, embedder, "*", 0.5f).limitedTo("river")));
        }
        List<Scores> scores = Fixtures.score(
                settings,
                List.of(
                        new Passage(TEXTS.get(0), "nl"),
                        new Passage(TEXTS.get(0), "de"),
                        new Passage(TEXTS.get(1), "nl"),
                        new Passage(" ", "nl")));

        assertThat(ScoringPlan.of(settings, Checkpoints.access()).models()).hasSize(2);
        assertThat(scores)
                .map(post -> post.probabilities().keySet().stream()
                        .filter(signal -> !Measures.isBuiltIn(signal))
                        .collect(Collectors.joining(" ")))
                .containsExactly(
                        "dutch.flood dutch.cake any.flood any.cake",
                        "any.flood any.cake",
                        "dutch.flood dutch.cake",
                        "");
        assertThat(scores.get(0).probabilities().get("dutch.flood")).isCloseTo(1, within(1e-5f));
        assertThat(scores.get(0).probabilities().get("any.flood")).isCloseTo(0.7310586f, within(1e-5f));
    }

    @Test
    void otherWeightsAreRefusedAndAnotherPrecisionIsANewVersion() {
        var linear = (Method.Linear) nearest.method();
        CustomSignal stale = nearest.withMethod(
                new Method.Linear(new EncoderId(ModelChoice.DEFAULT, "0123"), linear.weights(), linear.biases()));

        assertThatThrownBy(() -> Scorers.open(USUAL.withSignals(List.of(stale))))
                .isInstanceOf(TidewatchException.class)
                .hasMessageContainingAll("nearest was made for other weights", "Its file suggests: tidewatch train");
        assertThat(Scorers.identify(Fixtures.bundled(Precision.FP32).withSignals(List.of(nearest)))
                        .customTasks())
                .hasSize(1)
                .isNotEqualTo(
                        Scorers.identify(USUAL.withSignals(List.of(nearest))).customTasks());
    }

    @Test
    void onlyWhatMovesADecisionMakesANewVersion() {
        String version = nearest.task("model").version();

        assertThat(edited("Two things", "Reworded").task("model").version()).isEqualTo(version);
        assertThat(edited("\"alerts\" : true", "\"alerts\" : false")
                        .task("model")
                        .version())
                .isEqualTo(version);
        assertThat(edited("\"threshold\" : 0.5", "\"threshold\" : 0.6")
                        .task("model")
                        .version())
                .isNotEqualTo(version);
        assertThat(edited("[ 0.0, 0.0 ]", "[ 0.0, 0.1 ]").task("model").version())
                .isNotEqualTo(version);
        assertThat(nearest.limitedTo("river").task("model").version()).isNotEqualTo(version);
    }

    @Test
    void survivesItsFileAsEditorsSaveItAndSavedSettings(@TempDir Path folder) throws IOException {
        String text = SignalFile.text(nearest);
        CustomSignal asked = nearest.limitedTo("river")
                .withMethod(new Method.Asked("chat", "m", List.of("a", "b"), Map.of("k", "v")));
        ScorerSettings settings = USUAL.withSignals(List.of(asked));

        for (byte[] saved : List.of(
                text.getBytes(UTF_8), ("\uFEFF" + text.replace("\n", "\r\n")).getBytes(UTF_8), text.getBytes(UTF_16))) {
            assertThat(SignalFile.read(Files.write(folder.resolve("s.json"), saved)))
                    .isEqualTo(nearest);
        }
        assertThat(Json.read(Json.write(settings), ScorerSettings.class)).isEqualTo(settings);
        for (ScorerSettings shipped : List.of(settings, USUAL.withSignals(List.of(nearest)))) {
            assertThat(SerializationUtils.roundtrip(shipped))
                    .as("as a job carries it")
                    .isEqualTo(shipped);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "format" : 2        | "format" : 3             | from a newer Tidewatch
            "name" : "nearest"  | "name" : "emotion"       | such as my_emotion
            "name" : "nearest"  | "name" : "a.b"           | must be 1 to 40 of a-z
            "name" : "cake"     | "name" : "flood"         | Two labels have the name 'flood'
            "name" : "cake"     | "name" : "=cake"         | lower-case letters
            "name" : "cake"     | "name" : "\\u001b[2J"     | The label ' [2J' must be
            "threshold" : 0.5   | "treshold" : 0.5         | has "treshold" where the fields are
            "threshold" : 0.5   | "threshold" : 50         | at most 1, not 50.0
            "alerts" :          | "shifts":{"de":1}, "alerts" : | Only a plain signal
            [ "en" ]            | [ "English" ]            | codes such as en
            [ 0.0, 0.0 ]        | [ 0.0 ]                  | Each label needs a bias
            [ 0.0, 0.0 ]        | [ 0.0, NaN ]             | finite
            "output" :          | "query":"(a", "output" : | query is wrong
            "output" :          | "name":"b", "output" :   | Duplicate field 'name'
            "output" :          | "output"                 | broken JSON
            "format" : 2        | "format" : 2 } {"a" : 1  | broken JSON
            """)
    void aBadFileIsRefusedWithItsCause(String good, String bad, String cause) {
        assertThatThrownBy(() -> edited(good, bad))
                .isInstanceOf(TidewatchException.class)
                .hasMessageContainingAll("in s.json", cause);
    }

    private static CustomSignal edited(String old, String replacement) {
        return SignalFile.parse(
                SignalFile.text(nearest).replace(old, replacement).getBytes(UTF_8), "s.json");
    }

    /** Each label's weights are the embedding of one of the texts. */
    private static CustomSignal signal(
            String name, Output output, Embedder embedder, String language, float threshold) {
        return new CustomSignal(
                name,
                "Two things",
                output,
                List.of(new Label("flood", threshold), new Label("cake", threshold)),
                List.of(language),
                null,
                Method.Linear.of(embedder.id(), embedder.embed(TEXTS), new float[2]),
                new Origin("tidewatch train", Map.of("seeds", TEXTS), Map.of("rows", "2")));
    }
}
