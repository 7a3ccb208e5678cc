package org.tidewatch.app.cli.io;

import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.tidewatch.sink.export.CsvTables;

/** A command's table, written row by row with the cells of an export: text stays text, null is empty, and a yes is 1. */
public final class TidyCsv {
    /** A cell of the user's own table, which may spell a number. */
    public record Copied(String cell) {}

    private final CsvWriter csv;

    private TidyCsv(Writer out) {
        csv = CsvTables.writerTo(out);
    }

    /** To the file, or with none to standard output. */
    public static void write(@Nullable OutputFile file, PrintWriter out, List<String> header, Consumer<TidyCsv> rows) {
        if (file != null) {
            file.write(writer -> new TidyCsv(writer).fill(header, rows));
            return;
        }
        try {
            new TidyCsv(out).fill(header, rows);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        StandardOutput.requireTaken(out);
    }

    /** The same for rows that come from a service, whose result it returns. */
    public static <T> T fill(
            @Nullable OutputFile file, PrintWriter out, List<String> header, Function<TidyCsv, T> rows) {
        var result = new ArrayList<T>();
        write(file, out, header, csv -> result.add(rows.apply(csv)));
        return result.get(0);
    }

    public void row(@Nullable Object... cells) {
        csv.writeRecord(Arrays.stream(cells).map(TidyCsv::cellOf).toList());
    }

    private static String cellOf(@Nullable Object value) {
        if (value instanceof Boolean yes) {
            return yes ? "1" : "0";
        }
        return value instanceof Copied copied ? CsvTables.asCell(copied.cell()) : CsvTables.cellOf(value);
    }

    private void fill(List<String> header, Consumer<TidyCsv> rows) throws IOException {
        csv.writeRecord(header.stream().map(CsvTables::asText).toList());
        rows.accept(this);
        csv.flush();
    }
}
