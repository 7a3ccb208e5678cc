package org.tidewatch.runtime.work;

import java.time.Duration;
import java.time.Instant;
import org.tidewatch.core.TidewatchException;

/** Decides whether the heap has room for work. It collects garbage only where room seems to be lacking. Not thread-safe. */
final class HeapGuard {
    /** With fewer megabytes free, running work is stopped. */
    static final int RESERVE = 48;

    private static final String REMEDY =
            " Give Tidewatch more with TIDEWATCH_JAVA_OPTS=-Xmx4g, or do this work while nothing else runs.";

    private static final Duration BETWEEN_COLLECTIONS = Duration.ofSeconds(30);

    private final Heap heap;
    private Instant collected = Instant.MIN;

    HeapGuard(Heap heap) {
        this.heap = heap;
    }

    /** For work that can wait. It may miss room that garbage has taken up since the last collection. */
    boolean seesRoomFor(int megabytes) {
        return collected.plus(BETWEEN_COLLECTIONS).isBefore(Instant.now())
                ? hasRoomFor(megabytes)
                : heap.freeMegabytes() >= megabytes;
    }

    boolean hasRoomFor(int megabytes) {
        if (heap.freeMegabytes() < megabytes) {
            heap.collectGarbage();
            collected = Instant.now();
        }
        return heap.freeMegabytes() >= megabytes;
    }

    String refusal(int megabytes) {
        return "This work needs %d MB of the heap to start, and %d MB are free.%s"
                .formatted(megabytes, heap.freeMegabytes(), REMEDY);
    }

    static TidewatchException shortage() {
        return new TidewatchException("The work was stopped, because the heap was nearly full." + REMEDY);
    }
}
