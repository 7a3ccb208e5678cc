package org.tidewatch.runtime.doctor;

import java.time.Duration;
import org.tidewatch.core.count.Schedule;

/** The disk that a live run levels off at, if every post has a new author. {@code DiskUseIT} measures its figures. */
public final class DiskEstimate {
    /** In Kafka and the store, with its embedding, for as long as the text is held. */
    public static final long TEXT_BYTES = 1300;

    /** In the job's working files and its checkpoint, until the post is forgotten. */
    public static final long STATE_BYTES = 1500;

    /** Freed state leaves its files within a day. */
    private static final Duration UNTIL_COMPACTED = Duration.ofDays(1);

    private DiskEstimate() {}

    /** For each post a second. */
    static long bytesFor(Schedule schedule) {
        Duration state = Duration.ofMillis(schedule.forgetTime(0)).plus(UNTIL_COMPACTED);
        return TEXT_BYTES * schedule.textLife().toSeconds() + STATE_BYTES * state.toSeconds();
    }
}
