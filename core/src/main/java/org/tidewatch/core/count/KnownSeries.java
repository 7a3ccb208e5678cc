package org.tidewatch.core.count;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.tidewatch.core.Digests;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.time.Bucket;

/** A series as {@link PostSeries} hands it out: one object for all of its posts, which is compared by identity. */
final class KnownSeries {
    private final SeriesKey key;
    /** Zero until an author's window needs it. */
    private long id;

    private final Map<String, Long> idsByTask = new HashMap<>();

    KnownSeries(SeriesKey key) {
        this.key = key;
    }

    SeriesKey key() {
        return key;
    }

    /**
     * Tells it in a bucket from all else in one author's week. Two of a thousand collide with a chance below one in ten
     * trillion. Checkpoints hold it, so it must not change.
     */
    long idIn(Bucket bucket) {
        if (id == 0) {
            id = digest("");
        }
        return id + offsetOf(bucket);
    }

    /** The same for its measures of a custom task, given by its version. */
    long idIn(Bucket bucket, String task) {
        return idsByTask.computeIfAbsent(task, this::digest) + offsetOf(bucket);
    }

    private static long offsetOf(Bucket bucket) {
        int grain =
                switch (bucket.grain()) {
                    case HOUR -> 1;
                    case DAY -> 2;
                    case WEEK -> 3;
                };
        return (4 * bucket.start() + grain) * 0x9E3779B97F4A7C15L;
    }

    private long digest(String task) {
        Slice slice = key.slice();
        String name = String.join("\0", key.version(), slice.source(), slice.language(), slice.division(), task);
        return ByteBuffer.wrap(Digests.sha256(name)).getLong();
    }
}
