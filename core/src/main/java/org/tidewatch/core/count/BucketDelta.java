package org.tidewatch.core.count;

import java.util.Map;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.Tally;
import org.tidewatch.core.time.Bucket;

/**
 * The posts to add to one series in one bucket.
 *
 * @param custom by the version of a custom task
 * @param missed the posts that a custom task was not asked about, by its version
 */
public record BucketDelta(
        Bucket bucket, SeriesKey series, Tally tally, Map<String, Tally> custom, Map<String, Long> missed) {}
