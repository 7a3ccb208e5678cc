package org.tidewatch.core.count;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.series.Tally;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Span;

/**
 * A bucket as release 0.1.0 saved it, with all of its series in one value. It is now an {@link OpenBucket} and a
 * {@link Sum} for each series. Checkpoints name these three classes, so they must not move.
 */
public record BucketSums(Bucket bucket, long revision, Stage stage, Map<SeriesKey, Sum> sums) {
    /**
     * One series in one bucket.
     *
     * @param tally may be trimmed
     * @param custom as in {@link BucketDelta}, and so is {@code missed}
     * @param covered by source, and by source and custom task as {@link RowMaker#coverageKey} joins them. In the job's
     *     state it holds only the time that release 0.1.0 noted
     */
    public record Sum(Tally tally, Map<String, Tally> custom, Map<String, Long> missed, Map<String, Covered> covered) {

        public static Sum zero() {
            return new Sum(Tally.zero(1), new HashMap<>(), new HashMap<>(), new HashMap<>());
        }

        /** Returns the new sum, which takes the place of this one. */
        public Sum plus(BucketDelta delta) {
            delta.custom()
                    .forEach((version, part) -> custom.computeIfAbsent(
                                    version, unused -> Tally.zero(part.counts().length))
                            .add(part));
            delta.missed().forEach((version, posts) -> missed.merge(version, posts, Long::sum));
            return new Sum(tally.grownBy(delta.tally()), custom, missed, covered);
        }

        Sum coveredAlso(Map<String, Covered> time) {
            var both = new HashMap<>(covered);
            time.forEach((key, more) -> both.merge(key, more, Covered::plus));
            return new Sum(tally, custom, missed, both);
        }
    }

    /** Spans that do not overlap. */
    public record Covered(List<Span> spans) {
        static final Covered NOTHING = new Covered(List.of());

        Covered plus(Covered other) {
            var all = new ArrayList<>(spans);
            all.addAll(other.spans);
            return new Covered(Span.union(all));
        }

        /** Whether this reaches to the end of the whole, and lacks no more of it than a backfill may lose. */
        boolean matches(Covered whole) {
            return end() >= whole.end()
                    && plus(whole).length() - length() <= SignalRow.NEGLIGIBLE_COVERAGE * whole.length();
        }

        private long end() {
            return spans.stream().mapToLong(Span::to).max().orElse(Long.MIN_VALUE);
        }

        long length() {
            return spans.stream().mapToLong(Span::length).sum();
        }
    }

    /** The bucket without its sums, each of which keeps the time that it holds. */
    public OpenBucket opened() {
        return new OpenBucket(bucket, revision, stage, new ArrayList<>());
    }
}
