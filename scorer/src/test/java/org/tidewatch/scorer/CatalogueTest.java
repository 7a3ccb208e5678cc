package org.tidewatch.scorer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.tidewatch.scorer.Checkpoints.tiny;
import static org.tidewatch.scorer.Fixtures.choosing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.Setting;
import org.tidewatch.core.signal.Fingerprints;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.ModelChoice;
import org.tidewatch.core.signal.ModelUsage;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.core.signal.Task;
import org.tidewatch.core.topic.QueryMatcher;
import org.tidewatch.scorer.catalogue.Catalogue;
import org.tidewatch.scorer.catalogue.Entry;
import org.tidewatch.scorer.routing.ScoringPlan;

/** Tiny checkpoints stand in for the catalogue's. Those with an inferred label order have learnt its probes. */
class CatalogueTest extends HubFixture {
    private static final String ABOUT = "HubertBaginski/bert-twitter-about-suicide";
    private static final String CATEGORIES = "HubertBaginski/bert-twitter-main-categories";
    private static final String LEIA = "LEIA/LEIA-base";
    private static final String JOKE = "Wearing those shoes to the interview was career suicide lol";
    private static final String REPORT = "Police confirmed that the singer died by suicide on Sunday";

    @BeforeEach
    void publish() {
        hub.models.putAll(Map.of(
                "unitary/toxic-bert",
                tiny("bert"),
                "unitary/multilingual-toxic-xlm-roberta",
                tiny("xlm-roberta"),
                "google-bert/bert-base-uncased",
                tiny("bert"),
                "cardiffnlp/twitter-roberta-base-sentiment-latest",
                tiny("roberta"),
                LEIA,
                tiny("bertweet"),
                ABOUT,
                tiny("about-suicide"),
                CATEGORIES,
                tiny("main-categories")));
    }

    @Test
    void publishedSetMeasuresEverySignalAndIsPinned() {
        var models = Task.PRIMARY.stream()
                .collect(Collectors.toMap(task -> task, task -> List.of(ModelChoice.of(ModelChoice.PUBLISHED))));
        ScorerSettings pinned = Scorers.prepare(new ScorerSettings(models, Precision.FP32, Device.CPU, 1), access());
        hub.main = "b".repeat(40);
        hub.requests.clear();

        List<Scores> scores = score(pinned, JOKE, REPORT, "Stop touching my things, I am so sick of you");

        assertThat(hub.requests).isEmpty();
        assertThat(pinned.models().get(Task.TOXICITY).get(0).model())
                .isEqualTo("unitary/toxic-bert@4d6c22e74ba2fdd26bc4f7238f50766b045a0d94");
        assertThat(pinned.models().get(Task.SUICIDE).get(0).screen()).isEqualTo(ABOUT + "@" + "a".repeat(40));
        assertThat(scores.get(0).probabilities().keySet())
                .containsExactlyElementsOf(
                        Measures.SIGNALS.subList(1, Measures.SIGNALS.indexOf(Measures.SUICIDE_RELATED)));
        assertThat(suicideSignals(scores.get(0))).containsExactly("suicide.off_topic");
        assertThat(suicideSignals(scores.get(1))).hasSize(2).endsWith("suicide.related");
        assertThat(Task.SUICIDE.labels().stream()
                        .mapToDouble(label -> scores.get(1).probabilities().get("suicide." + label))
                        .sum())
                .isCloseTo(1, within(1e-5));
        assertThat(scores.get(2).signals()).contains("emotion.anger");
        assertThat(scores.get(2).probabilities().keySet()).noneMatch(signal -> signal.startsWith("suicide."));
    }

    @Test
    void labelsOfWhatIsOffTopicGoToTheScreen() {
        ModelUsage reversed =
                ModelUsage.USUAL.withLabel("off_topic", List.of("0")).withLabel("related", List.of("1"));
        var settings =
                choosing(Task.SUICIDE, ModelChoice.of(ModelChoice.PUBLISHED).withUsage(reversed));

        assertThat(suicideSignals(score(settings, JOKE).get(0))).containsExactly("suicide.other", "suicide.related");
    }

