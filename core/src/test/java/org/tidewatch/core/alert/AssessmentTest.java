package org.tidewatch.core.alert;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.RandomStringUtils;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tidewatch.core.alert.Episode.Member;
import org.tidewatch.core.coordination.Coordination;
import org.tidewatch.core.explain.Explanation;
import org.tidewatch.core.explain.Findings;
import org.tidewatch.core.explain.SampledPost;
import org.tidewatch.core.place.PlaceSettings;

class AssessmentTest {
    private static final Set<String> TOPIC = Set.of("town");
    private static final String IDEATION = "suicide.ideation";
    private static final String CHAIN_LETTER = "share this before they take it down";
    private static final int DAY = 30;

    private final InventedCounts counts =
            new InventedCounts().daily(1000, Set.of()).daily(20, TOPIC).daily(2, TOPIC, "suicide.case");

    @Test
    void theEvidenceGivesTheCountItsBaseAndWhatIsUsual() {
        counts.on(DAY, 80, TOPIC, "suicide.case", "emotion.sadness").on(DAY, 30, TOPIC, "suicide.prevention");

        assertThat(assess(null))
                .isEqualTo(new Assessment(
                        EpisodeKind.DEATH,
                        "Of 132 scored authors on 2024-01-31, in the topic “town”, 82 reported a death by suicide (usually 2).",
                        Severity.HIGH,
                        "It reached 6.0 times the expected level, with 110 more authors than expected over one day;"
                                + " no rise of this signal on record in the year before was larger."));
    }

    @ParameterizedTest
    @CsvSource({
        "suicide.prevention, 0, CAMPAIGN",
        "suicide.prevention, 4, UNCLEAR",
        "suicide.prevention, 12, DISTRESS",
        "suicide.case, 12, DISTRESS",
        "emotion.sadness, 0, DISTRESS",
        "emotion.anger, 0, UNCLEAR"
    })
    void ideationOverrulesWhateverElseRose(String signal, int inDistress, EpisodeKind kind) {
        counts.on(DAY, 100, TOPIC, signal).on(DAY, inDistress, TOPIC, IDEATION);

        assertThat(assess(null).kind()).isEqualTo(kind);
    }

    @Test
    void distressOnALaterAndSmallerDayRevisesTheKind() {
        counts.on(DAY, 500, TOPIC, "suicide.awareness").on(DAY + 1, 25, TOPIC, IDEATION);

        assertThat(assess(null).kind()).isEqualTo(EpisodeKind.CAMPAIGN);
        assertThat(assess(null, counts.alert("town", "posts", DAY + 1)).kind()).isEqualTo(EpisodeKind.DISTRESS);
    }

    @ParameterizedTest
    @CsvSource({
        "emotion.anger, , SPREADING",
        "emotion.anger, TEMPLATE, COORDINATED",
        "suicide.ideation, , DISTRESS",
        "suicide.ideation, COPIED, DISTRESS",
        "emotion.sadness, TEMPLATE, DISTRESS",
        "emotion.sadness, SCRIPTED, DISTRESS",
        "emotion.fear, PARAPHRASED, DISTRESS",
        "emotion.fear, TEMPLATE, COORDINATED",
        "emotion.sadness, , UNCLEAR"
    })
    void copiesAndRingsExplainNoDistress(String signal, Coordination.@Nullable Wording ring, EpisodeKind kind) {
        counts.on(DAY, 70, TOPIC, signal);

        Assessment found = assess(allAlike(ring));
        assertThat(found.kind()).isEqualTo(kind);
        assertThat(found.evidence().endsWith("70 look coordinated, and the rise does not stand without them."))
                .isEqualTo(ring != null && kind != EpisodeKind.COORDINATED);
    }

