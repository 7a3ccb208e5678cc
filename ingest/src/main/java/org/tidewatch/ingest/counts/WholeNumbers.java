package org.tidewatch.ingest.counts;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.tidewatch.ingest.counts.CountFormat.DecimalMark;

/** Reads counts as spreadsheets and statistics programs write them. */
public final class WholeNumbers {
    private static final int MOST_DIGITS = 12;
    private static final Set<String> NO_VALUE = Set.of("", "na", "n/a", "#n/a", "nan", "null", "none", "-", ".");
    private static final Pattern SPACED = Pattern.compile("[1-9]\\d{0,2}(?:[\\h'\u2019]\\d{3})+(?:[.,]0+)?");
    private static final Pattern COMMAS = Pattern.compile("[1-9]\\d{0,2}(?:,\\d\\d)*(?:,\\d{3})+(?:\\.0+)?");
    private static final Pattern POINTS = Pattern.compile("[1-9]\\d{0,2}(?:\\.\\d{3})+(?:,0+)?");
    private static final Pattern ONE_POINT = Pattern.compile("[1-9]\\d{0,2}\\.\\d{3}");
    private static final Pattern DECIMAL = Pattern.compile("\\+?\\d{1,20}(?:[.,]\\d{1,20})?(?:[eE]\\+?\\d\\d?)?");

    private WholeNumbers() {}

    public static boolean saysNoValue(String cell) {
        return NO_VALUE.contains(cell.toLowerCase(Locale.ROOT));
    }

    /** Whether a cell could hold thousands or decimals, and only the user can say which. */
    static boolean isAmbiguous(String cell, @Nullable DecimalMark mark) {
        return mark == null && cell.indexOf('.') >= 0 && ONE_POINT.matcher(cell).matches();
    }

    /**
     * Returns {@link CountRow#MISSING} for a cell that says it has no value.
     *
     * @throws NumberFormatException for anything but a whole number of zero or more, with up to twelve digits
     */
    static long parse(String cell, @Nullable DecimalMark mark) {
        if (cell.length() <= MOST_DIGITS && StringUtils.isNumeric(cell)) {
            return Long.parseLong(cell);
        }
        if (saysNoValue(cell)) {
            return CountRow.MISSING;
        }
        String plain = withoutGrouping(cell, mark);
        if (DECIMAL.matcher(plain).matches()) {
            BigDecimal value = new BigDecimal(plain.replace(',', '.')).stripTrailingZeros();
            if (value.scale() <= 0 && value.precision() - value.scale() <= MOST_DIGITS) {
                return value.longValueExact();
            }
        }
        throw new NumberFormatException("is not a whole number of zero or more, with up to " + MOST_DIGITS + " digits");
    }

    private static String withoutGrouping(String cell, @Nullable DecimalMark mark) {
        if (SPACED.matcher(cell).matches()) {
            return cell.replaceAll("[^\\d.,]", "");
        }
        if (mark != DecimalMark.COMMA && COMMAS.matcher(cell).matches()) {
            return cell.replace(",", "");
        }
        return mark != DecimalMark.POINT && POINTS.matcher(cell).matches() ? cell.replace(".", "") : cell;
    }
}
