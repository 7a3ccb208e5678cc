package org.tidewatch.sink.evidence;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Digests;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.signal.Category;
import org.tidewatch.core.signal.LabelSet;
import org.tidewatch.core.time.Span;
import org.tidewatch.core.validation.Frame;
import org.tidewatch.core.validation.Purpose;

/**
 * A random sample of one series' posts, to be labelled for one task.
 *
 * @param span from the first to the last of the posts that it was drawn from
 * @param revision rises with every change to its labels
 * @param superseded whether its task is a custom one that has a newer version
 * @param purpose null unless its task is a {@link org.tidewatch.core.signal.Category}, for which there is no model to check
 * @param category the one that its task is or was made for, which has the coders' guide
 */
public record StoredSample(
        long id,
        String dataSetId,
        SeriesVersion version,
        Slice slice,
        LabelSet task,
        Span span,
        long seed,
        Frame frame,
        boolean closed,
        long revision,
        boolean superseded,
        @Nullable Purpose purpose,
        @Nullable Category category) {
    /** A short id that changes whenever a label in these samples does. */
    public static String labellingOf(List<StoredSample> samples) {
        return Digests.shortId(samples.stream()
                .filter(sample -> sample.revision > 0)
                .map(sample -> sample.id + " " + sample.revision)
                .toList()
                .toString());
    }
}
