package org.tidewatch.sink.export;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One column of a {@link Table}.
 *
 * @param value gives the Java type that its {@link Type} names, or null for an empty cell
 */
public record Column<R>(String name, Type type, Function<R, @Nullable Object> value) {
    public enum Type {
        /** A {@link String}. */
        TEXT,
        /** A {@link String} from the user's own table, where it may spell a number. */
        CELL,
        /** A {@link Long}. */
        INTEGER,
        /** A {@link Double}. */
        DECIMAL,
        /** A {@link Double} that may be tiny. CSV gives it six significant digits. */
        RATE,
        /** A {@link Float}. */
        FLOAT,
        /** A {@link java.time.LocalDate}. */
        DATE,
        /** An {@link java.time.Instant}. */
        INSTANT
    }
}
