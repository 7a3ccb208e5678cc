package org.tidewatch.research.heads;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ForkJoinPool;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tidewatch.research.ResearchSettings;
import org.tidewatch.research.evaluation.Omissions;
import org.tidewatch.research.learning.LinearModel;
import org.tidewatch.scorer.custom.CustomSignal;
import org.tidewatch.scorer.custom.CustomSignal.Output;
import org.tidewatch.scorer.custom.EncoderId;
import org.tidewatch.scorer.custom.LinearMap;
import org.tidewatch.scorer.custom.Method;
import org.tidewatch.scorer.custom.Origin;

class TrainingTest {
    private final Map<String, float[]> embeddings = new HashMap<>();
    private final Omissions omissions = new Omissions();

    /** Each label raises one dimension of some noise, so classes overlap. Words say nothing. */
    private List<TrainingExample> examples(int count, IntFunction<Set<String>> labels, IntToDoubleFunction weight) {
        var random = new Random(1);
        var rows = new ArrayList<TrainingExample>();
        for (int i = 0; i < count; i++) {
            var embedding = new float[6];
            for (int j = 0; j < embedding.length; j++) {
                boolean raised = labels.apply(i).contains(String.valueOf((char) ('a' + j)));
                embedding[j] = (float) (random.nextGaussian() + (raised ? 1.5 : 0));
            }
            embeddings.put("post " + i, embedding);
            rows.add(new TrainingExample(i, "post " + i, labels.apply(i), weight.applyAsDouble(i), false));
        }
        return rows;
    }

    private static Set<String> labelsOf(String kind, int row) {
        return switch (kind) {
            case "two" -> Set.of(row % 10 == 0 ? "a" : "b");
            case "three" -> Set.of(row % 10 == 0 ? "a" : row % 10 < 3 ? "b" : "c");
            case "one" -> row % 10 == 0 ? Set.of("a") : Set.of();
            default -> row % 20 == 0 ? Set.of("a", "b") : row % 10 == 0 ? Set.of("a") : Set.of("b");
        };
    }

    private Training train(List<TrainingExample> rows, double testShare) {
        return Training.run(Corpus.of(rows, false, testShare, 1, omissions), embeddings, 5, 1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"two", "three", "one", "several"})
    void aRareLabelIsCountedAsOftenAsItOccursAndTheSavedHeadDecidesAlike(String kind) {
        Training training = train(examples(3000, row -> labelsOf(kind, row), row -> 1), 0.5);
        HeldOutResults test = training.heldOutResults().get(1);

        assertThat(test.figure("a", "share_error").head().value()).isCloseTo(0, within(0.025));
        assertThat(test.figure("a", "f1").gain().low()).isPositive();
        Output output = training.corpus().exclusive() ? Output.SOFTMAX : Output.SIGMOID;
        assertThat(output == Output.SOFTMAX).isEqualTo(kind.startsWith("t"));
        LinearModel model = training.head().model();
        var method = Method.Linear.of(new EncoderId("any", "any"), model.weights(), model.biases());
        var signal = new CustomSignal("x", "", output, training.labels(), List.of("en"), null, method, Origin.UNKNOWN);
        var map = new LinearMap(method, output);
        assertThat(test.predictions())
                .allMatch(row -> row.predicted()
                        == signal.decide(map.scores(embeddings.get(row.example().text())), null)
                                .contains("x." + row.label()));
    }

    @Test
    void weightsUndoTheOversamplingOfALabel() {
        HeldOutResults test = train(
                        examples(3000, row -> Set.of(row % 2 == 0 ? "a" : "b"), row -> row % 2 == 0 ? 1 : 9), 0.5)
                .heldOutResults()
                .get(1);

        assertThat(test.figure("a", "share").head().value()).isCloseTo(0.1, within(0.001));
        assertThat(test.figure("a", "share_error").head().value()).isCloseTo(0, within(0.025));
        double right = test.predictions()
                .filter(row -> row.actual() && row.predicted())
                .mapToDouble(row -> row.example().weight())
                .sum();
        assertThat(test.figure("", "accuracy").head().value()).isCloseTo(right / (750 + 9 * 750), within(1e-9));
    }

