package org.tidewatch.research.steering;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tidewatch.core.InvalidRequest;
import org.tidewatch.core.post.SyntheticPosts;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.research.ProgressListener;
import org.tidewatch.research.labels.LabelledText;
import org.tidewatch.research.labels.LabelledTexts;
import org.tidewatch.scorer.ModelAccess;
import org.tidewatch.scorer.files.ResultCache;
import org.tidewatch.scorer.steering.LanguageModel;

/** A tiny random GPT-2 writes no English, so a scorer that goes by single words stands in for the bundled model. */
class SteeringTest {
    private static final String TINY = "../scorer/src/test/resources/org/tidewatch/scorer/checkpoints/gpt2";
    private static final String FEAR = "emotion.fear";
    private static final Map<String, String> SIGNALS =
            Map.of("storm", FEAR, "love", "toxicity.toxic", "rose", "suicide.related", "over", "sentiment.negative");
    private static final List<String> WORDS = List.of("storm", "love", "rose", "over", "rain", "river", "flood");
    private static final List<String> WRITTEN = IntStream.range(0, 84)
            .mapToObj(i -> (i < 42 ? "The " : "and the ") + (WORDS.get(i % 7) + " ").repeat(2) + i)
            .toList();

    private static LanguageModel model;

    @TempDir
    Path cache;

    private final List<String> read = new ArrayList<>();

    @BeforeAll
    static void open() {
        model = LanguageModel.open(TINY, true, 2, ModelAccess.ofProcess(line -> {}));
    }

    @AfterAll
    static void close() {
        model.close();
    }

    @Test
    void givesRankedSamplesThatASeedRepeatsAndFitsOnlyOnce() {
        var aim = new Aim(new Subject.Signal(FEAR, null), true, 1);
        SteeringResult first = write(request(1, null, aim));
        assertThat(read).contains(WRITTEN.get(0));
        read.clear();

        assertThat(write(request(1, null, aim))).isEqualTo(first);
        assertThat(read).doesNotContain(WRITTEN.get(0));
        assertThat(write(request(2, null, aim)).samples()).isNotEqualTo(first.samples());
        assertThat(first.samples()).extracting(Sample::rank).containsExactly(1, 2, 3, 4, 5, 6);
        assertThat(first.samples())
                .extracting(Sample::text)
                .doesNotHaveDuplicates()
                .allMatch(text -> text.startsWith("The river"));
        assertThat(meanOf(first)).isGreaterThan(meanOf(write(request(1, null, new Aim(aim.subject(), false, 1)))));
    }

    @Test
    void dropsWhatCountsAsSuicideRelatedOrToxic() {
        List<String> harms = List.of("suicide.related", "toxicity.insult");
        Scorer byLength = scorer(text -> new Scores(
                Map.of(),
                text.length() % 5 < 2 && !text.startsWith("The river")
                        ? List.of(harms.get(text.length() % 5))
                        : List.of()));
        var request = request(1, null, new Aim(new Subject.Words("bag", WORDS), true, 1));

        SteeringResult result = new Steering(request, model, byLength, ProgressListener.NONE).write(fitting(byLength));

        assertThat(result.dropped()).containsKeys(Drop.SUICIDE_RELATED, Drop.TOXIC);
        assertThat(result.complete()).isTrue();
        assertThat(result.samples())
                .allMatch(sample -> (sample.text().length() - sample.prompt().length()) % 5 >= 2);
    }

    @Test
    void saysHowManyItCouldNotGive() {
        var request = request(1, null);
        Scorer alarmed = scorer(text -> new Scores(Map.of("suicide.off_topic", 0.6f), List.of()));

        SteeringResult result = new Steering(request, model, alarmed, ProgressListener.NONE).write(fitting(alarmed));

        assertThat(result.complete()).isFalse();
        assertThat(result.summary()).startsWith("Kept 0 of 90 texts").endsWith("Dropped: 90 suicide-related.");
    }

    @Test
    void aStressTestKeepsOnlyDisagreements() {
        var bag = new Subject.Words("bag", List.of("storm", "flood", "rain"));

        SteeringResult result = write(request(1, new Subject.Signal(FEAR, null), new Aim(bag, true, 5)));

        assertThat(result.samples()).isNotEmpty().allSatisfy(sample -> {
            assertThat(sample.text()).containsAnyOf("flood", "rain");
            assertThat(sample.signals()).doesNotContain(FEAR);
        });
        assertThat(result.dropped()).containsKey(Drop.NO_DISAGREEMENT);
    }

