package org.tidewatch.core.detect;

import java.util.List;
import java.util.Optional;

/** A way to find spikes in one series. Methods keep no state, so that threads can share one. */
public interface DailyMethod {
    /**
     * Judges each day from that day and earlier ones only.
     *
     * @param days in date order, with no day twice, and either all with a total or none. A day left out is a gap
     * @return an entry for each day, empty where the method cannot judge it
     */
    List<Optional<Judgement>> judge(List<DailyCount> days);

    /** The same, but entries before {@code first} may be left empty, where that saves work. */
    default List<Optional<Judgement>> judge(List<DailyCount> days, int first) {
        return judge(days);
    }
}
