package org.tidewatch.core.table;

import java.util.List;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.signal.Passage;

/** A table with a column of texts, whose other columns the caller interprets. */
public interface TextRows {
    /** For messages. */
    String name();

    /** Finds the header, below any titles, and gives every row. Names are in lower case, with words joined by {@code _}. */
    void read(Reader reader);

    /** The name under which {@link #read} would give a column that the user spells this way. */
    String columnName(String spelled);

    interface Reader {
        /** Asked of each line that names a column of texts. */
        boolean isHeader(List<String> names);

        /** Describes the header, for the message when there is none. */
        String wantedHeader();

        void start(List<String> header, int textColumn);

        /** Tells a row from one line of a text that has several. */
        boolean isWholeRow(List<String> cells);

        void row(long line, Passage text, List<String> cells);

        void unreadable(long line, String cause);
    }

    /** The place of the first of the wanted names that the header has, or -1. A name that it has twice is refused. */
    static int indexOf(String table, List<String> wanted, List<String> header) {
        String name = wanted.stream().filter(header::contains).findFirst().orElse(null);
        if (name != null && header.indexOf(name) != header.lastIndexOf(name)) {
            throw new TidewatchException(table + ": two columns are named '" + name + "'; rename one");
        }
        return name == null ? -1 : header.indexOf(name);
    }
}
