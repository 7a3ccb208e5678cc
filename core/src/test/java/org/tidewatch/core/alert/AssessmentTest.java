package org.tidewatch.core.alert;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tidewatch.core.alert.Episode.Member;
import org.tidewatch.core.coordination.Coordination;
import org.tidewatch.core.explain.Explanation;
import org.tidewatch.core.place.PlaceSettings;

class AssessmentTest {
    private static final Set<String> TOPIC = Set.of("town");
    private static final String IDEATION = "suicide.ideation";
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
        "emotion.fear, PARAPHRASED, DISTRESS",
        "emotion.sadness, , UNCLEAR"
    })
    void copiesAndRingsExplainNoDistress(String signal, Coordination.@Nullable Wording ring, EpisodeKind kind) {
        counts.on(DAY, 70, TOPIC, signal);

        assertThat(assess(allAlike(ring)).kind()).isEqualTo(kind);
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

    /** Says that the day's 70 extra posts are one text. */
    private Explanation allAlike(Coordination.@Nullable Wording ring) {
        var sign = new Coordination.Sign(true, 70, 70, 0, 22);
        return new Explanation(
                "",
                List.of(),
                Explanation.Peak.of(counts.alert("town", "posts", DAY)),
                new Explanation.Basis(Explanation.State.COMPLETE, 92, 92, 100, true),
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
                                new Coordination.Rise(92, 23, 40, false)));
    }

    private Assessment assess(@Nullable Explanation explanation, Member... more) {
        var alerts = new ArrayList<>(List.of(more));
        alerts.add(counts.alert("town", "posts", DAY));
        Episode episode = Episode.of("id", "set", alerts, PlaceSettings.NONE, 0);
        return Assessment.of(episode, new Rises(counts), explanation, List.of());
    }
}
