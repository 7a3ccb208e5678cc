package org.tidewatch.core.series;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.time.Bucket;

/**
 * Says which series were collected in a bucket. One of them that has no {@link SignalRow} there had no post, and any
 * other series without a row is missing. It follows the rows of its revision, and replaces every lower revision.
 *
 * @param parts no series is in two of them
 * @param tasks the custom tasks that the parts name
 */
public record BucketCoverage(Bucket bucket, long revision, Stage stage, List<Part> parts, List<CustomTask> tasks)
        implements SignalUpdate {
    /** The revision of a seed's coverage. It stands beside the job's, and neither replaces the other. */
    public static final long SEEDED = -1;

    /**
     * Series that were collected for the same time.
     *
     * @param set the id of a {@link SeriesSet}
     * @param coverage as in {@link SignalRow}
     * @param custom the coverage of each custom task, by its version
     */
    public record Part(String set, double coverage, Map<String, Double> custom) {}

    public boolean seeded() {
        return revision == SEEDED;
    }

    /** The custom tallies of a series of this part that has no post. */
    public List<CustomTally> zerosOf(Part part) {
        return tasks.stream()
                .filter(task -> part.custom().containsKey(task.version()))
                .map(task -> new CustomTally(
                        task, part.custom().getOrDefault(task.version(), 0.0), Tally.zero(task.measures())))
                .toList();
    }

    /** Its parts, given the sets by their ids. */
    public List<CoveredSeries> resolve(Function<String, SeriesSet> sets) {
        return parts.stream()
                .map(part -> new CoveredSeries(
                        sets.apply(part.set()), bucket, revision, stage, part.coverage(), zerosOf(part)))
                .toList();
    }
}
