package org.tidewatch.sink.export;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.table.SpreadsheetGuard;

public final class CsvTables {

    private static final MathContext SIX_DIGITS = new MathContext(6);
    private static final Pattern NEGATIVE = Pattern.compile("-\\d++(?:[.,]\\d++)?(?:[eE][-+]?\\d++)?");

    private CsvTables() {}

    /** The writer is flushed and left open. */
    public static <R> void write(Table<R> table, Writer out) throws IOException {
        CsvWriter csv = writerTo(out);
        csv.writeRecord(table.columns().stream()
                .map(Column::name)
                .map(CsvTables::asText)
                .toList());
        table.forEach(row -> csv.writeRecord(table.columns().stream()
                .map(column -> cellOf(column.type(), column.value().apply(row)))
                .toList()));
        csv.flush();
    }

    public static CsvWriter writerTo(Writer out) {
        return CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out);
    }

    private static String cellOf(Column.Type type, @Nullable Object value) {
        if (type == Column.Type.RATE && value instanceof Double rate) {
            return BigDecimal.valueOf(rate)
                    .round(SIX_DIGITS)
                    .stripTrailingZeros()
                    .toPlainString();
        }
        return type == Column.Type.CELL && value instanceof String cell ? asCell(cell) : cellOf(value);
    }

    /** From a user's table. A negative number is no formula, and an apostrophe would make its column text for R and pandas. */
    public static String asCell(String cell) {
        return NEGATIVE.matcher(cell).matches() ? cell : asText(cell);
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
