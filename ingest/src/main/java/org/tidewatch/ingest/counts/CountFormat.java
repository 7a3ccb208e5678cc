package org.tidewatch.ingest.counts;

import org.jspecify.annotations.Nullable;
import org.tidewatch.ingest.archive.ReadOptions.DateOrder;

/**
 * What the user says about a table of counts. Null leaves a choice to the file.
 *
 * @param seriesColumn null for {@code series}, if there is one
 * @param totalColumn null for {@code total}, if there is one
 */
public record CountFormat(
        String dateColumn,
        String countColumn,
        @Nullable String seriesColumn,
        @Nullable String totalColumn,
        @Nullable DateOrder dateOrder,
        @Nullable DecimalMark decimalMark) {
    public enum DecimalMark {
        POINT,
        COMMA
    }
}
