package org.tidewatch.core.alert;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.tidewatch.core.detect.Method;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.time.Grain;

/**
 * A record of the alerts topic. Verdicts and marks carry the clock of the progress marker that they answer. One whose
 * clock is behind another's comes from a rewind, and must be ignored.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
    @JsonSubTypes.Type(value = AlertUpdate.Verdict.class, name = "verdict"),
    @JsonSubTypes.Type(value = AlertUpdate.Mark.class, name = "mark"),
    @JsonSubTypes.Type(value = AlertUpdate.End.class, name = "end")
})
public sealed interface AlertUpdate {
    /**
     * All of a series' alerts of one grain, from the bucket that starts at {@code from}. Any other is withdrawn.
     *
     * @param nearMisses raise nothing, but let an alert stand, so that a bucket near its bound does not come and go
     */
    record Verdict(long clock, SeriesKey series, Grain grain, long from, List<Alert> alerts, List<Alert> nearMisses)
            implements AlertUpdate {
        /** Well within the size of a Kafka record. */
        private static final int MOST_ALERTS = 1000;

        /** Verdicts that say the same when applied in order, each small enough to send. Alerts are in time order. */
        public List<Verdict> inParts() {
            var starts = new TreeSet<>(List.of(from, Long.MAX_VALUE));
            for (List<Alert> list : List.of(alerts, nearMisses)) {
                for (int i = MOST_ALERTS; i < list.size(); i += MOST_ALERTS) {
                    starts.add(list.get(i).bucket().start());
                }
            }
            List<Long> cuts = List.copyOf(starts);
            return IntStream.range(1, cuts.size())
                    .mapToObj(i -> part(cuts.get(i - 1), cuts.get(i)))
                    .toList();
        }

        private Verdict part(long start, long end) {
            Predicate<Alert> within =
                    alert -> alert.bucket().start() >= start && alert.bucket().start() < end;
            return new Verdict(
                    clock,
                    series,
                    grain,
                    start,
                    alerts.stream().filter(within).toList(),
                    nearMisses.stream().filter(within).toList());
        }
    }

    /**
     * Follows a consistent set of verdicts, which may now be grouped into episodes.
     *
     * @param judgedUntil the end of the last finished day
     */
    record Mark(long clock, long judgedUntil, Method method) implements AlertUpdate {}

    /** Follows the last mark of a replay. */
    record End() implements AlertUpdate {}
}