    @Test
    void eachSuicideModelAloneMeasuresOnlyWhatItKnows() {
        assertThat(measured(ABOUT)).containsExactly("suicide.off_topic", "suicide.related");
        assertThat(measured(CATEGORIES))
                .containsExactly(
                        "suicide.ideation",
                        "suicide.coping",
                        "suicide.awareness",
                        "suicide.prevention",
                        "suicide.case");
        assertThat(suicideSignals(score(choosing(Task.SUICIDE, ModelChoice.of(CATEGORIES)), JOKE)
                        .get(0)))
                .isEmpty();
    }

    @Test
    void labelOrderThatTheProbesContradictIsRefusedUntilTheUserGivesIt() throws IOException {
        Path config = Checkpoints.copy("bertweet", home.resolve("swapped")).resolve("config.json");
        Files.writeString(
                config,
                Files.readString(config)
                        .replace("\"2\": \"Fear\"", "\"2\": \"Anger\"")
                        .replace("\"4\": \"Anger\"", "\"4\": \"Fear\""));
        hub.models.put(LEIA, config.getParent());
        ModelUsage known = new ModelUsage(
                null,
                null,
                Map.of(
                        "sadness", List.of("0"),
                        "affection", List.of("1"),
                        "fear", List.of("2"),
                        "happiness", List.of("3"),
                        "anger", List.of("4")),
                Map.of());

        assertThatThrownBy(() -> score(choosing(Task.EMOTION, ModelChoice.of(LEIA)), JOKE))
                .hasMessageContainingAll(LEIA, "output 4 should be 'fear'", new Setting("model-label").toString());
        assertThat(score(
                                choosing(Task.EMOTION, ModelChoice.of(LEIA).withUsage(known)),
                                "I heard a noise downstairs and I am so scared")
                        .get(0)
                        .signals())
                .contains("emotion.fear");
    }

    @Test
    void modelOfOneLabelLeavesTheOthersAbsent() {
        var settings = choosing(Task.TOXICITY, ModelChoice.of("Unitary/Multilingual-Toxic-XLM-RoBERTa"));

        Scorers.prepare(settings, access());

        assertThat(notices).anyMatch(line -> line.contains("reads posts in en, es, fr, it, pt, ru, tr, und"));
        assertThat(notices)
                .last()
                .asString()
                .contains("Not measured", "toxicity.insult")
                .doesNotContain("toxicity.toxic");
    }

    @Test
    void everyEntryIsConsistent() {
        for (Entry entry : Catalogue.get().entries()) {
            assertThat(ModelChoice.isHubId(entry.id() + "@" + entry.revision())).isTrue();
            assertThat(entry.labels().keySet()).isSubsetOf(ModelUsage.labelsOf(entry.task()));
            assertThat(entry.preprocessing()).isIn(ModelUsage.PREPROCESSINGS);
            assertThat(entry.activation()).isIn(ModelUsage.ACTIVATIONS);
            if (entry.query() != null) {
                assertThat(QueryMatcher.of(entry.query()).matches(new Passage("suicidal", null)))
                        .isTrue();
            }
        }
    }

    private List<String> measured(String model) {
        String fingerprint = ScoringPlan.of(choosing(Task.SUICIDE, ModelChoice.of(model)), access())
                .fingerprint();
        return Measures.SIGNALS.stream()
                .filter(signal -> signal.startsWith("suicide.") && Fingerprints.measures(fingerprint, signal))
                .toList();
    }

    private static List<String> suicideSignals(Scores scores) {
        return scores.signals().stream()
                .filter(signal -> signal.startsWith("suicide."))
                .toList();
    }

    private List<Scores> score(ScorerSettings settings, String... texts) {
        try (Scorer scorer = Scorers.open(settings, 0, access())) {
            return scorer.score(Fixtures.passages(List.of(texts)));
        }
    }
}
