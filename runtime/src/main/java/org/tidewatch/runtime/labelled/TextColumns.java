package org.tidewatch.runtime.labelled;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.ingest.Texts;
import org.tidewatch.ingest.archive.Field;
import org.tidewatch.sink.export.CsvTables;

/** Where a table keeps its texts and their languages. A column that is absent is at -1. */
public record TextColumns(int text, int language) {
    /** Finds them by their usual names, unless the user has chosen the column of texts. */
    public static TextColumns in(Path file, List<String> header, @Nullable String chosen) {
        return new TextColumns(
                indexOf(file, Field.TEXT.namesOr(chosen), header), indexOf(file, Field.LANGUAGE.namesOr(null), header));
    }

    /** The place of the first of the wanted names that the header has. */
    static int indexOf(Path file, List<String> wanted, List<String> header) {
        String name = wanted.stream().filter(header::contains).findFirst().orElse(null);
        if (name != null && header.indexOf(name) != header.lastIndexOf(name)) {
            throw new TidewatchException(file + ": two columns are named '" + name + "'; rename one");
        }
        return name == null ? -1 : header.indexOf(name);
    }

    public Passage passageIn(List<String> cells) {
        String cell = cells.get(text);
        // An export puts an apostrophe before a text that a spreadsheet would take for a formula.
        String plain = cell.length() > 1 && cell.equals(CsvTables.asText(cell.substring(1))) ? cell.substring(1) : cell;
        return Texts.passageOf(Texts.isPlaceholder(plain) ? "" : plain, language < 0 ? null : cells.get(language));
    }
}
