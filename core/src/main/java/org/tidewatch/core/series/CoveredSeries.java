package org.tidewatch.core.series;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.time.Bucket;

/** One part of a {@link BucketCoverage}, from which readers derive the rows of the series that had no post. */
public record CoveredSeries(
        SeriesSet set, Bucket bucket, long revision, Stage stage, double coverage, List<CustomTally> custom) {
    private static final Amount NO_POSTS = new Amount(0, 0, 0, 0);
    /** Shared by all derived rows, which are only read. */
    private static final Tally ZEROS = Tally.zero();

    /**
     * The row of one of these series that has no post.
     *
     * @param ofPopulation the row of {@link SeriesSet#populationIn} in this bucket, if it has one
     */
    public SignalRow zeroRow(SeriesKey series, @Nullable SignalRow ofPopulation) {
        Amount population =
                set.population() == null ? null : ofPopulation == null ? NO_POSTS : ofPopulation.population();
        return new SignalRow(series, bucket, revision, stage, coverage, ZEROS, population, custom);
    }

    /** The series whose rows give the totals of one series' zeros. A bucket that it saw only in part names none. */
    public static @Nullable SeriesKey populationOf(SeriesKey series, List<CoveredSeries> covered) {
        return covered.stream()
                .map(one -> one.set.populationIn(series.slice()))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    /**
     * One series' rows with its zeros among them, in time order.
     *
     * @param covered those that contain the series, in the same grain
     * @param ofPopulation the rows of {@link #populationOf}
     */
    public static List<SignalRow> fillSeries(
            SeriesKey series, List<SignalRow> rows, List<CoveredSeries> covered, List<SignalRow> ofPopulation) {
        Set<Bucket> withRow = rows.stream().map(SignalRow::bucket).collect(Collectors.toSet());
        var populations = new HashMap<Bucket, SignalRow>();
        ofPopulation.forEach(row -> populations.put(row.bucket(), row));
        var all = new ArrayList<>(rows);
        for (CoveredSeries one : covered) {
            if (!withRow.contains(one.bucket)) {
                all.add(one.zeroRow(series, populations.get(one.bucket)));
            }
        }
        all.sort(Comparator.comparingLong(row -> row.bucket().start()));
        return all;
    }

    /** The rows of one bucket, and after them the zeros of every other covered series, in no order. */
    public static List<SignalRow> fillBucket(Collection<SignalRow> rows, Collection<CoveredSeries> covered) {
        Map<SeriesKey, SignalRow> bySeries = rows.stream().collect(Collectors.toMap(SignalRow::series, row -> row));
        var all = new ArrayList<>(rows);
        for (CoveredSeries one : covered) {
            one.set
                    .series()
                    .filter(series -> !bySeries.containsKey(series))
                    .forEach(
                            series -> all.add(one.zeroRow(series, bySeries.get(one.set.populationIn(series.slice())))));
        }
        return all;
    }
}
