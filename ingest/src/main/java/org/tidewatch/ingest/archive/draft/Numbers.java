package org.tidewatch.ingest.archive.draft;

import java.math.BigDecimal;

/** Spells the floating-point numbers of spreadsheets, JSON and Parquet as a cell of text would have them. */
public final class Numbers {
    private static final int EXACT_DIGITS = 15;
    private static final int MAX_SCALE = 30;

    private Numbers() {}

    /** A number whose last digits were lost stays in scientific notation, by which a rounded id is known. */
    public static String spelled(BigDecimal number) {
        boolean rounded = number.scale() < 0 && (long) number.precision() - number.scale() > EXACT_DIGITS;
        return rounded || number.scale() > MAX_SCALE
                ? number.toString()
                : number.stripTrailingZeros().toPlainString();
    }
}
