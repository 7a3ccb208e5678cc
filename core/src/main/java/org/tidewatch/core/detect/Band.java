package org.tidewatch.core.detect;

import org.jspecify.annotations.Nullable;
import org.tidewatch.core.time.Bucket;

/**
 * What was expected of a bucket from earlier ones alone, and the interval that holds 95% of quiet buckets.
 *
 * @param total the denominator in the same unit, which turns the figures into rates; null if there is none
 */
public record Band(Bucket bucket, @Nullable Long total, double expected, double low, double high) {}
