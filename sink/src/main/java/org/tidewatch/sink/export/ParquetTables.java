package org.tidewatch.sink.export;

import blue.strategic.parquet.ParquetWriter;
import blue.strategic.parquet.ValueWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;

public final class ParquetTables {
    private ParquetTables() {}

    public static <R> void write(Table<R> table, Path file) throws IOException {
        List<Column<R>> columns = table.columns();
        var schema = new MessageType(
                "tidewatch", columns.stream().map(ParquetTables::typeOf).toList());
        try (var writer = ParquetWriter.<R>writeFile(schema, file.toFile(), (row, out) -> write(columns, row, out))) {
            table.forEach(row -> {
                try {
                    writer.write(row);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
        }
    }

    private static <R> void write(List<Column<R>> columns, R row, ValueWriter out) {
        for (Column<R> column : columns) {
            Object value = column.value().apply(row);
            if (value instanceof LocalDate date) {
                out.write(column.name(), Math.toIntExact(date.toEpochDay()));
            } else if (value instanceof Instant instant) {
                out.write(column.name(), instant.toEpochMilli());
            } else if (value != null) {
                out.write(column.name(), value);
            }
        }
    }

    private static Type typeOf(Column<?> column) {
        var type =
                switch (column.type()) {
                    case TEXT, CELL -> Types.optional(PrimitiveTypeName.BINARY).as(LogicalTypeAnnotation.stringType());
                    case INTEGER -> Types.optional(PrimitiveTypeName.INT64);
                    case FLOAT -> Types.optional(PrimitiveTypeName.FLOAT);
                    case DECIMAL, RATE -> Types.optional(PrimitiveTypeName.DOUBLE);
                    case DATE -> Types.optional(PrimitiveTypeName.INT32).as(LogicalTypeAnnotation.dateType());
                    case INSTANT ->
                        Types.optional(PrimitiveTypeName.INT64)
                                .as(LogicalTypeAnnotation.timestampType(true, LogicalTypeAnnotation.TimeUnit.MILLIS));
                };
        return type.named(column.name());
    }
}
