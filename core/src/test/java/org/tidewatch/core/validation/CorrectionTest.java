package org.tidewatch.core.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.validation.Correction.Status;

class CorrectionTest {
    private static final String FEAR = "emotion.fear";
    private static final Set<String> YES = Set.of(FEAR);
    private static final Set<String> NO = Set.of();

    private final List<Coded> posts = new ArrayList<>();

    @Test
    void anEventKeepsItsHeight() {
        // Of 10,000 posts 1,000 are true: the model finds 800 of them, and flags 200 of the other 9,000.
        label(true, 80, 20);
        label(false, 4, 176);
        Correction correction = correct(1000);

        assertThat(correction.status()).isEqualTo(Status.CORRECTED);
        assertThat(correction.precision().value()).isCloseTo(0.8, within(1e-9));
        assertThat(correction.recall().value()).isCloseTo(0.8, within(1e-9));
        assertThat(correction.rate(1000, 10_000).orElseThrow().value()).isCloseTo(0.1, within(1e-9));
        // With 5,500 true it would flag 4,400 and 100. Precision carried over would make that 37%.
        assertThat(correction.rate(4500, 10_000).orElseThrow().value()).isCloseTo(0.55, within(1e-9));
    }

    @Test
    void aSmallBucketHasAWiderIntervalAndAnImpossibleOneHasNone() {
        label(true, 80, 20);
        label(false, 4, 176);
        Correction correction = correct(1000);
        Interval large = correction.rate(1000, 10_000).orElseThrow();
        Interval small = correction.rate(5, 50).orElseThrow();

        assertThat(small.low()).isLessThan(large.low());
        assertThat(small.high()).isGreaterThan(large.high());
        assertThat(correction.rate(0, 20).orElseThrow().value()).isZero();
        assertThat(correction.rate(0, 100_000)).isEmpty();
        assertThat(correction.rate(0, 0)).isEmpty();
    }

    @Test
    void aRareSignalGetsOnlyALowerBound() {
        label(true, 30, 70);
        label(false, 0, 300);
        Correction correction = correct(40);

        assertThat(correction.status()).isEqualTo(Status.AT_LEAST);
        assertThat(correction.recall()).isNull();
        assertThat(correction.rate(40, 10_000).orElseThrow().value()).isCloseTo(0.0012, within(1e-9));
    }

    @Test
    void tooFewLabelsCorrectNothing() {
        label(true, 19, 0);
        label(false, 4, 16);

        assertUncorrected("the model found 19 of those. Too few labels");
    }

    @Test
    void whatCodersFoundIsReportedWhereTheModelFlagsTooFewOrTooMany() {
        label(false, 25, 375);
        assertThat(correct(0).reason())
                .startsWith("Coders found this in 25 of 400 labelled posts, and the model found none of those.")
                .contains("flagged none of the 10000 posts", "more labels cannot");

        label(true, 1, 2);
        assertThat(correct(3).reason())
                .contains("26 of 403", "found 1 of those. It wrongly flagged 2.")
                .doesNotContain("Too few labels");

        posts.clear();
        label(true, 0, 100);
        assertThat(correct(10_000).reason())
                .startsWith("Coders found this in none of 100 labelled posts, and the model flagged 100.");
    }

    @Test
    void skipsAreNamedWhereTheyLeaveTooFewLabels() {
        label(true, 15, 0);
        add(true, 15, List.of(), null);
        label(false, 4, 176);

        assertUncorrected("skipped");
        assertThat(correct(1000).skippedTooOften()).isTrue();
    }

    @Test
    void aModelThatGuessesIsNotCorrected() {
        label(true, 12, 88);
        label(false, 20, 180);

        assertUncorrected("tells these posts from others");
    }

    @Test
    void manySkipsCorrectNothing() {
        label(true, 60, 15);
        add(true, 25, List.of(), null);
        label(false, 4, 176);

        assertUncorrected("skipped");
    }

    @Test
    void anOpenDisagreementCountsHalfAndAResolvedOneWhole() {
        label(true, 60, 10);
        add(true, 20, List.of(YES, NO), null);
        add(true, 10, List.of(YES, NO), YES);
        label(false, 4, 176);

        assertThat(correct(1000).precision().value()).isCloseTo(0.8, within(1e-9));
    }

    @Test
    void alphaIsThatOfTheCoincidenceMatrix() {
        add(true, 1, List.of(YES, YES), null);
        add(true, 4, List.of(YES, NO), NO);
        add(false, 5, List.of(NO, NO), null);
        label(true, 7, 7);

        // 6 yeses and 14 noes, with 4 pairs that differ: 1 - 19 * 4 / (6 * 14).
        assertThat(Agreement.of(posts).alpha().value()).isCloseTo(0.0952, within(1e-4));
        assertThat(Agreement.on(FEAR, posts)).isEqualTo(Agreement.of(posts));
        assertThat(Agreement.on("emotion.anger", posts)).isEqualTo(new Agreement(10, 10, null));
    }

    @Test
    void aFewAgreementsProveLittle() {
        add(true, 5, List.of(YES, YES), null);
        add(false, 5, List.of(NO, NO), null);

        assertThat(Agreement.of(posts).alpha().value()).isEqualTo(1);
        assertThat(Agreement.of(posts).alpha().low()).isLessThan(0.6);
    }

    private void assertUncorrected(String reason) {
        Correction correction = correct(1000);
        assertThat(correction.status()).isEqualTo(Status.UNCORRECTED);
        assertThat(correction.reason()).contains(reason);
        assertThat(correction.rate(100, 1000)).isEmpty();
    }

    private void label(boolean flagged, int yes, int no) {
        add(flagged, yes, List.of(YES), null);
        add(flagged, no, List.of(NO), null);
    }

    private void add(boolean flagged, int count, List<Set<String>> labels, Set<String> resolved) {
        List<String> signals = flagged ? List.of(FEAR) : List.of();
        posts.addAll(
                Collections.nCopies(count, new Coded(flagged ? FEAR : Frame.NONE, 0.1, signals, labels, resolved)));
    }

    /** With this many of 10,000 posts flagged. */
    private Correction correct(long flagged) {
        var frame = new Frame(
                List.of(Simulation.group(List.of(FEAR), flagged), Simulation.group(List.of(), 10_000 - flagged)));
        return Correction.of(frame, posts, FEAR);
    }
}
