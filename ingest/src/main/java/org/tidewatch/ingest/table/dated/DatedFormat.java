package org.tidewatch.ingest.table.dated;

import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.ingest.archive.ReadOptions.DateOrder;

/**
 * How a table writes its dates and numbers. Null leaves a choice to the file.
 *
 * @param dateColumns names that the column of dates may have, which come before the usual ones
 */
public record DatedFormat(
        List<String> dateColumns,
        @Nullable DateOrder dateOrder,
        @Nullable DecimalMark decimalMark,
        @Nullable Charset encoding) {
    public static final DatedFormat USUAL = new DatedFormat(List.of(), null, null, null);
}