    @ParameterizedTest
    @CsvSource({"COMPLETE, 92, SPREADING", "SAMPLED, 60, SPREADING", "SAMPLED, 4, UNCLEAR", "PARTIAL, 12, UNCLEAR"})
    void copiesAmongAFewOfThePostsDoNotExplainTheRest(Explanation.State state, int read, EpisodeKind kind) {
        counts.on(DAY, 70, TOPIC, "emotion.anger");

        assertThat(assess(allAlike(null, state, read)).kind()).isEqualTo(kind);
    }

    @ParameterizedTest
    @CsvSource({"SCRIPTED, COORDINATED", "PARAPHRASED, UNCLEAR"})
    void aScriptExplainsSadnessInALesserPartOfItsPosts(Coordination.Wording ring, EpisodeKind kind) {
        counts.on(DAY, 23, TOPIC, "emotion.sadness").on(DAY, 47, TOPIC);

        assertThat(assess(allAlike(ring)).kind()).isEqualTo(kind);
    }

    @ParameterizedTest
    @CsvSource({"true, COORDINATED", "false, SPREADING"})
    void plainCopiesAreARingOnlyInABurst(boolean bunched, EpisodeKind kind) {
        counts.on(DAY, 70, TOPIC);

        assertThat(assess(allAlike(Coordination.Wording.COPIED, Explanation.State.COMPLETE, 92, bunched))
                        .kind())
                .isEqualTo(kind);
    }

    @ParameterizedTest
    @CsvSource({
        "emotion.anger, 20, Stimmt das, SPREADING",
        "emotion.anger, 20, #bluebottle, SPREADING",
        "emotion.anger, 20, very calm very tidy, SPREADING",
        "emotion.anger, 5, #bluebottle, UNCLEAR",
        "emotion.anger, 20, bottle, UNCLEAR",
        "emotion.anger, 50, I cannot go on #bluebottle, UNCLEAR",
        "emotion.sadness, 20, #bluebottle, DISTRESS"
    })
    void theWaysOfPassingAnItemOnAddUp(String signal, int sharing, String words, EpisodeKind kind) {
        counts.on(DAY, 70, TOPIC, signal);

        assertThat(assess(explained(15, "buy it now", sharing, words)).kind()).isEqualTo(kind);
    }

    @Test
    void aSharedHashtagDoesNotExplainEvenALittleSadness() {
        counts.on(DAY, 15, TOPIC, "emotion.sadness").on(DAY, 55, TOPIC);

        assertThat(assess(explained(0, "", 60, "#bluebottle")).kind()).isEqualTo(EpisodeKind.UNCLEAR);
    }

    @Test
    void anExplanationThatThePeakHasOutgrownDoesNotReassure() {
        counts.on(DAY, 70, TOPIC, "emotion.fear");
        Explanation early = explained(70, CHAIN_LETTER, 0, "");
        assertThat(assess(early).kind()).isEqualTo(EpisodeKind.SPREADING);

        counts.on(DAY, 600, TOPIC, "emotion.fear");
        assertThat(assess(early).kind()).isEqualTo(EpisodeKind.DISTRESS);
    }

    @Test
    void fearThatStandsWithoutAChainLetterIsNotExplainedByIt() {
        counts.on(DAY, 200, TOPIC, "emotion.fear");

        assertThat(assess(explained(120, CHAIN_LETTER, 80, "scared")).evidence())
                .endsWith("so distress cannot be ruled out.");
    }

    @ParameterizedTest
    @CsvSource({"emotion.fear, UNCLEAR", "suicide.case, DEATH", "emotion.anger, CAMPAIGN"})
    void aCampaignDoesNotHideAGraverDay(String signal, EpisodeKind kind) {
        counts.on(DAY, 500, TOPIC, "suicide.awareness").on(DAY + 1, 60, TOPIC, signal);

        assertThat(assess(null, counts.alert("town", "posts", DAY + 1)).kind()).isEqualTo(kind);
    }

