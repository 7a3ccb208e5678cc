package org.tidewatch.web.scoring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.javalin.http.TooManyRequestsResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.signal.Scores;

class ScoringQueueTest {
    private final CompletableFuture<Void> gate = new CompletableFuture<>();
    private final List<Integer> batches = new CopyOnWriteArrayList<>();

    /** Answers each text with itself, once the gate opens. */
    private final class Echo implements Scorer {
        @Override
        public List<Scores> score(List<Passage> passages) {
            batches.add(passages.size());
            gate.join();
            return passages.stream()
                    .map(passage -> new Scores(Map.of(), List.of(passage.text())))
                    .toList();
        }

        @Override
        public String fingerprint() {
            return "echo";
        }

        @Override
        public void close() {}
    }

    @Test
    void waitingRequestsShareBatchesAndOneTooManyIsRefused() throws InterruptedException {
        var answers = new ConcurrentHashMap<String, String>();
        try (var queue = new ScoringQueue(Echo::new)) {
            List<Thread> callers = IntStream.range(0, ScoringQueue.MOST_REQUESTS)
                    .mapToObj(i -> new Thread(() ->
                            answers.put("t" + i, ask(queue, List.of("t" + i)).get(0))))
                    .toList();
            for (Thread caller : callers) {
                startUntilWaiting(caller);
            }

            assertThatThrownBy(() -> ask(queue, List.of("late"))).isInstanceOf(TooManyRequestsResponse.class);
            assertThat(batches).hasSizeLessThanOrEqualTo(ScoringQueue.LANES);
            gate.complete(null);
            for (Thread caller : callers) {
                caller.join();
            }
        }

        assertThat(answers)
                .hasSize(ScoringQueue.MOST_REQUESTS)
                .allSatisfy((text, answer) -> assertThat(answer).isEqualTo(text));
        assertThat(batches).hasSizeLessThan(10);
    }

    @Test
    void aLongRequestTakesSeveralTurnsAndKeepsItsOrder() {
        gate.complete(null);
        List<String> texts = IntStream.range(0, 300).mapToObj(String::valueOf).toList();
        try (var queue = new ScoringQueue(Echo::new)) {
            assertThat(ask(queue, texts)).isEqualTo(texts);
        }

        assertThat(batches).containsExactly(128, 128, 44);
    }

    @Test
    void explanationsTakeTheScorerOneAtATimeAndOneTooManyIsRefused() throws InterruptedException {
        try (var queue = new ScoringQueue(Echo::new)) {
            var routes = new ExplainRoutes(queue);
            var request = new ExplainRoutes.Request("a text", null, null, null);
            List<Thread> callers = IntStream.range(0, ExplainRoutes.MOST_REQUESTS)
                    .mapToObj(i -> new Thread(() -> routes.explain(request)))
                    .toList();
            for (Thread caller : callers) {
                startUntilWaiting(caller);
            }
            await().atMost(Duration.ofSeconds(30)).until(() -> !batches.isEmpty());

            assertThatThrownBy(() -> routes.explain(request)).isInstanceOf(TooManyRequestsResponse.class);
            assertThat(batches).containsExactly(1);
            gate.complete(null);
            for (Thread caller : callers) {
                caller.join();
            }
            routes.explain(request);
            assertThat(batches).hasSize(ExplainRoutes.MOST_REQUESTS + 1);
        }
    }

    private static void startUntilWaiting(Thread caller) {
        caller.start();
        await().pollInterval(Duration.ofMillis(1))
                .atMost(Duration.ofSeconds(30))
                .until(() -> caller.getState() == Thread.State.WAITING);
    }

    private static List<String> ask(ScoringQueue queue, List<String> texts) {
        return queue.score(texts.stream().map(text -> new Passage(text, null)).toList()).stream()
                .map(scores -> scores.signals().get(0))
                .toList();
    }
}
