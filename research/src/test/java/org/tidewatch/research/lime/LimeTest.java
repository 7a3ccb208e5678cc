package org.tidewatch.research.lime;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.core.topic.Words;

class LimeTest {
    private static final Lime LIME = new Lime(1000, 1);

    private final List<String> scored = new ArrayList<>();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Don't go, don't  GO!                          | Don't;go
            see https://a.example/x?y=1 and @kim.bsky.social | see;https://a.example/x?y=1;and;@kim.bsky.social
            見てhttps://a.example/x悲しい @kim,why         | 見;て;https://a.example/x;悲;し;い;@kim;why
            'fish' &amp; #chips                           | fish;chips
            so😭😭sad 👩‍👩‍👧 🇳🇿                          | so;😭;sad;👩‍👩‍👧;🇳🇿
            我很累 café                                   | 我;很;累;café
            """)
    void wordsAreWhatAReaderWouldStrikeOut(String text, String words) {
        var split = new SplitText(text);

        assertThat(split.words()).containsExactly(words.split(";"));
        assertThat(split.pieces().stream().map(SplitText.Piece::text).collect(joining()))
                .isEqualTo(text);
    }

    @Test
    void aWordWithoutWhichAPostIsNotAboutSuicideWeighsOnItsReporting() {
        var about = new Scores(Map.of("suicide.off_topic", 0f, "reporting.method", 0.9f), List.of());
        var other = new Scores(Map.of("suicide.off_topic", 1f), List.of());

        ExplainedText explained = explainWhole(
                new Passage("bridge closed last night", null),
                copies -> copies.stream()
                        .map(copy -> copy.text().contains("bridge") ? about : other)
                        .toList());

        assertThat(explained.signals())
                .filteredOn(signal -> signal.signal().equals("reporting.method"))
                .singleElement()
                .satisfies(method -> assertThat(method.weights().get(0)).isGreaterThan(0.6));
    }

    @Test
    void aDeletionTakesEveryOccurrenceAndLeavesNoGap() {
        assertThat(new SplitText("No, I said no way no").without(BitSet.valueOf(new long[] {0b101})))
                .isEqualTo(", I way");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 5, 40})
    void theWeightsOfAnAdditiveModelAreFoundFromCopiesThatAllDiffer(int fillers) {
        ExplainedText explained = explain(
                "storm calm " + fillers(fillers),
                words -> 0.3 + (words.contains("storm") ? 0.5 : 0) - (words.contains("calm") ? 0.2 : 0));

        Attribution fear = explained.signals().get(0);
        assertThat(fear.weights().get(0)).isCloseTo(0.5, within(0.02));
        assertThat(fear.weights().get(1)).isCloseTo(-0.2, within(0.02));
        assertThat(fear.weights().stream().skip(2)).allMatch(weight -> Math.abs(weight) < 0.01);
        assertThat(fear.ranking()).startsWith(0, 1);
        assertThat(fear.fit()).isGreaterThan(0.99);
        assertThat(scored).doesNotHaveDuplicates().hasSize(explained.copies());
        assertThat(explained.copies()).isEqualTo((int) Math.min(1000, (1L << (fillers + 2)) - 1));
    }

    @Test
    void anInteractionShowsAsAPoorFit() {
        ExplainedText explained =
                explain("not bad " + fillers(6), words -> words.contains("not") == words.contains("bad") ? 0.1 : 0.9);

        assertThat(explained.signals().get(0).fit()).isLessThan(0.5);
    }

    @Test
    void textsOfOneWordOrNoneHaveADefinedResult() {
        assertThat(explain("storm", words -> 0.8).signals().get(0).weights().get(0))
                .isCloseTo(0.8, within(0.01));
        assertThat(explain("?!", words -> 0.8).signals().get(0).weights()).isEmpty();
        assertThat(explain(" ", words -> 0.8).signals()).isEmpty();
    }

    @Test
    void theSeedAloneDecidesTheSample() {
        assertThat(Neighbourhood.of(30, 500, 7))
                .isEqualTo(Neighbourhood.of(30, 500, 7))
                .isNotEqualTo(Neighbourhood.of(30, 500, 8));
    }

    @Test
    void allThatIsNotOffTheTopicOfSuicideIsExplainedAsRelated() {
        Function<Passage, Scores> model = passage -> new Scores(
                Map.of("suicide.off_topic", passage.text().contains("helpline") ? 0.1f : 0.9f),
                List.of("suicide.related"));

        Attribution related = explainWhole(
                        new Passage("call the helpline", null),
                        passages -> passages.stream().map(model).toList())
                .signals(List.of("suicide.related"))
                .get(0);

        assertThat(related.counted()).isTrue();
        assertThat(related.weights().get(2)).isCloseTo(0.8, within(0.02));
    }

    @Test
    void copiesThatASignalDoesNotReadSayNothingOfIt() {
        Function<String, Scores> onlyAboutRain = copy -> copy.contains("rain")
                ? new Scores(Map.of("weather.bad", copy.contains("storm") ? 0.9f : 0.4f), List.of())
                : Scores.UNSCORED;

        List<Double> weights = explainWhole(
                        new Passage("rain storm " + fillers(8), null),
                        passages -> passages.stream()
                                .map(Passage::text)
                                .map(onlyAboutRain)
                                .toList())
                .signals()
                .get(0)
                .weights();

        assertThat(weights.get(0)).isCloseTo(0, within(1e-6));
        assertThat(weights.get(1)).isCloseTo(0.5, within(0.02));
    }

    @Test
    void aTextPastTheLimitIsRefusedBeforeAnyScoring() {
        assertThatThrownBy(() -> explain("a".repeat(20_001), words -> 0)).hasMessageContaining("20001 characters");
        assertThat(scored).isEmpty();
    }

    @Test
    void eachSignalIsExplainedFromThePartThatItsModelReads() {
        Map<String, Integer> reach = Map.of("emotion.fear", 5, "own.match", 300);
        BiFunction<Passage, String, Object> inputOf = (passage, signal) ->
                Stream.of(passage.text().split(" ")).limit(reach.get(signal)).toList();
        Function<Passage, Scores> model = passage -> new Scores(
                reach.keySet().stream()
                        .collect(toMap(
                                signal -> signal,
                                signal -> inputOf.apply(passage, signal)
                                                .toString()
                                                .contains("storm")
                                        ? 0.9f
                                        : 0.1f)),
                List.of());

        ExplainedText explained = LIME.explain(
                new Passage("a b c d e storm " + fillers(400), null),
                copies -> copies.stream().map(model).toList(),
                inputOf);

        Attribution fear = explained.signals(List.of("emotion.fear")).get(0);
        assertThat(fear.read()).isEqualTo("a b c d e".length());
        assertThat(fear.weights()).hasSize(5).allMatch(weight -> Math.abs(weight) < 1e-6);
        Attribution own = explained.signals(List.of("own.match")).get(0);
        assertThat(explained.text().substring(0, own.read())).endsWith(" w293");
        assertThat(own.weights()).hasSize(Lime.MOST_WORDS);
        assertThat(explained.words().get(own.ranking().get(0))).isEqualTo("storm");
    }

    private static ExplainedText explainWhole(Passage passage, Function<List<Passage>, List<Scores>> scorer) {
        return LIME.explain(passage, scorer, Scorer.OFF::inputOf);
    }

    private ExplainedText explain(String text, ToDoubleFunction<List<String>> fear) {
        Function<String, Scores> model = copy -> copy.isBlank()
                ? Scores.UNSCORED
                : new Scores(Map.of("emotion.fear", (float) fear.applyAsDouble(Words.of(copy))), List.of());
        return explainWhole(new Passage(text, null), passages -> {
            List<String> copies = passages.stream().map(Passage::text).toList();
            scored.addAll(copies);
            return copies.stream().map(model).toList();
        });
    }

    private static String fillers(int count) {
        return IntStream.range(0, count).mapToObj(i -> "w" + i).collect(joining(" "));
    }
}