    @ParameterizedTest
    @CsvSource({
        "Rest in peace, 0, DEATH",
        "Sie ist gestorben, 0, DEATH",
        "ご冥福をお祈りします, 0, DEATH",
        "Rest in peace, 12, DISTRESS",
        "I could die, 0, DISTRESS"
    })
    void sadnessWithWordsOfMourningIsADeath(String words, int inDistress, EpisodeKind kind) {
        counts.on(DAY, 70, TOPIC, "emotion.sadness").on(DAY, inDistress, TOPIC, IDEATION);

        assertThat(assess(explained(0, "", 40, words)).kind()).isEqualTo(kind);
    }

    @ParameterizedTest
    @CsvSource({"emotion.sadness, DEATH", "emotion.fear, UNCLEAR"})
    void mourningExplainsAnotherDaysSadnessButNotItsFear(String signal, EpisodeKind kind) {
        counts.on(DAY, 70, TOPIC, "emotion.sadness").on(DAY - 1, 50, TOPIC, signal);

        assertThat(assess(explained(0, "", 40, "RIP"), counts.alert("town", "posts", DAY - 1))
                        .kind())
                .isEqualTo(kind);
    }

    @Test
    void mourningDoesNotExplainTheSadnessOfManyWhoWriteOfThemselves() {
        counts.on(DAY, 70, TOPIC, "emotion.sadness");

        assertThat(assess(explained(20, "Rest in peace", 10, "I am next")).kind())
                .isEqualTo(EpisodeKind.DEATH);
        assertThat(assess(explained(20, "Rest in peace", 50, "I am next")).kind())
                .isEqualTo(EpisodeKind.DISTRESS);
    }

    @ParameterizedTest
    @CsvSource({"20, CAMPAIGN", "10, UNCLEAR"})
    void mostPostsOfACampaignNeedNotBeOfSuicide(int preventive, EpisodeKind kind) {
        counts.on(DAY, preventive, TOPIC, "suicide.prevention").on(DAY, 100 - preventive, TOPIC);

        assertThat(assess(null).kind()).isEqualTo(kind);
    }

    @ParameterizedTest
    @CsvSource({
        "all, emotion.anger, LOW",
        "all, emotion.sadness, MEDIUM",
        "town, emotion.anger, MEDIUM",
        "all, suicide.ideation, HIGH"
    })
    void aThemeAloneIsHighOnlyIfItIsOfSuicide(String topic, String signal, Severity severity) {
        assertThat(alone(counts.theme(topic, DAY, signal, "vote")).severity()).isEqualTo(severity);
    }

    @Test
    void aThemeDoesNotMakeASmallRiseOfItsSeriesLarge() {
        counts.daily(80, TOPIC).on(DAY, 70, TOPIC, "emotion.anger");

        assertThat(assess(null, counts.theme("town", DAY, "emotion.anger", "vote"))
                        .severity())
                .isEqualTo(Severity.LOW);
    }

    @ParameterizedTest
    @CsvSource({"all, emotion.anger, MEDIUM", "all, emotion.fear, HIGH", "town, emotion.anger, HIGH"})
    void aLargeRiseIsHighOnlyInATopicOrWithASignOfDistress(String topic, String signal, Severity severity) {
        counts.on(DAY, 300, TOPIC, signal);

        assertThat(alone(counts.alert(topic, signal, DAY)).severity()).isEqualTo(severity);
    }

    @Test
    void aThemeThatIsLostInTheCountsIsJudgedByItsOwnPosts() {
        Member theme = counts.theme("town", DAY, "emotion.sadness", "plant", "closed");

        assertThat(assess(null, theme).evidence())
                .isEqualTo(
                        "Of 70 scored posts of an emerging theme on 2024-01-31, in the topic “town”, 70 showed sadness.");
    }

    @Test
    void aRiseThatIsMostlyUnscoredCannotBeTold() {
        counts.on(DAY, 30, TOPIC, "suicide.prevention").unscoredOn(DAY, 70, TOPIC);

        assertThat(assess(allAlike(null)).evidence())
                .startsWith("Of 122 posts on 2024-01-31, in the topic “town”, the model scored 52, too few");
    }

