package org.tidewatch.research.categories;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.explain.Preview;
import org.tidewatch.core.explain.SampledPost;
import org.tidewatch.core.signal.Category;
import org.tidewatch.core.signal.ModelChoice;
import org.tidewatch.core.validation.Interval;
import org.tidewatch.core.validation.Purpose;
import org.tidewatch.core.validation.SignalReport;
import org.tidewatch.research.EncoderChoice;
import org.tidewatch.research.ProgressListener;
import org.tidewatch.scorer.ModelAccess;
import org.tidewatch.scorer.ScorerSettings;
import org.tidewatch.scorer.custom.CustomSignal;

/** On the bundled model. The label is called "no", which a labelled file would take for the lack of one. */
class CategorySignalsTest {
    private static final EncoderChoice ENCODER =
            new EncoderChoice(ModelChoice.BUNDLED, ScorerSettings.defaults(), ModelAccess.ofProcess(line -> {}));
    private static final Category FLOOD = new Category(
            "flood",
            Category.Kind.LABELS,
            "",
            "",
            false,
            List.of("no"),
            List.of("The river floods our house"),
            List.of(),
            "");

    @Test
    void testPostsMeasureTheSignalAndTakeNoPartInMakingIt() {
        List<LabelledPost> training = posts(Purpose.TRAINING, 0, 12, 12, true);
        CategoryTraining right = train(training, posts(Purpose.TEST, 100, 10, 20, true));
        CategoryTraining wrong = train(training, posts(Purpose.TEST, 100, 21, 9, false));

        assertThat(wrong.signal().labels()).isEqualTo(right.signal().labels());
        assertThat(wrong.signal().method()).isEqualTo(right.signal().method());
        assertThat(wrong.labels()).containsExactly(new SignalReport.LabelQuality("no", 9, null));
        SignalReport.Measured measured = right.labels().get(0).measured();
        assertThat(measured.given().value()).isEqualTo(1.0 / 3);
        for (Interval figure : List.of(
                measured.signal().precision(),
                measured.signal().recall(),
                measured.signal().f1())) {
            assertThat(figure.value()).isEqualTo(1);
            assertThat(figure.low()).as("ten right of ten prove little").isBetween(0.6, 0.9);
        }
    }

    @Test
    void exclusiveLabelsShareADisputedPostAndOneThatIsTooRareIsNamed() {
        var three = new Category(
                "flood",
                Category.Kind.LABELS,
                "",
                "",
                true,
                List.of("no", "yes", "na"),
                List.of("", "", ""),
                List.of(),
                "river");
        var posts = new ArrayList<LabelledPost>();
        for (int i = 0; i < 24; i++) {
            Purpose purpose = i < 12 ? Purpose.TRAINING : Purpose.TEST;
            posts.add(new LabelledPost(wet(i), List.of(Set.of("flood.yes")), 1, purpose));
            posts.add(new LabelledPost(dry(i), List.of(Set.of("flood.no")), 1, purpose));
        }
        posts.add(new LabelledPost("A cat", List.of(Set.of("flood.na")), 1, Purpose.TRAINING));
        posts.add(new LabelledPost(dry(99), List.of(Set.of("flood.no"), Set.of("flood.yes")), 1, Purpose.TEST));
        CategoryTraining trained = CategoryTraining.run(three, posts, ENCODER, ProgressListener.NONE);

        assertThat(trained.signal().output()).isEqualTo(CustomSignal.Output.SOFTMAX);
        assertThat(trained.signal().query()).isEqualTo("river");
        assertThat(trained.notes()).singleElement().asString().contains("lacks the label na");
        assertThat(trained.labels().get(1).measured().signal().recall().value()).isEqualTo(12 / 12.5);
        assertThat(trained.labels().get(2).measured()).isNull();
    }

    @Test
    void tooFewLabelsAreRefusedWithTheirNumber() {
        assertThatThrownBy(() -> train(posts(Purpose.TRAINING, 0, 9, 30, true), posts(Purpose.TEST, 100, 20, 20, true)))
                .hasMessageContaining("Too few labels")
                .hasMessageContaining("9 with no and 30 without");
    }

    @Test
    void picksAreNearTheLabelsMeaningAtFirstAndThenNearTheThreshold() {
        String unclear = "The bakery by the river sells bread to our house";
        List<Preview.Post> candidates = Stream.of(dry(1), wet(1), wet(1) + "!", unclear, dry(2))
                .map(text -> post(text, text))
                .toList();
        CategoryTraining trained =
                train(posts(Purpose.TRAINING, 0, 2, 12, true), posts(Purpose.PICKED, 50, 10, 0, true));

        assertThat(trained.notes()).singleElement().asString().contains("picked posts helped");
        assertThat(pick(null, candidates, 2))
                .satisfiesExactly(
                        first -> assertThat(first).startsWith(wet(1)),
                        second -> assertThat(second).isEqualTo(unclear));
        assertThat(pick(trained.signal(), candidates, 1)).containsExactly(unclear);
    }

    @Test
    void aTrialWeighsItsPostsAndShowsNoExampleOfFewAuthors() {
        var words = new Category(
                "wet", Category.Kind.DICTIONARY, "", "", false, List.of("match"), List.of(""), List.of("flooded"), "");
        CustomSignal signal = CategorySignals.withoutLabels(words, ENCODER, ProgressListener.NONE);
        var bread =
                new Preview.Post(0, "en", List.of(), new SampledPost("dry", "posts", "baker", dry(0), List.of(), 30));
        for (int authors : List.of(9, 10)) {
            List<Preview.Post> posts = Stream.concat(
                            Stream.of(bread),
                            IntStream.range(0, 10).mapToObj(i -> post(wet(i), "author " + i % authors)))
                    .toList();
            var trial = SignalTrial.run(signal, posts, ENCODER, ProgressListener.NONE);

            assertThat(trial.shares().get(0).posts()).isEqualTo(10);
            assertThat(trial.shares().get(0).share().value()).isEqualTo(0.25);
            assertThat(trial.examples().isEmpty()).isEqualTo(authors < 10);
        }
    }

    private static List<String> pick(CustomSignal signal, List<Preview.Post> candidates, int count) {
        return InformativePosts.pick(FLOOD, signal, candidates, count, ENCODER, ProgressListener.NONE).stream()
                .map(post -> post.post().text())
                .toList();
    }

    private static CategoryTraining train(List<LabelledPost> some, List<LabelledPost> more) {
        return CategoryTraining.run(
                FLOOD, Stream.concat(some.stream(), more.stream()).toList(), ENCODER, ProgressListener.NONE);
    }

    private static List<LabelledPost> posts(Purpose purpose, int first, int wet, int dry, boolean rightly) {
        return IntStream.range(0, wet + dry)
                .mapToObj(i -> new LabelledPost(
                        i < wet ? wet(first + i) : dry(first + i),
                        List.of((i < wet) == rightly ? Set.of("flood.no") : Set.of()),
                        1,
                        purpose))
                .toList();
    }

    private static Preview.Post post(String text, String author) {
        return new Preview.Post(0, "en", List.of(), new SampledPost(text, "posts", author, text, List.of(), 1));
    }

    private static String wet(int number) {
        return "The river has flooded house " + number;
    }

    private static String dry(int number) {
        return "The bakery sells " + number + " kinds of bread";
    }
}