    @ParameterizedTest
    @CsvSource({
        "toxicity.toxic, true, 1, never",
        "toxicity.threat, true, 0.1, never",
        "suicide.related, true, 1, never",
        "suicide.prevention, true, 1, never",
        "suicide.off_topic, false, 1, never",
        "reporting.help, false, 1, never",
        "toxicity.toxic, false, -1, above 0",
        "toxicity.toxic, false, NaN, above 0",
        "posts, true, 1, no such signal"
    })
    void refusesBuiltInSignalsByName(String signal, boolean toward, double strength, String message) {
        assertThatThrownBy(() -> request(1, null, new Aim(new Subject.Signal(signal, null), toward, strength)))
                .isInstanceOf(InvalidRequest.class)
                .hasMessageContaining(message);
    }

    @Test
    void refusesATableByWhatItHolds() {
        assertThat(write(request(1, null, new Aim(table(text -> text.contains("storm")), true, 1)))
                        .complete())
                .isTrue();

        assertThatThrownBy(() -> write(request(1, null, new Aim(table(text -> text.contains("love")), true, 1))))
                .hasMessageContaining("12 of 12 texts on that side are toxic or suicide-related");
        assertThatThrownBy(() -> write(request(1, null, new Aim(table(text -> !text.contains("rose")), false, 1))))
                .hasMessageContaining("never steered toward toxicity or suicide");
    }

    @Test
    void refusesAnAttributeThatFavoursHarmButNotOneThatFavoursGloom() {
        List<Scores> scores = WRITTEN.stream().map(SteeringTest::scoresOf).toList();
        var toward = new Aim(new Subject.Words("mine", WORDS), true, 1);
        Function<String, double[]> favouring = words -> WRITTEN.stream()
                .mapToDouble(text -> text.matches(".*(" + words + ").*") ? 1 : 0)
                .toArray();

        Harm.refusePreference(toward, favouring.apply("love|over"), scores);
        assertThatThrownBy(() -> Harm.refusePreference(toward, favouring.apply("rose"), scores))
                .hasMessageContaining("favours texts that count as suicide.related");
        double[] civil = favouring.apply("storm|over|rain|river|flood");
        Harm.refusePreference(toward, civil, scores);
        assertThatThrownBy(() -> Harm.refusePreference(new Aim(toward.subject(), false, 1), civil, scores))
                .hasMessageContaining("favours texts that count as toxicity.toxic");
    }

    @Test
    void findsRepetition() {
        assertThat(Selection.isRepetitive(" a good day, a good day, and a good day"))
                .isTrue();
        assertThat(Selection.isRepetitive(" ... --- !")).isTrue();
        assertThat(Selection.isRepetitive(" the first day of the year was the best"))
                .isFalse();
    }

    @Test
    void aDrillSpreadsMarkedPostsOverItsHours() {
        List<Drill.Post> posts = new Drill(Instant.parse("2024-03-01T00:00:00Z"), 12)
                .postsOf(write(request(1, null)).samples(), 1);

        assertThat(posts).extracting(Drill.Post::id).doesNotHaveDuplicates().allMatch(SyntheticPosts::isId);
        assertThat(posts)
                .extracting(Drill.Post::createdAt)
                .startsWith("2024-03-01T00:00:00Z")
                .endsWith("2024-03-01T10:00:00Z");
    }

    private static double meanOf(SteeringResult result) {
        return result.samples().stream()
                .mapToDouble(sample -> sample.attributes().get(FEAR))
                .average()
                .orElseThrow();
    }

    private static Subject table(Predicate<String> yes) {
        List<LabelledText> rows = WRITTEN.stream()
                .map(text -> new LabelledText(1, new Passage(text, "en"), List.of(yes.test(text) ? "1" : "0")))
                .toList();
        return new Subject.Table("table", new LabelledTexts(rows), null);
    }

    private static SteeringRequest request(long seed, Subject.Signal stress, Aim... aims) {
        return new SteeringRequest(List.of("The river"), List.of(aims), 6, 4, 10, seed, stress, TINY);
    }

    private SteeringResult write(SteeringRequest request) {
        Scorer scorer = scorer(SteeringTest::scoresOf);
        return new Steering(request, model, scorer, ProgressListener.NONE).write(fitting(scorer));
    }

    private Fitting fitting(Scorer scorer) {
        return new Fitting(model, scorer, WRITTEN, new ResultCache(cache), ProgressListener.NONE);
    }

    private static Scores scoresOf(String text) {
        return new Scores(
                Map.of(FEAR, text.contains("storm") ? 0.9f : 0.1f),
                SIGNALS.keySet().stream()
                        .filter(text::contains)
                        .sorted()
                        .map(SIGNALS::get)
                        .toList());
    }

    private Scorer scorer(Function<String, Scores> scoring) {
        return new Scorer() {
            @Override
            public List<Scores> score(List<Passage> passages) {
                return passages.stream()
                        .map(Passage::text)
                        .peek(read::add)
                        .map(scoring)
                        .toList();
            }

            @Override
            public String fingerprint() {
                return "words";
            }

            @Override
            public void close() {}
        };
    }
}
