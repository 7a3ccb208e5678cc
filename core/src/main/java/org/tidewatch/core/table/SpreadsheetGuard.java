package org.tidewatch.core.table;

/** The leading apostrophe that keeps a spreadsheet from running a text as a formula. */
public final class SpreadsheetGuard {
    private static final String FORMULA_STARTS = "=+-@\t\r";

    private SpreadsheetGuard() {}

    public static String add(String text) {
        return startsFormula(text, 0) ? "'" + text : text;
    }

    /** The text of a cell that Tidewatch wrote. */
    public static String remove(String cell) {
        return cell.startsWith("'") && startsFormula(cell, 1) ? cell.substring(1) : cell;
    }

    private static boolean startsFormula(String text, int at) {
        return at < text.length() && FORMULA_STARTS.indexOf(text.charAt(at)) >= 0;
    }
}
