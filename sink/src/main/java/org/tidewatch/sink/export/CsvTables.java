package org.tidewatch.sink.export;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.table.SpreadsheetGuard;

public final class CsvTables {

    private CsvTables() {}

    /** The writer is flushed and left open. */
    public static <R> void write(Table<R> table, Writer out) throws IOException {
        CsvWriter csv = writerTo(out);
        csv.writeRecord(table.columns().stream().map(Column::name).toList());
        table.forEach(row -> csv.writeRecord(table.columns().stream()
                .map(column -> cellOf(column.value().apply(row)))
                .toList()));
        csv.flush();
    }

    public static CsvWriter writerTo(Writer out) {
        return CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out);
    }

    public static String cellOf(@Nullable Object value) {
        if (value instanceof String text) {
            return asText(text);
        }
        if (value instanceof Double number) {
            return decimal(number);
        }
        return value == null ? "" : value.toString();
    }

    /** A leading apostrophe keeps a spreadsheet from running the name as a formula. */
    public static String asText(String name) {
        return SpreadsheetGuard.add(name);
    }

    /** Six places still show a day that lacks one second as partial. */
    public static String decimal(double value) {
        return Double.isFinite(value)
                ? BigDecimal.valueOf(value)
                        .setScale(6, RoundingMode.HALF_EVEN)
                        .stripTrailingZeros()
                        .toPlainString()
                : Double.toString(value);
    }
}
