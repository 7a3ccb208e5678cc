package org.tidewatch.core.count;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.post.Evidence;
import org.tidewatch.core.post.Exposure;
import org.tidewatch.core.post.Post;
import org.tidewatch.core.post.PostEvent;
import org.tidewatch.core.post.Withdrawal;
import org.tidewatch.core.series.Outcome;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.theme.EmbeddedPost;
import org.tidewatch.core.theme.ThemeRecords;

class WithdrawalTest {
    private static final Plan PLAN = new Plan(Map.of(), "UTC", Scorer.OFF.fingerprint());
    private static final Withdrawal TEXT = Withdrawal.ofTexts("ada", 0, 0).ofPost("p", 0);
    private static final Withdrawal RESYNC =
            Withdrawal.ofVersionsBelow(5, "ada", 0, 0, 0).ofPost("p", 0);

    /** What is left of one post: whether it counts, the text in its evidence, and how many inputs it accounts for. */
    private record Left(long count, String text, long inputs) {}

    private final Random random = new Random(1);

    @Test
    void anAwaitedPostCountsAtOnceAndGetsItsTextFromTheAnswer() {
        assertThat(after(List.of(post(1, Exposure.AWAITED)))).isEqualTo(new Left(1, "", 1));
        assertThat(after(List.of(post(1, Exposure.AWAITED), post(1, Exposure.DENIED))))
                .isEqualTo(new Left(1, "", 1));
        assertThat(after(List.of(post(1, Exposure.AWAITED), post(1, Exposure.CLEARED))))
                .isEqualTo(new Left(1, "version 1", 1));
        assertThat(after(List.of(post(1, Exposure.AWAITED), post(2, Exposure.AWAITED), post(1, Exposure.CLEARED))))
                .isEqualTo(new Left(1, "", 2));
    }

    @Test
    void aWithdrawnTextStaysAwayInAnyOrder() {
        inAnyOrder(
                new Left(1, "", 2),
                post(1, Exposure.AWAITED),
                post(1, Exposure.CLEARED),
                post(2, Exposure.SHOWN),
                TEXT);
        inAnyOrder(new Left(1, "", 2), post(1, Exposure.SHOWN), post(1, Exposure.CONCEALED));
    }

    @Test
    void aResyncLeavesOnlyWhatIsRepeatedInAnyOrder() {
        inAnyOrder(new Left(0, "", 2), post(1, Exposure.SHOWN), post(2, Exposure.SHOWN), RESYNC);
        inAnyOrder(new Left(1, "version 5", 2), post(1, Exposure.SHOWN), RESYNC, post(5, Exposure.SHOWN), RESYNC);
    }

    private void inAnyOrder(Left expected, PostEvent... events) {
        var order = new ArrayList<>(List.of(events));
        for (int round = 0; round < 100; round++) {
            Collections.shuffle(order, random);
            assertThat(after(order)).as("%s", order).isEqualTo(expected);
        }
    }

    private Left after(List<PostEvent> events) {
        var ledger = new Ledger(new Plans(List.of(PLAN)), Scorer.OFF);
        var forThemes = new ArrayList<byte[]>();
        ledger.feed(new ThemeFeed(new Plans(List.of(PLAN)), forThemes::add));
        var entries = new HashMap<String, LedgerEntry>();
        long count = 0;
        long inputs = 0;
        String text = "";
        int cut = random.nextInt(events.size());
        for (List<PostEvent> batch : List.of(events.subList(0, cut), events.subList(cut, events.size()))) {
            Ledger.Result result = ledger.apply(batch, entries);
            entries.putAll(result.entries());
            count += result.changes().stream().mapToLong(Change::weight).sum();
            for (Outcome outcome : Outcome.values()) {
                inputs += result.accounts().getOrDefault(outcome, 0L);
            }
            for (Evidence evidence : result.evidence()) {
                text = evidence instanceof Evidence.Kept kept
                        ? kept.text()
                        : evidence instanceof Evidence.Text changed && changed.text() != null ? changed.text() : "";
            }
        }
        EmbeddedPost last = forThemes.isEmpty() ? null : ThemeRecords.postOf(forThemes.get(forThemes.size() - 1));
        // Only a live post is cleared, and themes read those from the evidence.
        if (events.stream().noneMatch(event -> event instanceof Post post && post.exposure() == Exposure.CLEARED)
                || text.isEmpty()) {
            assertThat(last == null ? "" : last.text()).isEqualTo(text);
        }
        return new Left(count, text, inputs);
    }

    private static Post post(long version, Exposure exposure) {
        return new Post(
                        "p",
                        version,
                        "ada",
                        0,
                        0,
                        "version " + version,
                        "en",
                        false,
                        PLAN.id(),
                        Plan.SOLE_SOURCE,
                        null,
                        null,
                        null,
                        List.of())
                .with(exposure);
    }
}
