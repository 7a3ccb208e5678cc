package org.tidewatch.sink.evidence;

import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.signal.LabelSet;
import org.tidewatch.core.time.Span;
import org.tidewatch.core.validation.Frame;

/**
 * A random sample of one series' posts, to be labelled for one task.
 *
 * @param span from the first to the last of the posts that it was drawn from
 * @param revision rises with every change to its labels
 * @param superseded whether its task is a custom one that has a newer version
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
        boolean superseded) {}
