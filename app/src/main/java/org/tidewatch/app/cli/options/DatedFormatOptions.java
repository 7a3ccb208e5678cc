package org.tidewatch.app.cli.options;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.ingest.archive.ReadOptions;
import org.tidewatch.ingest.table.dated.DatedFormat;
import org.tidewatch.ingest.table.dated.DecimalMark;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** How a dated table writes its dates and numbers. */
public final class DatedFormatOptions {
    @Option(names = "--date-order", paramLabel = "dmy|mdy|ymd", description = "How to read dates such as 01/02/2021.")
    private ReadOptions.@Nullable DateOrder dateOrder;

    @Option(names = "--decimal-mark", paramLabel = "point|comma", description = "How to read numbers such as 1.000.")
    private @Nullable DecimalMark decimalMark;

    @Mixin
    private EncodingOption encoding;

    public DatedFormat format(List<String> dateColumns) {
        return new DatedFormat(dateColumns, dateOrder, decimalMark, encoding.charset());
    }
}
