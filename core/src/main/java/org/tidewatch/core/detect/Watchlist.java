package org.tidewatch.core.detect;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.series.CustomTally;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Grain;

/** Counts the signals that a data set has under watch in each bucket, which share its false-alarm budget. */
public final class Watchlist {
    /** A rise in these only says that nothing is going on. */
    private static final Set<String> UNWATCHED = Set.of("sentiment.neutral", "suicide.off_topic");

    static final List<String> SIGNALS = Measures.SIGNALS.stream()
            .filter(signal -> !UNWATCHED.contains(signal))
            .toList();

    /** The signals of one series that are judged in every bucket with a scored post. */
    private static final int FEWEST_SHARERS = 20;

    private static final double DAYS_IN_MONTH = 30;
    /** Hours have the rest of the budget. The rises that they are for are far above any threshold. */
    private static final double SHARE_OF_DAYS = 0.75;
    /** However often an open hour is looked at, that at most doubles its false alarms: see {@link Hourly}. */
    private static final double LOOKS = 2;

    private final Map<Bucket, Integer> signals = new HashMap<>();

    /** Days are watched, and hours unless the slice is divided, as thousands may be. Crossed slices and places are not watched. */
    public static boolean watches(Slice slice, Grain grain) {
        return grain == Grain.DAY ? !slice.crossed() && !slice.placed() : grain == Grain.HOUR && !slice.divided();
    }

    /** Takes each row of every series once. A signal whose denominator is zero takes no share. */
    public void add(SignalRow row) {
        add(row, 1);
    }

    /** The same, for a row that stands for those of several series. */
    public void add(SignalRow row, int series) {
        if (watches(row.series().slice(), row.bucket().grain())) {
            for (String signal : SIGNALS) {
                Amount total = row.totalOf(signal);
                if (total == null || total.count() > 0) {
                    signals.merge(row.bucket(), series, Integer::sum);
                }
            }
            for (CustomTally part : row.custom()) {
                if (part.tally().counts()[0] > 0) {
                    signals.merge(row.bucket(), series * part.task().watched().size(), Integer::sum);
                }
            }
        }
    }

    /** The chance of a false alarm that one signal may have in the bucket, given those of a month for all. */
    double rateIn(Bucket bucket, double falseAlarms) {
        // A data set of one or two signals is not made jumpy just to use up its budget.
        int sharers = Math.max(signals.getOrDefault(bucket, 0), FEWEST_SHARERS);
        double daily = falseAlarms / DAYS_IN_MONTH / sharers;
        return bucket.grain() == Grain.DAY ? daily * SHARE_OF_DAYS : daily * (1 - SHARE_OF_DAYS) / 24 / LOOKS;
    }
}
