package org.tidewatch.ingest.table.dated;

import java.util.stream.Stream;

/** Reads the column by which an export marks the rows that were counted in a sample of the posts. */
final class SampleRates {
    static final String COLUMN = "sample_rate";

    private SampleRates() {}

    static boolean isOfSample(DatedRow row, int at, DatedFormat format) {
        return at != DatedRow.ABSENT
                && new NumberCells(format.decimalMark(), Stream.of(row.number(at))).parse(row.number(at)) < 1;
    }
}
