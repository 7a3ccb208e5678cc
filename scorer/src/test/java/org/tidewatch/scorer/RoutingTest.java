package org.tidewatch.scorer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tidewatch.scorer.Checkpoints.tiny;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tidewatch.core.Setting;
import org.tidewatch.core.signal.Fingerprints;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.ModelChoice;
import org.tidewatch.core.signal.ModelUsage;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.signal.RememberingScorer;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.core.signal.Task;

class RoutingTest {
    private static final ModelChoice THREE_WAY = ModelChoice.of(tiny("roberta").toString());
    private static final ModelChoice TWO_WAY = ModelChoice.of(tiny("distilbert").toString());
    private static final ModelChoice UNNAMED =
            ModelChoice.of(tiny("electra-onnx").toString());

    @TempDir
    static Path otherTasks;

    @BeforeAll
    static void writeModel() throws IOException {
        new TinyModel().write(otherTasks);
    }

    @Test
    void eachLanguageGoesToItsModelAndUndeclaredToTheGeneralOne() {
        List<Passage> posts = inLanguages("de", "en", null, "fi");

        List<Scores> mixed = score(Task.SENTIMENT, posts, THREE_WAY, TWO_WAY.withLanguages(List.of("de")));

        Float general =
                negative(score(Task.SENTIMENT, inLanguages("en"), THREE_WAY).get(0));
        Float german =
                negative(score(Task.SENTIMENT, inLanguages("en"), TWO_WAY).get(0));
        assertThat(general).isNotEqualTo(german);
        assertThat(mixed).extracting(RoutingTest::negative).containsExactly(german, general, general, null);
    }

    @Test
    void modelThatTakesEnglishAlsoTakesUndeclaredPosts() {
        List<Scores> scores =
                score(Task.SENTIMENT, inLanguages("de", null), THREE_WAY.withLanguages(List.of("en", "de")));

        assertThat(negative(scores.get(1))).isNotNull().isEqualTo(negative(scores.get(0)));
    }

    @Test
    void signalThatOneOfATasksModelsLacksIsAbsentInEveryLanguage() {
        ScorerSettings settings = settings(Task.SENTIMENT, THREE_WAY, TWO_WAY.withLanguages(List.of("de")));

        List<Scores> scores = Fixtures.score(settings, Fixtures.POSTS);

        String fingerprint = Scorers.fingerprint(settings);
        assertThat(Measures.SIGNALS)
                .filteredOn(signal -> signal.startsWith("sentiment") && !Fingerprints.measures(fingerprint, signal))
                .containsExactly("sentiment.neutral");
        assertThat(scores).allSatisfy(post -> {
            assertThat(post.probabilities()).containsKey("sentiment.positive").doesNotContainKey("sentiment.neutral");
            assertThat(post.signals()).doesNotContain("sentiment.neutral");
        });
    }

    @Test
    void postOutsideTheQueryIsInNoDenominatorOfThatTaskAlone() {
        List<Passage> posts = Fixtures.passages(List.of("The #Flood rose", "A dry day", "The #Flood rose"));
        long sentiment = Measures.mask(List.of("sentiment"));
        long both = Measures.mask(List.of("sentiment", "emotion"));

        try (Scorer scorer =
                new RememberingScorer(Scorers.open(settings(Task.SENTIMENT, THREE_WAY.withQuery("flood"))))) {
            assertThat(scorer.score(posts))
                    .extracting(scores -> scores.measures() & both)
                    .containsExactly(both, both - sentiment, both);
        }
    }

    @Test
    void everythingThatMovesACountMovesTheFingerprint() {
        Stream<ModelChoice> choices = Stream.of(
                THREE_WAY,
                THREE_WAY.withQuery("flood"),
                THREE_WAY.withQuery("flood*"),
                THREE_WAY.withLanguages(List.of("en", "de")),
                THREE_WAY.withUsage(ModelUsage.USUAL.withThreshold("neutral", 0.3f)),
                THREE_WAY.withUsage(ModelUsage.USUAL.withPreprocessing("cardiff")),
                THREE_WAY.withUsage(
                        ModelUsage.USUAL.withLabel("negative", List.of("2")).withLabel("positive", List.of("0"))));

        assertThat(choices.map(choice -> Scorers.fingerprint(settings(Task.SENTIMENT, choice))))
                .doesNotHaveDuplicates();
    }

