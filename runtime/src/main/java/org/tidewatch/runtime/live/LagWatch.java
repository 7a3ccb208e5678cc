package org.tidewatch.runtime.live;

import java.time.Duration;
import java.util.Optional;

/** Decides the lag alarm. It opens above the limit and closes below half of it, since lag swings with each checkpoint. */
final class LagWatch {
    private final Duration limit;
    private boolean alarming;

    LagWatch(Duration limit) {
        this.limit = limit;
    }

    /** The cause, for as long as the alarm is open. */
    Optional<String> causeAt(Duration lag) {
        alarming = lag.compareTo(alarming ? limit.dividedBy(2) : limit) > 0;
        return alarming
                ? Optional.of("Counting is " + lag.toSeconds()
                        + " s behind collection. Kafka holds the backlog; nothing is lost.")
                : Optional.empty();
    }
}
