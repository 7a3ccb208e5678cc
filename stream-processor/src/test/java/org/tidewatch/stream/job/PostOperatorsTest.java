package org.tidewatch.stream.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.tidewatch.stream.job.OperatorRig.ALL;
import static org.tidewatch.stream.job.OperatorRig.HOUR;
import static org.tidewatch.stream.job.OperatorRig.MONDAY;
import static org.tidewatch.stream.job.OperatorRig.PLAN;
import static org.tidewatch.stream.job.OperatorRig.RAIN;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.Json;
import org.tidewatch.core.Records;
import org.tidewatch.core.count.Change;
import org.tidewatch.core.count.Contribution;
import org.tidewatch.core.count.RecurringIds;
import org.tidewatch.core.count.Schedule;
import org.tidewatch.core.post.Deletion;
import org.tidewatch.core.post.Evidence;
import org.tidewatch.core.post.Post;
import org.tidewatch.core.post.PostEvent;
import org.tidewatch.core.post.Withdrawal;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.core.time.Grain;

/** The operators that keep state for each post and each author. */
class PostOperatorsTest {
    private static final JobSpec LIVE = OperatorRig.spec(DataSet.Kind.LIVE, PLAN);
    private static final long FORGOTTEN = Schedule.DEFAULT.forgetTime(MONDAY);

    @Test
    void theLedgerCountsAPostOnceAndTakesItBackAfterARestart() throws Exception {
        var post = new Post(
                "p",
                0,
                "ada",
                MONDAY,
                MONDAY,
                "rain",
                "en",
                false,
                PLAN.id(),
                Plan.SOLE_SOURCE,
                null,
                null,
                null,
                null);
        try (var ledger = new OperatorRig<EncodedInput, Change>(() -> new LedgerOperator(LIVE), EncodedInput::key)) {
            ledger.add(encoded(post));
            assertThat(ledger.checkpointAt(MONDAY))
                    .extracting(Change::weight, change -> change.contribution().topics())
                    .containsExactly(tuple(1, List.of(ALL, RAIN)));

            ledger.restart();
            ledger.add(encoded(post));
            assertThat(ledger.checkpointAt(MONDAY)).isEmpty();
            ledger.add(encoded(new Deletion("p", MONDAY, Deletion.Scope.POST)));
            assertThat(ledger.checkpointAt(FORGOTTEN - 1))
                    .extracting(Change::weight)
                    .containsExactly(-1);

            assertThat(ledger.keysWithState()).isPositive();
            ledger.checkpointAt(FORGOTTEN);
            assertThat(ledger.keysWithState()).isZero();
        }
    }

    @Test
    void theLedgerOfAnArchiveRemembersOnlyThePostsThatAnotherInputMayName() throws Exception {
        List<PostEvent> archive = List.of(
                archived("once", "ada"),
                archived("twice", "ada"),
                archived("owned", "bob"),
                archived("twice", "ada"),
                new Deletion("bob", PostEvent.ARCHIVED, Deletion.Scope.OWNER));
        var finder = new RecurringIds.Finder();
        archive.forEach(finder::note);
        JobSpec spec = OperatorRig.spec(DataSet.Kind.REPLAY, PLAN).knowing(finder.result());
        try (var ledger = new OperatorRig<EncodedInput, Change>(() -> new LedgerOperator(spec), EncodedInput::key)) {
            for (PostEvent event : archive.subList(0, 3)) {
                ledger.add(encoded(event));
            }
            assertThat(ledger.checkpointAt(0)).hasSize(3);
            assertThat(ledger.keysWithState()).isEqualTo(2);

            ledger.restart();
            ledger.add(encoded(archive.get(3)));
            ledger.add(encoded(new Deletion("owned", PostEvent.ARCHIVED, Deletion.Scope.OWNED)));
            assertThat(ledger.checkpointAt(0))
                    .extracting(Change::post, Change::weight)
                    .containsExactly(tuple("owned", -1));
        }
    }

    private static Post archived(String id, String author) {
        return new Post(
                id,
                0,
                author,
                MONDAY,
                PostEvent.ARCHIVED,
                "rain",
                "en",
                false,
                PLAN.id(),
                Plan.SOLE_SOURCE,
                null,
                null,
                null,
                null);
    }

