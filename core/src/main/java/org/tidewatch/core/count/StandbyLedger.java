package org.tidewatch.core.count;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.post.PostEvent;

/**
 * Keeps a live run counting while the model of a slow signal fails, so that a chat server cannot hold up every other
 * alert. Those signals miss the posts, which lowers their coverage. Not thread-safe.
 */
public final class StandbyLedger {
    /** Each attempt may hold counting up for minutes. */
    static final Duration REST = Duration.ofMinutes(10);

    private final Ledger whole;
    private final Ledger withoutSlowSignals;
    private final InstantSource clock;
    private final Consumer<String> warnings;
    private Instant nextAttempt = Instant.MIN;

    public StandbyLedger(Ledger whole, Ledger withoutSlowSignals, InstantSource clock, Consumer<String> warnings) {
        this.whole = whole;
        this.withoutSlowSignals = withoutSlowSignals;
        this.clock = clock;
        this.warnings = warnings;
    }

    /** As {@link Ledger#apply}, which leaves no trace when it fails. */
    public Ledger.Result apply(List<PostEvent> batch, Map<String, LedgerEntry> stored) {
        if (!clock.instant().isBefore(nextAttempt)) {
            try {
                return whole.apply(batch, stored);
            } catch (TidewatchException e) {
                if (Thread.currentThread().isInterrupted()) {
                    throw e;
                }
                nextAttempt = clock.instant().plus(REST);
                warnings.accept("%s Chat and entailment signals are left out for %s minutes."
                        .formatted(e.getMessage(), REST.toMinutes()));
            }
        }
        return withoutSlowSignals.apply(batch, stored);
    }
}
