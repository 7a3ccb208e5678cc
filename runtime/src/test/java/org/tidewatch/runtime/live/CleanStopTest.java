package org.tidewatch.runtime.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CleanStopTest {
    @ParameterizedTest
    @CsvSource({"false,false,true", "true,false,false", "false,true,false"})
    void aLastStepNeedsASoundRunThatStillHasItsRole(boolean failed, boolean roleLost, boolean expected)
            throws InterruptedException {
        var running = new CompletableFuture<Void>();
        var done = new AtomicBoolean();
        try (var tasks = new RoleTasks(running)) {
            tasks.atCleanStop(() -> done.set(true));
            tasks.guardWith(() -> {
                if (roleLost) {
                    throw new IllegalStateException("Another process has the role");
                }
            });
            if (failed) {
                running.completeExceptionally(new IllegalStateException());
            }
        }

        assertThat(done.get()).isEqualTo(expected);
    }
}
