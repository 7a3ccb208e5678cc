package org.tidewatch.ingest.archive.parquet;

import com.google.common.base.Utf8;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.time.temporal.JulianFields;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.tidewatch.ingest.archive.draft.Numbers;

/** Spells the values of one column as the cells of a table: empty for null, and the first element for a list. */
final class ParquetColumn {
    private static final Set<String> LIST_LEVELS = Set.of("list", "element", "item", "array", "bag", "array_element");

    private final ColumnReader values;
    private final PrimitiveType type;
    private final int defined;
    private long left;

    ParquetColumn(ColumnReader values, long count) {
        this.values = values;
        this.type = values.getDescriptor().getPrimitiveType();
        this.defined = values.getDescriptor().getMaxDefinitionLevel();
        this.left = count;
    }

    static String nameOf(ColumnDescriptor column) {
        return Arrays.stream(column.getPath())
                .filter(level -> column.getMaxRepetitionLevel() == 0 || !LIST_LEVELS.contains(level))
                .collect(Collectors.joining("."));
    }

    String next() {
        if (left == 0) {
            throw new IllegalStateException("a column is shorter than its row group");
        }
        String cell = values.getCurrentDefinitionLevel() == defined ? spelled() : "";
        values.consume();
        while (--left > 0 && values.getCurrentRepetitionLevel() > 0) {
            if (values.getCurrentDefinitionLevel() == defined) {
                values.skip();
            }
            values.consume();
        }
        return cell;
    }

    private String spelled() {
        return switch (type.getPrimitiveTypeName()) {
            case BOOLEAN -> Boolean.toString(values.getBoolean());
            case INT32 -> ofWhole(values.getInteger());
            case INT64 -> ofWhole(values.getLong());
            case FLOAT -> Float.isFinite(values.getFloat()) ? Float.toString(values.getFloat()) : "";
            case DOUBLE ->
                Double.isFinite(values.getDouble()) ? Numbers.spelled(BigDecimal.valueOf(values.getDouble())) : "";
            case INT96 -> ofSparkTime(values.getBinary());
            case BINARY, FIXED_LEN_BYTE_ARRAY -> ofBytes(values.getBinary());
        };
    }

    private String ofWhole(long value) {
        LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
        if (meaning instanceof TimestampLogicalTypeAnnotation stamp) {
            Instant time = Instant.EPOCH.plus(value, unitOf(stamp.getUnit()));
            return stamp.isAdjustedToUTC()
                    ? time.toString()
                    : DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(LocalDateTime.ofInstant(time, ZoneOffset.UTC));
        } else if (meaning instanceof DateLogicalTypeAnnotation) {
            return LocalDate.ofEpochDay(value).toString();
        } else if (meaning instanceof TimeLogicalTypeAnnotation clock) {
            return LocalTime.MIDNIGHT.plus(value, unitOf(clock.getUnit())).toString();
        } else if (meaning instanceof DecimalLogicalTypeAnnotation decimal) {
            return Numbers.spelled(BigDecimal.valueOf(value, decimal.getScale()));
        }
        return Long.toString(value);
    }

    private String ofBytes(Binary bytes) {
        LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
        if (meaning instanceof DecimalLogicalTypeAnnotation decimal) {
            return Numbers.spelled(new BigDecimal(new BigInteger(bytes.getBytes()), decimal.getScale()));
        }
        // Decoding bytes that are no text, such as a UUID or a hash, could make two ids into one.
        boolean text = LogicalTypeAnnotation.stringType().equals(meaning) || Utf8.isWellFormed(bytes.getBytes());
        return text ? bytes.toStringUsingUTF8() : type.stringifier().stringify(bytes);
    }

    /** Nanoseconds of the day, then the Julian day. */
    private static String ofSparkTime(Binary bytes) {
        ByteBuffer parts = bytes.toByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
        long nanos = parts.getLong();
        return LocalDate.EPOCH
                .with(JulianFields.JULIAN_DAY, parts.getInt())
                .atStartOfDay()
                .plusNanos(nanos)
                .toInstant(ZoneOffset.UTC)
                .toString();
    }

    private static ChronoUnit unitOf(TimeUnit unit) {
        return ChronoUnit.valueOf(unit.name());
    }
}
