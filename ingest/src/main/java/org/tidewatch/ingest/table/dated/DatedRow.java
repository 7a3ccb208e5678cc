package org.tidewatch.ingest.table.dated;

import static org.tidewatch.ingest.table.TableSettings.DECIMAL_MARK;

import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.ingest.Item;

/**
 * The cells of one date.
 *
 * @param column where the date stood in a table with dates across, from 1; otherwise 0
 */
record DatedRow(String source, long line, int column, List<String> cells) {
    /** The place of a column that the table does not have. */
    static final int ABSENT = -1;

    /** Empty for an absent column. Spreadsheets pad with no-break spaces too. */
    String cell(int at) {
        return at == ABSENT ? "" : cells.get(at).replace('\u00A0', ' ').strip();
    }

    /** A cell that should hold a number, with the digits of any script as ASCII ones. */
    String number(int at) {
        char[] cell = cell(at).toCharArray();
        for (int i = 0; i < cell.length; i++) {
            cell[i] = Character.isDigit(cell[i]) ? Character.forDigit(Character.digit(cell[i], 10), 10) : cell[i];
        }
        return new String(cell);
    }

    String quoted(int at) {
        return "'" + StringUtils.abbreviate(cell(at), 40) + "'";
    }

    String place() {
        return column == 0 ? "line " + line : "column " + column;
    }

    Item.Reject reject(String cause) {
        return new Item.Reject(source, line, (column == 0 ? "" : place() + ": ") + cause);
    }

    /** For a fault that stops the reading. */
    TidewatchException refusal(String cause) {
        return new TidewatchException(reject(cause).message().replaceAll("\\p{Cntrl}", " "));
    }

    TidewatchException ambiguousNumber(int at) {
        return refusal(quoted(at) + " could hold thousands or decimals; say which mark is decimal with " + DECIMAL_MARK
                + " point or " + DECIMAL_MARK + " comma");
    }
}
