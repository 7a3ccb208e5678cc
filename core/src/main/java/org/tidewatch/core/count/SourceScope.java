package org.tidewatch.core.count;

import java.util.List;
import java.util.stream.Stream;
import org.tidewatch.core.Digests;
import org.tidewatch.core.Json;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.time.Grain;

/**
 * The slices and custom tasks that a source's collected time counts for. It may list hundreds of slices and seldom
 * changes, so buckets hold only its id.
 *
 * @param slicesOfDays further slices, which have days and weeks but no hours
 * @param tasks the versions of the custom tasks
 */
public record SourceScope(String source, List<Slice> slices, List<Slice> slicesOfDays, List<String> tasks) {
    public String id() {
        return Digests.shortId(Json.text(this));
    }

    List<Slice> slicesIn(Grain grain) {
        return grain == Grain.HOUR
                ? slices
                : Stream.concat(slices.stream(), slicesOfDays.stream()).toList();
    }
}
