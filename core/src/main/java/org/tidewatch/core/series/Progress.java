package org.tidewatch.core.series;

import java.util.Map;

/**
 * Follows the rows of a checkpoint, which together with earlier rows are a consistent picture of the data set.
 *
 * @param clock every post that arrived before this time is in the rows; {@link #END} once a replay is done
 * @param accounts how many inputs have had each of the ledger's outcomes so far
 * @param checkpoint its number; 0 in what release 0.1.0 wrote
 */
public record Progress(long clock, Map<Outcome, Long> accounts, long checkpoint) implements SignalUpdate {
    public static final long END = Long.MAX_VALUE;

    public Progress(long clock, Map<Outcome, Long> accounts) {
        this(clock, accounts, 0);
    }
}
