package org.tidewatch.core.detect;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.tidewatch.core.alert.Alert.Unit;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.time.Bucket;

/**
 * One signal of one row, in one unit.
 *
 * @param total above zero, or {@link DailyCount#NO_TOTAL}
 * @param conversion for a row of an earlier version of the series
 */
record Observation(SignalRow row, long count, long total, Conversion conversion) {
    private static final double HOUR = (double) Duration.ofHours(1).toMillis();

    /** Its multiples' fractions spread evenly, with no rhythm of days or weeks. */
    private static final double GOLDEN_RATIO = 0.6180339887498949;

    /** Leaves out rows whose denominator is zero or that were not collected at all: they are gaps. */
    static List<Observation> of(List<SignalRow> rows, String signal, Unit unit) {
        var observations = new ArrayList<Observation>(rows.size());
        for (SignalRow row : rows) {
            Observation seen = of(row, signal, unit);
            if (seen.total() != 0 && row.coverage() > 0) {
                observations.add(seen);
            }
        }
        return comparable(observations);
    }

    /** An archive that names no authors does not show that there were none, so its posts stand in for them. */
    static Observation of(SignalRow row, String signal, Unit unit) {
        Unit counted = row.series().seeded() && unitOf(row, signal) == Unit.POSTS ? Unit.POSTS : unit;
        Amount total = row.totalOf(signal);
        return new Observation(
                row,
                valueOf(row.amountOf(signal), counted),
                total == null ? DailyCount.NO_TOTAL : valueOf(total, counted),
                Conversion.NONE);
    }

    /** Where a series has totals, a bucket without one is a gap: its topic began or ended within it. */
    static List<Observation> comparable(Collection<Observation> all) {
        boolean totals = all.stream().anyMatch(Observation::hasTotal);
        return all.stream().filter(seen -> seen.hasTotal() == totals).toList();
    }

    /** Distinct authors where most posts have one, so that one busy account is no epidemic. */
    static Unit unitOf(SignalRow row, String signal) {
        Amount total = row.totalOf(signal);
        Amount posts = total == null ? row.amountOf(signal) : total;
        return posts.anonymous() * 2 <= posts.count() ? Unit.AUTHORS : Unit.POSTS;
    }

    static boolean isWhole(SignalRow row) {
        return row.stage() != Stage.OPEN && row.coverage() >= SpikeDetector.LEAST_COVERAGE;
    }

    Observation convertedBy(Conversion other) {
        // Rounding up or down by the bucket's number keeps the mean of less than one post a bucket.
        double unseen = hasTotal() ? other.unseen() * (double) total : 0;
        double turn = Math.floorDiv(bucket().start(), bucket().end() - bucket().start()) * GOLDEN_RATIO % 1;
        return new Observation(row, count + (unseen > 0 ? (long) (unseen + Math.abs(turn)) : 0), total, other);
    }

    /** Whether the series counted it itself. No other is judged. */
    boolean isOwn() {
        return conversion.equals(Conversion.NONE);
    }

    /** Its total or, where there is none, the hours that were collected; converted as in {@link DailyCount#exposure}. */
    double exposure() {
        double collected = row.coverage() * (bucket().end() - bucket().start()) / HOUR;
        return (hasTotal() ? (double) total : collected) / conversion.share();
    }

    Bucket bucket() {
        return row.bucket();
    }

    boolean hasTotal() {
        return total != DailyCount.NO_TOTAL;
    }

    /** Over, and collected nearly throughout. Baselines learn from no others. */
    boolean isWhole() {
        return isWhole(row);
    }

    /** Whether no more of it has been lost so far than a whole bucket may lose. */
    boolean isUnbroken(long clock) {
        double passed = ((double) clock - bucket().start()) / (bucket().end() - bucket().start());
        return isWhole() || row.coverage() >= Math.min(1, passed) - (1 - SpikeDetector.LEAST_COVERAGE);
    }

    private static long valueOf(Amount amount, Unit unit) {
        return unit == Unit.AUTHORS ? amount.authors() : amount.count();
    }
}
