package org.tidewatch.core.count;

import org.tidewatch.core.count.LedgerEntry.Revision;
import org.tidewatch.core.signal.Passage;

/**
 * A counted post that a slow signal has yet to score. Until then the post is in neither that signal's counts nor its
 * denominator.
 *
 * @param task the version of the signal's task
 * @param revision that of the copy whose text this is
 * @param time the time under which the post is counted
 */
public record PendingScore(String task, String post, Revision revision, Passage passage, long time, long arrival) {
    PendingScore concealed() {
        return new PendingScore(task, post, revision, passage.concealedIf(true), time, arrival);
    }

    /** Until ingest's clock passes this time, every bucket that counted the post is still open for the score. */
    public long dueTime(Schedule schedule) {
        return Math.max(arrival, schedule.earliestSealTime(time));
    }
}
