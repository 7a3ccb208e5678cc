package org.tidewatch.ingest.table.dated;

import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.table.CountRow;

/** Reads the numbers of one series. A cell that only one decimal mark fits shows which the others use. */
final class NumberCells {
    private static final Pattern WITH_POINT = spelling("\\.", ",");
    private static final Pattern WITH_COMMA = spelling(",", "\\.");
    private static final Pattern PADDING = Pattern.compile("[\\h'\u2019%]");
    private static final int LONGEST = 60;
    private static final double LARGEST = 1e18;

    private static final int MOST_DIGITS = 12;
    private static final Set<String> NO_VALUE = Set.of("", "na", "n/a", "#n/a", "nan", "null", "none", "-", ".");

    private final @Nullable DecimalMark mark;

    NumberCells(@Nullable DecimalMark given, Stream<String> cells) {
        Set<DecimalMark> shown = EnumSet.noneOf(DecimalMark.class);
        if (given == null) {
            cells.filter(cell -> !isPlain(cell)).forEach(cell -> {
                boolean point = fits(cell, DecimalMark.POINT);
                if (point != fits(cell, DecimalMark.COMMA)) {
                    shown.add(point ? DecimalMark.POINT : DecimalMark.COMMA);
                }
            });
        }
        mark = shown.size() == 1 ? shown.iterator().next() : given;
    }

    static boolean saysNoValue(String cell) {
        return NO_VALUE.contains(cell.toLowerCase(Locale.ROOT));
    }

    /** Whether a cell could hold thousands or decimals, and only the user can say which. */
    boolean isAmbiguous(String cell) {
        return mark == null
                && StringUtils.containsAny(cell, '.', ',')
                && fits(cell, DecimalMark.POINT)
                && fits(cell, DecimalMark.COMMA);
    }

    /** NaN for a cell that is no number. A percentage keeps its figure: 53% is 53. */
    double parse(String cell) {
        if (isPlain(cell)) {
            return Double.parseDouble(cell);
        }
        DecimalMark used = mark != null ? mark : fits(cell, DecimalMark.POINT) ? DecimalMark.POINT : DecimalMark.COMMA;
        if (!fits(cell, used)) {
            return Double.NaN;
        }
        String bare = PADDING.matcher(cell).replaceAll("").replace('\u2212', '-');
        double value = Double.parseDouble(
                used == DecimalMark.POINT
                        ? bare.replace(",", "")
                        : bare.replace(".", "").replace(',', '.'));
        return Math.abs(value) < LARGEST ? value : Double.NaN;
    }

    /**
     * Returns {@link CountRow#MISSING} for a cell that says it has no value. With no mark known, a comma parts thousands.
     *
     * @throws NumberFormatException for anything but a whole number of zero or more, with up to twelve digits
     */
    long parseCount(String cell) {
        if (saysNoValue(cell)) {
            return CountRow.MISSING;
        }
        double value = parse(cell);
        if (value >= 0 && value < Math.pow(10, MOST_DIGITS) && value == Math.rint(value) && !cell.endsWith("%")) {
            return (long) value;
        }
        throw new NumberFormatException("is not a whole number of zero or more, with up to " + MOST_DIGITS + " digits");
    }

    private static boolean isPlain(String cell) {
        return !cell.isEmpty() && cell.length() < 16 && StringUtils.containsOnly(cell, "0123456789");
    }

    private static boolean fits(String cell, DecimalMark mark) {
        return cell.length() <= LONGEST
                && (mark == DecimalMark.POINT ? WITH_POINT : WITH_COMMA)
                        .matcher(cell)
                        .matches();
    }

    private static Pattern spelling(String decimal, String thousands) {
        String whole = "(?:\\d+|[1-9]\\d{0,2}(?:T\\d\\d)*(?:T\\d{3})+|[1-9]\\d{0,2}(?:[\\h'\u2019]\\d{3})+)";
        return Pattern.compile(("[-+\u2212]?(?:" + whole + "(?:D\\d+)?|D\\d+)(?:[eE][-+]?\\d{1,3})?\\h?%?")
                .replace("T", thousands)
                .replace("D", decimal));
    }
}
