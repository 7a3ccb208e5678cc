package org.tidewatch.app.cli.io;

import java.nio.file.Path;
import org.tidewatch.sink.export.CsvTables;
import org.tidewatch.sink.export.ParquetTables;
import org.tidewatch.sink.export.Table;

public enum TableFormat {
    CSV,
    PARQUET;

    public static TableFormat of(Path file) {
        return FileFormat.CSV.suits(file) ? CSV : PARQUET;
    }

    /** {@code marked} begins a CSV file with a byte-order mark, without which Excel does not read UTF-8. */
    public void write(Table<?> table, OutputFile file, boolean marked) {
        if (this == PARQUET) {
            file.writeAt(path -> ParquetTables.write(table, path));
        } else {
            file.write(writer -> {
                writer.write(marked && !file.isStandardOutput() ? "\uFEFF" : "");
                CsvTables.write(table, writer);
            });
        }
    }
}
