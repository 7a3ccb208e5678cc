package org.tidewatch.web.series;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.time.Bucket;

/**
 * One bucket of a series, before it is written as a {@link Point} or in {@link Columns}.
 *
 * @param values in the order of the signals that were asked for, with null for one that has none
 */
record Step(
        Bucket bucket,
        Completeness status,
        @Nullable Stage stage,
        double coverage,
        @Nullable String version,
        boolean newVersion,
        List<Point.@Nullable Value> values) {}