    @Test
    void neitherTheOrderNorTheThreadsNorTheTestLabelsChangeTheHead() {
        List<TrainingExample> rows = examples(300, row -> labelsOf("three", row), row -> 1);
        List<TrainingExample> split = rows.stream()
                .map(row -> new TrainingExample(row.line(), row.text(), row.labels(), 1, row.line() >= 200))
                .toList();
        var changed = new ArrayList<>(split.stream()
                .map(row -> row.test() ? new TrainingExample(row.line(), row.text(), Set.of("a"), 1, true) : row)
                .toList());
        Collections.shuffle(changed, new Random(2));

        Training first = new ForkJoinPool(1).submit(() -> train(split, 0)).join();
        Training second = new ForkJoinPool(3).submit(() -> train(changed, 0)).join();

        assertThat(second.head().model().weights())
                .isDeepEqualTo(first.head().model().weights());
        assertThat(second.labels()).isEqualTo(first.labels());
        assertThat(second.heldOutResults().get(0).figures())
                .isEqualTo(first.heldOutResults().get(0).figures());
    }

    @Test
    void copiesNeverStraddleASplit() {
        var rows = new ArrayList<TrainingExample>();
        for (int i = 0; i < 50; i++) {
            rows.add(new TrainingExample(i, "Post " + i + "!", Set.of("a"), 1, false));
            rows.add(new TrainingExample(i, "RT @user: post " + i + " https://link", Set.of("b"), 1, false));
        }
        Corpus drawn = Corpus.of(rows, false, 0.2, 1, omissions);
        rows.add(new TrainingExample(99, "POST 7", Set.of("a"), 1, true));
        Corpus given = Corpus.of(rows, false, 0, 1, omissions);

        assertThat(drawn.test().examples().stream().map(TrainingExample::line).distinct())
                .hasSize(10);
        assertThat(drawn.test().size()).isEqualTo(20);
        assertThat(given.training().examples()).hasSize(98).noneMatch(row -> row.line() == 7);
        assertThat(omissions.list()).containsExactly(new Omissions.Omission("a copy of a text in the test part", 2, 7));
    }

    @Test
    void aLabelTooRareForTheFoldsIsNamed() {
        assertThatThrownBy(() -> train(examples(40, row -> labelsOf("three", row), row -> 1), 0))
                .hasMessageContaining("4 different texts with the label a");
    }

    @Test
    void labelsThatDifferOnlyInSignsAreNeverMergedUnasked() {
        var signed = new LabelMeanings(List.of("−1", "-1", "1", "(1)"), Map.of("(1)", "-1"), "x");

        assertThat(signed.of(List.of("−1", "-1", "(1)"))).contains(Set.of("minus_1"));
        for (String other : List.of("(1)", "1-", "<1")) {
            assertThatThrownBy(() -> new LabelMeanings(List.of("1", other), Map.of(), "x"))
                    .hasMessageContaining("would get the same name");
        }
    }

    @Test
    void spellingsGetTheirMeanings() {
        var named = new LabelMeanings(
                List.of("Very good", "-1.0", "emotion.anger", "NA", "none"), Map.of("-1", "Bad"), "x");
        var binary = new LabelMeanings(List.of("TRUE", "0"), Map.of(), "lonely");

        assertThat(named.of(List.of("Very good", "-1.0", "emotion.anger")))
                .contains(Set.of("very_good", "bad", "anger"));
        assertThat(named.of(List.of("none"))).contains(Set.of());
        assertThat(named.of(List.of("NA"))).isEmpty();
        assertThat(binary.of(List.of("TRUE"))).contains(Set.of("lonely"));
        assertThat(binary.of(List.of("0"))).contains(Set.of());
        assertThatThrownBy(() -> new LabelMeanings(List.of("joy"), Map.of("jyo", "happy"), "x"))
                .hasMessageContaining(ResearchSettings.MAP + " names jyo");
    }
}
