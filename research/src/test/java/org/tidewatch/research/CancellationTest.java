package org.tidewatch.research;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.table.TextSource;
import org.tidewatch.research.scoring.PostScoring;

class CancellationTest {
    @Test
    void anInterruptedCallerReturnsAndItsWorkersStop() throws Exception {
        Thread caller = Thread.currentThread();
        var stopped = new CountDownLatch(1);

        assertThatThrownBy(() -> Cancellation.onWorkers(2, () -> {
                    try {
                        caller.interrupt();
                        while (true) {
                            // A library may swallow the worker's own interrupt.
                            Thread.interrupted();
                            Cancellation.check();
                        }
                    } finally {
                        stopped.countDown();
                    }
                }))
                .isInstanceOf(CancellationException.class);

        assertThat(stopped.await(1, TimeUnit.MINUTES)).isTrue();
    }

    @Test
    void scoringStopsReadingAtTheNextBatch() {
        var scored = new ArrayList<PostScoring.Scored>();
        TextSource posts = TextSource.of(Collections.nCopies(50_000, new Passage("a text", "en")));
        try {
            assertThatThrownBy(() -> PostScoring.run(posts, Scorer.OFF, 1, Function.identity(), batch -> {
                        scored.addAll(batch);
                        Thread.currentThread().interrupt();
                    }))
                    .isInstanceOf(CancellationException.class);
        } finally {
            Thread.interrupted();
        }

        assertThat(scored).hasSizeBetween(1, 5_000);
    }
}
