package org.tidewatch.stream.job;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.PackedInput;
import org.tidewatch.core.PackedOutput;
import org.tidewatch.core.count.BucketDelta;
import org.tidewatch.core.count.PackedCounts;
import org.tidewatch.core.series.PackedSeries;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Span;

/** Posts to add to some series of a bucket, or time in it that was collected. */
record BucketChange(
        Bucket bucket, List<BucketDelta> posts, @Nullable Time time) {
    /**
     * A span that a tick covers.
     *
     * @param series a {@link org.tidewatch.core.count.Collected} as JSON, which is the same for all of a tick's buckets and is decoded once
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Time(byte[] series, Span span) {}

    /** There must be some, all in one bucket. */
    static BucketChange of(List<BucketDelta> posts) {
        return new BucketChange(posts.get(0).bucket(), posts, null);
    }

    void write(PackedOutput out) {
        PackedSeries.writeBucket(bucket, out);
        out.writeList(posts, delta -> PackedCounts.writeDelta(delta, out));
        out.writeBoolean(time != null);
        if (time != null) {
            out.writeBytes(time.series());
            PackedCounts.writeSpan(time.span(), out);
        }
    }

    static BucketChange read(PackedInput in) {
        Bucket bucket = PackedSeries.readBucket(in);
        return new BucketChange(
                bucket,
                in.readList(from -> PackedCounts.readDelta(bucket, from)),
                in.readBoolean() ? new Time(in.readBytes(), PackedCounts.readSpan(in)) : null);
    }
}
