package org.tidewatch.ingest.table;

import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.table.SpreadsheetGuard;
import org.tidewatch.core.table.TextRows;
import org.tidewatch.ingest.Texts;
import org.tidewatch.ingest.archive.Field;
import org.tidewatch.ingest.archive.Table;
import org.tidewatch.ingest.archive.content.Lines;

/**
 * A delimited file with a column of texts.
 *
 * @param textColumn null for the usual names
 * @param encoding null for UTF-8
 */
public record TextTableFile(
        Path file, @Nullable String textColumn, @Nullable Charset encoding) implements TextRows {
    @Override
    public String name() {
        return file.toString();
    }

    @Override
    public String columnName(String spelled) {
        return Table.columnName(spelled);
    }

    @Override
    public void read(Reader reader) {
        List<String> textColumns = Field.TEXT.namesOr(textColumn);
        try (Lines lines = Lines.of(file, encoding)) {
            Table table = Table.open(
                    lines,
                    header -> !Collections.disjoint(textColumns, header) && reader.isHeader(header),
                    reader.wantedHeader());
            int text = TextRows.indexOf(name(), textColumns, table.header());
            int language = TextRows.indexOf(name(), Field.LANGUAGE.namesOr(null), table.header());
            reader.start(table.header(), text);
            table.read(
                    reader::isWholeRow,
                    row -> reader.row(row.line(), passageOf(row.cells(), text, language), row.cells()),
                    reject -> reader.unreadable(reject.line(), reject.cause()));
        }
    }

    private static Passage passageOf(List<String> cells, int text, int language) {
        String plain = SpreadsheetGuard.remove(cells.get(text));
        return Texts.passageOf(Texts.isPlaceholder(plain) ? "" : plain, language < 0 ? null : cells.get(language));
    }
}
