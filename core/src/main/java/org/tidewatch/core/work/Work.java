package org.tidewatch.core.work;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A request, and how far it has come.
 *
 * @param kind the simple name of the request's class
 * @param failure null unless it has failed
 */
public record Work(
        long id,
        String kind,
        String title,
        String requestedBy,
        Instant submitted,
        State state,
        WorkProgress progress,
        @Nullable WorkFailure failure) {
    public enum State {
        WAITING,
        RUNNING,
        CANCELLING,
        DONE,
        FAILED,
        CANCELLED;

        public boolean hasEnded() {
            return compareTo(DONE) >= 0;
        }
    }
}