    @Test
    void anOwnersWithdrawalReachesItsPostsWhicheverComesFirstAndIsThenForgotten() throws Exception {
        try (var owners = new OperatorRig<Ownership, EncodedInput>(() -> new OwnerOperator(LIVE), Ownership::owner)) {
            owners.add(new Ownership("ada", "first", MONDAY, MONDAY, null));
            owners.add(
                    new Ownership("ada", null, MONDAY, MONDAY, Json.text(Withdrawal.ofTexts("ada", MONDAY, MONDAY))));
            assertThat(owners.checkpointAt(MONDAY))
                    .extracting(EncodedInput::key)
                    .containsExactly("first");

            owners.restart();
            owners.add(new Ownership("ada", "overtaken", MONDAY, MONDAY, null));
            owners.add(new Ownership("ada", "later", MONDAY + 1, MONDAY + 1, null));
            assertThat(owners.checkpointAt(FORGOTTEN + 25 * HOUR))
                    .extracting(EncodedInput::key)
                    .containsExactly("overtaken");

            owners.add(new Ownership("ada", "once it is forgotten", MONDAY, MONDAY, null));
            assertThat(owners.checkpointAt(FORGOTTEN + 25 * HOUR)).isEmpty();
        }
    }

    @Test
    void anAuthorCountsOnceAcrossARestartAndLeavesWithTheLastPost() throws Exception {
        try (var windows = new OperatorRig<Change, BucketChange>(
                () -> new AuthorWindowOperator(LIVE), AuthorWindowOperator::keyOf)) {
            windows.add(change(1));
            assertThat(dayIn(windows.checkpointAt(MONDAY))).containsExactly(new Amount(1, 1, 0, 0));

            windows.restart();
            windows.add(change(1));
            assertThat(dayIn(windows.checkpointAt(MONDAY + HOUR))).containsExactly(new Amount(1, 0, 0, 0));
            windows.add(change(-1));
            windows.add(change(-1));
            assertThat(dayIn(windows.checkpointAt(MONDAY + HOUR))).containsExactly(new Amount(-2, -1, 0, 0));

            windows.add(change(1));
            windows.checkpointAt(FORGOTTEN);
            windows.add(change(1));
            assertThat(dayIn(windows.checkpointAt(FORGOTTEN)))
                    .as("the window was freed")
                    .containsExactly(new Amount(1, 1, 0, 0));
        }
    }

    @Test
    void anAuthorReturnsWithinThreeDaysInAnyOrderOfPostsAndUntilTheyAreDeleted() throws Exception {
        JobSpec replay = OperatorRig.spec(DataSet.Kind.REPLAY, PLAN).keepingSample(true);
        for (List<Integer> days : List.of(List.of(0, 3, 4, 8), List.of(8, 4, 3, 0), List.of(3, 8, 0, 4))) {
            try (var windows = new OperatorRig<Change, BucketChange>(
                    () -> new AuthorWindowOperator(replay), AuthorWindowOperator::keyOf)) {
                for (int day : days) {
                    windows.add(change(day, 1));
                    windows.checkpointAt(MONDAY);
                }
                assertThat(returningIn(windows)).containsExactlyInAnyOrder(keyOn(3), keyOn(4));

                windows.add(change(4, -1));
                windows.add(change(4, 1));
                windows.add(change(0, -1));
                windows.checkpointAt(MONDAY);
                assertThat(returningIn(windows)).containsExactly(keyOn(4));

                windows.add(change(4, -1));
                windows.checkpointAt(MONDAY);
                assertThat(returningIn(windows)).isEmpty();
            }
        }
    }

    private static EncodedInput encoded(PostEvent event) {
        return new EncodedInput(event.id(), Records.write(event));
    }

    private static Set<String> returningIn(OperatorRig<?, ?> windows) {
        var keys = new HashSet<String>();
        for (byte[] record : windows.sideOutput(AuthorWindowOperator.RETURNING)) {
            var returning = (Evidence.Returning) Records.read(record, Evidence.class);
            keys.addAll(returning.authorKeys());
            returning.withdrawn().forEach(keys::remove);
        }
        return keys;
    }

    private static String keyOn(int day) {
        return Evidence.authorKeyOf("ada", OperatorRig.UTC.dateOf(MONDAY).plusDays(day));
    }

    private static Change change(int weight) {
        return change(0, weight);
    }

    private static Change change(int day, int weight) {
        var contribution = new Contribution(
                "ada",
                MONDAY + 24 * HOUR * day,
                false,
                Scores.UNSCORED.measures(),
                Map.of(),
                PLAN.id(),
                List.of(ALL),
                List.of(Plan.SOLE_SOURCE),
                null,
                null,
                null,
                List.of(),
                Map.of());
        return new Change("p", contribution, weight, MONDAY);
    }

    private static List<Amount> dayIn(List<BucketChange> changes) {
        return changes.stream()
                .flatMap(change -> change.posts().stream())
                .filter(delta -> delta.bucket().grain() == Grain.DAY)
                .map(delta -> delta.tally().amountOf(Measures.POSTS))
                .toList();
    }
}
