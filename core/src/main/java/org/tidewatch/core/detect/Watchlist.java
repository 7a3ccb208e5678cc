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

    /**
     * Places have twice this part of the budget: once for their volume, and once for all their other signals. It comes out
     * of what the other series leave unused, because their alerts fall together into episodes. So those lose no power.
     */
    private static final double SHARE_OF_PLACES = 0.15;

    /** A signal of a place with fewer posts on a day takes no share. Such series all but never reach ten people by chance. */
    private static final int FEWEST_IN_A_PLACE = 2;

    /** The signals that share one part of the budget. */
    private enum Pool {
        GENERAL,
        VOLUME_OF_PLACES,
        SCORES_OF_PLACES;

        static Pool of(Slice slice, String signal) {
            return !slice.placed() ? GENERAL : signal.equals(Measures.POSTS) ? VOLUME_OF_PLACES : SCORES_OF_PLACES;
        }
    }

    private record Part(Pool pool, Bucket bucket) {}

    private final Map<Part, Integer> signals = new HashMap<>();

    /** Days are watched, and hours unless the slice is divided, as thousands may be. A crossed slice is not watched, nor all places together. */
    public static boolean watches(Slice slice, Grain grain) {
        return grain == Grain.DAY
                ? !slice.crossed() && (!slice.placed() || slice.namesAPlace())
                : grain == Grain.HOUR && !slice.divided();
    }

    /** Takes each row of every series once. A signal whose denominator is zero takes no share, nor do the zeros of a place. */
    public void add(SignalRow row) {
        add(row, 1);
    }

    /** The same, for a row that stands for those of several series. */
    public void add(SignalRow row, int series) {
        if (watches(row.series().slice(), row.bucket().grain()) && !row.series().seeded()) {
            for (String signal : row.tally().hasOnlyPosts() ? List.of(Measures.POSTS) : SIGNALS) {
                Amount total = row.totalOf(signal);
                if (total == null || total.count() > 0) {
                    add(row, signal, row.amountOf(signal), series);
                }
            }
            for (CustomTally part : row.custom()) {
                if (part.tally().counts()[0] > 0) {
                    part.task().watched().forEach(signal -> add(row, signal, part.amountOf(signal), series));
                }
            }
        }
    }

    private void add(SignalRow row, String signal, Amount amount, int series) {
        Pool pool = Pool.of(row.series().slice(), signal);
        if (pool == Pool.GENERAL || amount.count() >= FEWEST_IN_A_PLACE) {
            signals.merge(new Part(pool, row.bucket()), series, Integer::sum);
        }
    }

    /** The chance of a false alarm that one signal may have in the bucket, given those of a month for all. */
    double rateIn(Slice slice, String signal, Bucket bucket, double falseAlarms) {
        Pool pool = Pool.of(slice, signal);
        // A data set of one or two signals is not made jumpy just to use up its budget.
        int sharers = Math.max(signals.getOrDefault(new Part(pool, bucket), 0), FEWEST_SHARERS);
        double daily = falseAlarms / DAYS_IN_MONTH / sharers;
        if (pool != Pool.GENERAL) {
            return daily * SHARE_OF_PLACES;
        }
        return bucket.grain() == Grain.DAY ? daily * SHARE_OF_DAYS : daily * (1 - SHARE_OF_DAYS) / 24 / LOOKS;
    }
}
