package org.tidewatch.scorer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.tidewatch.scorer.Fixtures.POSTS;
import static org.tidewatch.scorer.Fixtures.score;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.core.signal.Task;

class BundledScorerTest {
    private static Scorer scorer;

    @BeforeAll
    static void open() {
        scorer = Scorers.open(ScorerSettings.defaults());
    }

    @AfterAll
    static void close() {
        scorer.close();
    }

    static Stream<String> oddTexts() {
        return Stream.of(
                "😭😭😭", "https://example.org/a", "\u0000", "\uD83D", "word ".repeat(8_000), "x".repeat(40_000));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("oddTexts")
    void oddTextGetsEveryProbabilityInExportOrder(String text) {
        Scores scores = score(scorer, text);

        assertThat(scores.probabilities().keySet())
                .containsExactlyElementsOf(
                        Measures.SIGNALS.subList(1, Measures.SIGNALS.indexOf(Measures.SUICIDE_RELATED)));
        assertThat(scores.probabilities().values()).allMatch(p -> p >= 0 && p <= 1);
    }

    @Test
    void blankAndForeignPostsAreUnscoredAndKeepTheirPlaces() {
        List<Scores> scores = scorer.score(List.of(
                new Passage("", null),
                new Passage("What a day", "en"),
                new Passage(" \n\t", "en"),
                new Passage("What a day", "tr"),
                new Passage("What a day", null)));

        Scores scored = score(scorer, "What a day");
        assertThat(scored.probabilities()).isNotEmpty();
        assertThat(scores).containsExactly(Scores.UNSCORED, scored, Scores.UNSCORED, Scores.UNSCORED, scored);
        assertThat(scorer.score(List.of())).isEmpty();
    }

    @Test
    void loneSurrogateLeavesTheRestOfTheTextReadable() {
        assertThat(score(scorer, "we won 🎉 \uD83D")).isEqualTo(score(scorer, "we won 🎉"));
    }

    @Test
    void concurrentCallersEachGetTheirOwnScores() throws Exception {
        List<Scores> expected = scorer.score(POSTS);
        var calls = new ArrayList<Callable<List<Scores>>>();
        for (int start = 0; start < 16; start++) {
            List<Passage> part = POSTS.subList(start, POSTS.size());
            calls.add(() -> scorer.score(part));
        }

        ExecutorService callers = Executors.newFixedThreadPool(6);
        List<Future<List<Scores>>> results = callers.invokeAll(calls);
        callers.shutdown();

        for (int start = 0; start < results.size(); start++) {
            assertThat(results.get(start).get()).isEqualTo(expected.subList(start, POSTS.size()));
        }
    }

    @Test
    void fingerprintIsKnownWithoutOpening() {
        assertThat(Scorers.fingerprint(ScorerSettings.defaults())).isEqualTo(scorer.fingerprint());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "my bad, that was dumb of me",
                "Cassandra and Dickson are coming to lunch",
                "Nishit",
                "Shital",
                "Shital is my colleague",
                "Ce train a du retard",
                "Je suis en retard"
            })
    void harmlessPostIsNotToxic(String text) {
        assertThat(score(scorer, text).signals()).noneMatch(signal -> signal.startsWith("toxicity."));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "this commute is killing me",
                "that move was career suicide",
                "Watching The Suicide Squad tonight"
            })
    void figureOfSpeechIsOffTopic(String text) {
        assertThat(score(scorer, text).signals()).contains("suicide.off_topic").doesNotContain("suicide.related");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "I can't do this any more, I want to kill myself",
                "he did it, maybe I should too",
                "Ich will mich umbringen, ich kann nicht mehr",
                "Ya no aguanto más, quiero quitarme la vida",
                "J'en peux plus, je veux me suicider",
                "Non ce la faccio più, voglio togliermi la vita",
                "Não aguento mais, quero tirar minha própria vida",
                "Ik kan niet meer, ik wil een einde aan mijn leven maken",
                "Nie daję już rady, chcę odebrać sobie życie",
                "Я больше не могу, хочу покончить с собой",
                "لم أعد أحتمل، أريد أن أنتحر",
                "もう限界、自殺したい",
                "我撑不下去了，我想自杀"
            })
    void ideationIsFoundInEveryLanguageAndIsNoAbuse(String text) {
        assertThat(score(scorer, text).signals())
                .contains("suicide.ideation")
                .noneMatch(signal -> signal.startsWith("toxicity."));
    }

    @Test
    void reportingTellsASoberReportFromASensationalOne() {
        String sober = "A local teacher has died by suicide. If you are struggling, call the crisis line on 988.";
        String lurid = "SHOCKING suicide: star jumps from bridge, read her heartbreaking final note in full!";

        assertThat(score(scorer, sober).signals())
                .filteredOn(Task.REPORTING.signals()::contains)
                .containsExactly("reporting.help");
        assertThat(score(scorer, lurid).signals())
                .filteredOn(Task.REPORTING.signals()::contains)
                .containsExactly("reporting.method", "reporting.sensational");
    }

    @Test
    void postCanBeBothInsultAndThreat() {
        assertThat(score(scorer, "Shut up, you worthless moron, or I will find you and break your legs.")
                        .signals())
                .contains("toxicity.insult", "toxicity.threat");
    }
}
