package org.tidewatch.web.collection;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.collect.CollectionAlarm;
import org.tidewatch.core.collect.CollectionAlarm.Kind;
import org.tidewatch.web.series.Completeness;

/** How a source is doing, and why. */
record SourceHealth(State state, @Nullable String cause) {
    /** A source is in the first of these states that applies. */
    enum State {
        STOPPED,
        PAUSED,
        FAILING,
        REJECTING,
        STARTING,
        BEHIND,
        COLLECTING
    }

    static final SourceHealth STOPPED = new SourceHealth(State.STOPPED, null);

    /** The health of a source while collection is running. */
    static SourceHealth of(String source, @Nullable Long coveredUntil, long lastTick, List<CollectionAlarm> open) {
        return alarmed(State.PAUSED, Kind.DISK, "", open)
                .or(() -> alarmed(State.FAILING, Kind.SOURCE, source, open))
                .or(() -> alarmed(State.REJECTING, Kind.REJECTS, source, open))
                .orElseGet(() -> new SourceHealth(progress(coveredUntil, lastTick), null));
    }

    private static Optional<SourceHealth> alarmed(State state, Kind kind, String source, List<CollectionAlarm> open) {
        return open.stream()
                .filter(alarm -> alarm.kind() == kind && alarm.source().equals(source))
                .findFirst()
                .map(alarm -> new SourceHealth(state, alarm.cause()));
    }

    private static State progress(@Nullable Long coveredUntil, long lastTick) {
        if (coveredUntil == null) {
            return State.STARTING;
        }
        return lastTick - coveredUntil > Completeness.USUAL_DELAY ? State.BEHIND : State.COLLECTING;
    }
}
