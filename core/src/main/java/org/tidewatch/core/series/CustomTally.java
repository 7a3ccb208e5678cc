package org.tidewatch.core.series;

import org.tidewatch.core.signal.CustomTask;

/**
 * One version of a custom task within a row. It has a coverage of its own, so a task can come, change and go while the
 * series that carries it goes on.
 *
 * @param tally indexed by the task's measures
 */
public record CustomTally(CustomTask task, double coverage, Tally tally) {
    public Amount amountOf(String measure) {
        return tally.at(task.placeOf(measure));
    }
}
