package org.tidewatch.runtime.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.tidewatch.core.TidewatchException;

@Timeout(60)
class RoleTasksTest {
    private static final Duration AT_ONCE = Duration.ofMillis(1);

    private final CompletableFuture<Void> running = new CompletableFuture<>();
    private final AtomicInteger chores = new AtomicInteger();

    @Test
    void noChoreBeginsOnceTheRoleIsLost() throws InterruptedException {
        try (var tasks = new RoleTasks(running)) {
            tasks.guardWith(() -> {
                if (chores.get() >= 3) {
                    throw new TidewatchException("taken over");
                }
            });
            tasks.every(AT_ONCE, chores::incrementAndGet);
            assertThatThrownBy(running::get).hasRootCauseMessage("taken over");
        }
        assertThat(chores).hasValue(3);
    }

    @Test
    void aChoreThatFailedHalfWayIsNotRepeated() throws InterruptedException {
        var turns = new CountDownLatch(20);
        try (var tasks = new RoleTasks(running)) {
            tasks.guardWith(turns::countDown);
            tasks.every(AT_ONCE, () -> {
                chores.incrementAndGet();
                throw new TidewatchException("half way");
            });
            turns.await();
        }
        assertThat(chores).hasValue(1);
        assertThat(running).isCompletedExceptionally();
    }
}
