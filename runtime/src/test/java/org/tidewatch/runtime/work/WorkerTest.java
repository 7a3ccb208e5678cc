package org.tidewatch.runtime.work;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tidewatch.core.settings.ClusterSettings;
import org.tidewatch.core.work.InspectionRequest;
import org.tidewatch.core.work.InspectionResult;
import org.tidewatch.core.work.PostFile;
import org.tidewatch.core.work.ReplayChoices;
import org.tidewatch.core.work.Work;
import org.tidewatch.runtime.Resources;
import org.tidewatch.runtime.embedded.Installation;
import org.tidewatch.runtime.embedded.Services;
import org.tidewatch.runtime.live.DiskSpace;

class WorkerTest {
    @Test
    void theNextHolderDoesWhatWaitsButNotWhatWasCancelledOrKeepsCrashing(@TempDir Path folder) throws Exception {
        var installation = new Installation(folder, ClusterSettings.EMBEDDED, taken -> {});
        try (var access = installation.openStore()) {
            var queue = new StoredQueue(installation, access.store());
            Path posts = Files.writeString(queue.newInputFolder().resolve("a"), "date,text\n2024-03-01,rain\n");
            long waiting = queue.submit(inspectionOf(posts), "ada");
            long cancelled = queue.submit(inspectionOf(posts), "ada");
            long crashedOnce = queue.submit(inspectionOf(posts), "ada");
            long crashing = queue.submit(inspectionOf(posts), "ada");
            queue.cancel(cancelled);
            List.of(crashedOnce, crashing, crashing, crashing).forEach(queue.table()::begin);

            try (var client = new WorkClient(installation, Host.SERVER)) {
                client.serve();
                waitUntil(() -> queue.table().pending().isEmpty());
            }

            assertThat(queue.list())
                    .map(Work::state)
                    .containsExactly(Work.State.FAILED, Work.State.DONE, Work.State.CANCELLED, Work.State.DONE);
            InspectionResult result =
                    queue.result(waiting, InspectionResult.class).orElseThrow();
            assertThat(result.formats().get(0).sources()).containsExactly("upload.csv");
            assertThat(result.days().first()).isEqualTo("2024-03-01");
            assertThat(folder.resolve("kafka")).doesNotExist();
        }
    }

    @Test
    void workThatTheHeapCannotHoldWaitsIsStoppedOrIsRefused(@TempDir Path folder) throws Exception {
        var free = new AtomicLong(1000);
        var heap = new Heap() {
            @Override
            public long freeMegabytes() {
                return free.get();
            }

            @Override
            public void collectGarbage() {}
        };
        var begun = new AtomicInteger();
        var greedy = new WorkKind<>(InspectionRequest.class, WorkKind.Lane.LONG, (request, context) -> {
            free.set(200);
            begun.incrementAndGet();
            Resources.awaitStop();
            throw new AssertionError();
        });
        var installation = new Installation(folder, ClusterSettings.EMBEDDED, taken -> {});
        try (var access = installation.openStore();
                var held = installation.takeIfFree().orElseThrow();
                var services = new Services(held, CompletableFuture.completedFuture(access.store()));
                var unused = new Worker(
                        installation,
                        services,
                        Host.LIVE,
                        heap,
                        () -> new DiskSpace(folder, 0),
                        name -> Optional.of(greedy))) {
            var queue = new StoredQueue(installation, access.store());
            long first = queue.submit(inspectionOf(folder.resolve("a")), "ada");
            waitUntil(() -> begun.get() == 1);
            long second = queue.submit(inspectionOf(folder.resolve("b")), "ada");

            free.set(10);
            waitUntil(() -> queue.table().pending().isEmpty());

            assertThat(begun).hasValue(1);
            assertThat(queue.find(first).orElseThrow().failure().toException()).hasMessageContaining("nearly full");
            assertThat(queue.find(second).orElseThrow().failure().toException())
                    .hasMessageContaining("needs 250 MB of the heap to start, and 10 MB are free");
        }
    }

    @Test
    void aReplayThatTakesTheDisksLastRoomIsStoppedAndTheNextIsRefused(@TempDir Path folder) throws Exception {
        var needed = new AtomicLong();
        var begun = new AtomicInteger();
        var filling = new WorkKind<>(InspectionRequest.class, WorkKind.Lane.LONG, (request, context) -> {
            begun.incrementAndGet();
            needed.set(Long.MAX_VALUE);
            Resources.awaitStop();
            throw new AssertionError();
        });
        var installation = new Installation(folder, ClusterSettings.EMBEDDED, taken -> {});
        try (var access = installation.openStore();
                var held = installation.takeIfFree().orElseThrow();
                var services = new Services(held, CompletableFuture.completedFuture(access.store()));
                var unused = new Worker(
                        installation,
                        services,
                        Host.COMMAND,
                        Heap.ofProcess(),
                        () -> new DiskSpace(folder, needed.get()),
                        name -> Optional.of(filling))) {
            var queue = new StoredQueue(installation, access.store());
            for (String name : List.of("a", "b")) {
                long id = queue.submit(
                        inspectionOf(folder.resolve(name)),
                        "ada",
                        ProcessHandle.current().pid());
                waitUntil(() -> queue.table().pending().isEmpty());

                assertThat(queue.find(id).orElseThrow().failure().toException())
                        .hasMessageContaining("must stay free for the rest of Tidewatch");
                assertThat(begun).hasValue(1);
            }
            assertThat(DiskSpace.toReplay(held, true).needed()).isGreaterThan(DiskSpace.RESERVE * 5 / 4);
        }
    }

    private static void waitUntil(BooleanSupplier condition) throws InterruptedException {
        for (int look = 0; look < 600 && !condition.getAsBoolean(); look++) {
            Thread.sleep(100);
        }
    }

    private static InspectionRequest inspectionOf(Path file) {
        return new InspectionRequest(
                List.of(new PostFile("upload.csv", file.toString(), "upload.csv")),
                ReplayChoices.of(Map.of(), ZoneOffset.UTC, ReplayChoices.Reading.USUAL),
                null,
                Duration.ofSeconds(10));
    }
}
