package org.tidewatch.core.series;

import org.tidewatch.core.signal.CustomTask;

/**
 * One version of a custom task within a row. It has a coverage of its own, so a task can come, change and go while the
 * series that carries it goes on.
 *
 * @param coverage that of the time in which it was planned, less the share of the row's posts that it missed
 * @param tally indexed by the task's measures
 * @param missed posts that were collected for it and counted without it, as its model had failed or been replaced
 */
public record CustomTally(CustomTask task, double coverage, Tally tally, long missed) {
    public CustomTally(CustomTask task, double coverage, Tally tally) {
        this(task, coverage, tally, 0);
    }

    /** Whether it says nothing of the bucket, which is then a gap and no zero. */
    public boolean blank() {
        return missed > 0 && tally.counts()[0] == 0;
    }

    public Amount amountOf(String measure) {
        return tally.at(task.placeOf(measure));
    }
}
