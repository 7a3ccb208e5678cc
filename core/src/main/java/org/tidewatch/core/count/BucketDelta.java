package org.tidewatch.core.count;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.tidewatch.core.post.Tick;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Tally;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;

/**
 * What to add to one series in one bucket: posts, or time that was covered.
 *
 * @param custom by the version of a custom task
 * @param missed the posts that a custom task was not asked about, by its version
 * @param covered by source, and by source and custom task as {@link BucketSums#coverageKey} joins them
 */
public record BucketDelta(
        Bucket bucket,
        SeriesKey series,
        Tally tally,
        Map<String, Tally> custom,
        Map<String, Long> missed,
        Map<String, Span> covered) {
    public BucketDelta {
        tally = tally.withAllMeasures();
    }

    /** The deltas by which a tick covers its spans. Applying them twice changes nothing. */
    public static List<BucketDelta> covering(Tick.Coverage coverage, Plans plans) {
        Plans.Ready plan = plans.get(coverage.plan());
        var slices = new ArrayList<>(plan.plan().slicesOf(coverage.source()));
        coverage.splits().forEach(value -> slices.add(Slice.ofSplit(value)));
        List<String> topics = coverage.backfilled().isEmpty() ? plan.topics() : coverage.backfilled();
        List<SeriesKey> ofHours = plan.series(topics, slices);
        coverage.languages().forEach(language -> slices.add(Slice.ofLanguage(language)));
        List<SeriesKey> ofDays = plan.series(topics, slices);
        var deltas = new ArrayList<BucketDelta>();
        var zero = Tally.zero();
        for (Span span : coverage.spans()) {
            for (Bucket bucket : plan.calendar().bucketsOf(span)) {
                var covered = new HashMap<String, Span>();
                covered.put(coverage.source(), span.within(bucket));
                for (CustomTask task : plan.plan().custom()) {
                    covered.put(BucketSums.coverageKey(coverage.source(), task.version()), span.within(bucket));
                }
                List<SeriesKey> series = bucket.grain() == Grain.HOUR ? ofHours : ofDays;
                series.forEach(key -> deltas.add(new BucketDelta(bucket, key, zero, Map.of(), Map.of(), covered)));
            }
        }
        return deltas;
    }
}
