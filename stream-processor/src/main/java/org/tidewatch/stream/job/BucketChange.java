package org.tidewatch.stream.job;

import org.jspecify.annotations.Nullable;
import org.tidewatch.core.count.BucketDelta;
import org.tidewatch.core.count.Collected;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Span;

/** Either posts to add to a bucket, or time in it that was collected. Flink serializes no sealed interface. */
public record BucketChange(
        Bucket bucket,
        @Nullable BucketDelta posts,
        @Nullable Time time) {
    /**
     * A span that a tick covers.
     *
     * @param series a {@link Collected} as JSON, which is the same for all of a tick's buckets and is decoded once
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Time(byte[] series, Span span) {}

    static BucketChange of(BucketDelta posts) {
        return new BucketChange(posts.bucket(), posts, null);
    }
}
