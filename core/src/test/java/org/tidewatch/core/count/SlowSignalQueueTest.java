package org.tidewatch.core.count;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.tidewatch.core.Json;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.count.LedgerEntry.Revision;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.signal.Scores;

class SlowSignalQueueTest {
    private final AtomicReference<Instant> now = new AtomicReference<>(Instant.EPOCH);
    private final SlowSignalQueue queue = new SlowSignalQueue(now::get);

    @Test
    void aPostThatWaitsTooLongIsMissedUnlessItIsBeingScored() throws InterruptedException {
        queue.add(pending("taken", 0));
        queue.add(pending("overdue", 0));
        List<PendingScore> taken = queue.take(1);
        now.set(Instant.EPOCH.plus(SlowSignalQueue.LONGEST_WAIT));
        queue.add(pending("recent", 0));
        assertThat(queue.drain()).containsExactly(new LateScore(pending("overdue", 0), null));

        queue.settle(taken, List.of(Scores.UNSCORED));
        assertThat(queue.pending()).extracting(PendingScore::post).containsExactly("taken", "recent");
        assertThat(queue.drain()).containsExactly(new LateScore(pending("taken", 0), Scores.UNSCORED));
    }

    @Test
    void aFullQueueMissesNewPosts() {
        for (int i = 0; i <= SlowSignalQueue.CAPACITY; i++) {
            queue.add(pending("p" + i, 0));
        }
        assertThat(queue.drain()).containsExactly(new LateScore(pending("p" + SlowSignalQueue.CAPACITY, 0), null));
    }

    @Test
    void anEditWaitsForAScoreOfItsOwnAndADeletedTextLeaves() throws InterruptedException {
        queue.add(pending("edited", 0));
        queue.add(pending("deleted", 0));
        List<PendingScore> taken = queue.take(2);
        queue.add(pending("edited", 1));
        queue.remove("deleted");
        queue.settle(taken, List.of(Scores.UNSCORED, Scores.UNSCORED));

        assertThat(queue.drain()).isEmpty();
        assertThat(queue.pending()).containsExactly(pending("edited", 1));
    }

    @Test
    @Timeout(60)
    void aWorkerTriesAgainAfterAFailureAndClosesItsScorer() throws InterruptedException {
        var failures = new AtomicInteger();
        var scored = new CountDownLatch(1);
        var closed = new CountDownLatch(1);
        var failsTwice = new Scorer() {
            @Override
            public List<Scores> score(List<Passage> passages) {
                if (failures.get() < 2) {
                    throw new TidewatchException("The server is away.");
                }
                scored.countDown();
                return Scorer.OFF.score(passages);
            }

            @Override
            public String fingerprint() {
                return "none";
            }

            @Override
            public void close() {
                closed.countDown();
            }
        };
        queue.add(pending("p", 0));
        try (var worker = new SlowSignalWorker(queue, failsTwice, Duration.ZERO, e -> failures.incrementAndGet())) {
            scored.await();
        }
        closed.await();

        assertThat(queue.drain())
                .extracting(score -> score.pending().post(), LateScore::scores)
                .containsExactly(tuple("p", Scores.UNSCORED));
    }

    private static PendingScore pending(String post, long version) {
        return new PendingScore("task", post, new Revision(version, 0), new Passage("text", "en"), 0, 0);
    }

    @Test
    void aTextThatIsWithdrawnWhileItWaitsIsTakenAsConcealed() throws InterruptedException {
        var waiting = new SlowSignalQueue(InstantSource.system());
        waiting.add(pending("withdrawn", 0));
        waiting.add(pending("other", 0));

        waiting.conceal("withdrawn");

        assertThat(Json.read(Json.write(waiting.pending()), PendingScore[].class))
                .containsExactlyElementsOf(waiting.pending());
        assertThat(waiting.take(2)).map(one -> one.passage().concealed()).containsExactly(true, false);
    }
}
