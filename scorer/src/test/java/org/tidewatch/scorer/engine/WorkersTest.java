package org.tidewatch.scorer.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.tidewatch.core.TidewatchException;

@Timeout(30)
class WorkersTest {
    @Test
    void closingWaitsForRunningWorkAndReleasesTheCaller() throws InterruptedException {
        var workers = new Workers(1);
        var started = new CountDownLatch(1);
        var finished = new AtomicInteger();
        var call = CompletableFuture.runAsync(() -> workers.forEach(List.of(1, 2, 3), item -> {
            started.countDown();
            try {
                new Semaphore(0).acquire();
            } catch (InterruptedException e) {
                finished.incrementAndGet();
            }
        }));
        started.await();

        workers.close();

        assertThat(finished).hasValue(1);
        assertThatThrownBy(call::join).hasMessageContaining("The scorer is closed");
        assertThatThrownBy(() -> workers.forEach(List.of(1), item -> {})).hasMessage("The scorer is closed.");
    }

    @Test
    void failureReachesTheCallerUnwrapped() {
        var failure = new TidewatchException("broken");
        try (var workers = new Workers(2)) {
            assertThatThrownBy(() -> workers.forEach(List.of(1), item -> {
                        throw failure;
                    }))
                    .isSameAs(failure);
        }
    }
}