    @ParameterizedTest
    @CsvSource({
        "DEATH, 5, 100, 1, 2, HIGH",
        "DEATH, 5, 100, 1, 3, MEDIUM",
        "DEATH, 10, 100, 1, 3, HIGH",
        "DEATH, 5, 9, 1, 0, LOW",
        "DISTRESS, 1.5, 6, 1, 0, MEDIUM",
        "DISTRESS, 3, 20, 1, 0, HIGH",
        "UNCLEAR, 2, 100, 2, 0, LOW",
        "UNCLEAR, 2, 100, 3, 0, MEDIUM",
        "CAMPAIGN, 20, 5000, 5, 0, MEDIUM",
        "SPREADING, 3, 100, 5, 0, LOW"
    })
    void severityFollowsSizeKindPersistenceAndRarity(
            EpisodeKind kind, double times, double extra, int days, int larger, Severity severity) {
        var size = new EpisodeSize(times, extra, days, Alert.Unit.AUTHORS);

        assertThat(new SeverityRule(kind, size, Collections.nCopies(larger, 2 * extra)).severity())
                .isEqualTo(severity);
    }

    /** The day's explanation, from some copies of one text, some posts that share only a few words, and others. */
    private Explanation explained(int copies, String text, int sharing, String words) {
        Member alert = counts.alert("town", "posts", DAY);
        var random = new Random(1);
        var posts = new ArrayList<SampledPost>();
        for (int at = 0; at < alert.alert().observed(); at++) {
            String own = Stream.generate(() -> RandomStringUtils.random(6, 'a', 'z', true, false, null, random))
                    .limit(12)
                    .collect(Collectors.joining(" "));
            String said = at < copies ? text : at < copies + sharing ? words + " " + own : own;
            posts.add(new SampledPost("p" + at, "", "a" + at, said, List.of(), 1));
        }
        return new Findings(
                        Explanation.Peak.of(alert),
                        null,
                        posts.size(),
                        List.of(),
                        posts,
                        List.of(),
                        List.of(),
                        List.of())
                .explain(Instant.EPOCH);
    }

    private Explanation allAlike(Coordination.@Nullable Wording ring) {
        return allAlike(ring, Explanation.State.COMPLETE, 92);
    }

    /** Says that the day's 70 extra posts are one text. */
    private Explanation allAlike(Coordination.@Nullable Wording ring, Explanation.State state, int read) {
        return allAlike(ring, state, read, true);
    }

    private Explanation allAlike(
            Coordination.@Nullable Wording ring, Explanation.State state, int read, boolean bunched) {
        var sign = new Coordination.Sign(bunched, 70, 70, 0, 22);
        return new Explanation(
                "",
                List.of(),
                Explanation.Peak.of(counts.alert("town", "posts", DAY)),
                new Explanation.Basis(state, 92, read, 100, true),
                List.of(),
                List.of(new Explanation.Item(70, 0, 70, 70.0 / 92, null)),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                ring == null
                        ? null
                        : new Coordination(
                                Coordination.Verdict.COORDINATED,
                                List.of(),
                                92,
                                new Coordination.Group(ring, 70, 70, 60, 10, sign, null, sign),
                                new Coordination.Rise(92, 23, 40, false)),
                null,
                null,
                null);
    }

    private Assessment assess(@Nullable Explanation explanation, Member... more) {
        var alerts = new ArrayList<>(List.of(more));
        alerts.add(counts.alert("town", "posts", DAY));
        return assess(alerts, explanation);
    }

    private Assessment alone(Member alert) {
        return assess(List.of(alert), null);
    }

    private Assessment assess(List<Member> alerts, @Nullable Explanation explanation) {
        Episode episode = Episode.of("id", "set", alerts, PlaceSettings.NONE, 0);
        return Assessment.of(episode, new Rises(counts), explanation, List.of());
    }
}