    @Test
    void unnamedOutputsNeedTheUsersLabels() {
        ModelUsage usage =
                ModelUsage.USUAL.withLabel("negative", List.of("label_2", "1")).withLabel("positive", List.of("0"));
        float[] outputs = Checkpoints.references("checkpoints/electra-onnx/reference.jsonl")
                .get(0)
                .outputs();

        Scores scores = score(Task.SENTIMENT, Fixtures.passages(Checkpoints.AWKWARD_POSTS), UNNAMED.withUsage(usage))
                .get(0);

        assertThat(negative(scores)).isBetween(outputs[1] + outputs[2] - 1e-4f, outputs[1] + outputs[2] + 1e-4f);
        assertRefused(Task.SENTIMENT, UNNAMED, new Setting("model-label") + " sentiment.negative=LABEL_0");
        assertRefused(Task.SENTIMENT, UNNAMED.withUsage(usage.withLabel("neutral", List.of("meh"))), "no output 'meh'");
        assertRefused(
                Task.SENTIMENT, UNNAMED.withUsage(usage.withLabel("neutral", List.of("0"))), "cannot stand for two");
    }

    @Test
    void activationIsNotGuessed() {
        assertRefused(
                Task.EMOTION,
                ModelChoice.of(tiny("bertweet").toString()),
                new Setting("model-activation") + " emotion=sigmoid");
        assertRefused(
                Task.SENTIMENT, THREE_WAY.withUsage(ModelUsage.USUAL.withActivation("sigmoid")), "needs a softmax");
        assertRefused(
                Task.TOXICITY,
                UNNAMED.withUsage(ModelUsage.USUAL.withLabel("toxic", List.of("0"))),
                new Setting("model-activation") + " toxicity=sigmoid");
    }

    @Test
    void outputThatWouldTakePostsFromEveryLabelIsNotDroppedUnasked(@TempDir Path folder) throws IOException {
        Path config = Checkpoints.copy("roberta", folder).resolve("config.json");
        Files.writeString(config, Files.readString(config).replace("neutral", "very negative"));
        ModelChoice graded = ModelChoice.of(folder.toString());
        ModelUsage both = ModelUsage.USUAL.withLabel("negative", List.of("negative", "very negative"));

        assertRefused(Task.SENTIMENT, graded, "its outputs very negative would count toward no label");
        assertThat(score(Task.SENTIMENT, Fixtures.POSTS, graded.withUsage(both)))
                .allSatisfy(
                        post -> assertThat(post.signals()).containsAnyOf("sentiment.negative", "sentiment.positive"));
    }

    @Test
    void relatedPostsAreNotCountedWithoutTheirDenominator() {
        assertRefused(
                Task.SUICIDE,
                TWO_WAY.withLanguages(List.of("de")).withUsage(ModelUsage.USUAL.withLabel("related", List.of("0"))),
                "give suicide.off_topic its outputs too");
    }

    @Test
    void thresholdThatWouldChangeNothingIsRefused() {
        assertRefused(
                Task.SUICIDE,
                ModelChoice.of(otherTasks.toString()).withUsage(ModelUsage.USUAL.withThreshold("related", 0.2f)),
                "suicide.related would change nothing");
        assertRefused(
                Task.SENTIMENT,
                TWO_WAY.withUsage(ModelUsage.USUAL.withThreshold("neutral", 0.2f)),
                "sentiment.neutral would change nothing");
    }

    private static void assertRefused(Task task, ModelChoice choice, String message) {
        assertThatThrownBy(() -> Scorers.fingerprint(settings(task, choice))).hasMessageContaining(message);
    }

    private static List<Passage> inLanguages(String... languages) {
        return Arrays.stream(languages)
                .map(language -> new Passage("Good morning!", language))
                .toList();
    }

    private static Float negative(Scores scores) {
        return scores.probabilities().get("sentiment.negative");
    }

    private static List<Scores> score(Task task, List<Passage> posts, ModelChoice... choices) {
        return Fixtures.score(settings(task, choices), posts);
    }

    private static ScorerSettings settings(Task task, ModelChoice... choices) {
        var models =
                new EnumMap<>(Fixtures.allTasksFrom(otherTasks, Precision.FP32).models());
        models.put(task, List.of(choices));
        return new ScorerSettings(models, Precision.FP32, Device.CPU, 1);
    }
}
