package org.tidewatch.ingest.table;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.table.TextRows;
import org.tidewatch.core.table.WordList;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.archive.Archive;
import org.tidewatch.ingest.archive.Table;
import org.tidewatch.ingest.archive.content.Lines;

/**
 * A file of words. They define a measure, so a line that cannot be read fails the reading.
 *
 * @param encoding null for UTF-8
 */
public record WordFile(Path file, @Nullable Charset encoding) {
    private static final int MOST_WORDS = 100_000;
    private static final List<String> WORD = List.of("word", "words", "term", "seed");

    /** Those between the commas and line breaks of a .txt file, or else those of a table's column. */
    public List<String> words() {
        if (!TextFiles.holdsTexts(file)) {
            return rows(List.of(WORD), "a column named word; or name the file .txt, with one word a line").stream()
                    .map(row -> row.get(0))
                    .toList();
        }
        var words = new ArrayList<String>();
        forEachLine(line -> WordList.betweenCommas(line.text(), file + ", line " + line.id())
                .forEach(word -> add(words, word)));
        return requireAny(words);
    }

    /** Those that are not blank, each as a whole. */
    public List<String> lines() {
        var lines = new ArrayList<String>();
        forEachLine(line -> {
            if (!line.text().isBlank()) {
                add(lines, line.text().strip());
            }
        });
        return requireAny(lines);
    }

    private void forEachLine(Consumer<Item.RawPost> action) {
        try (Lines lines = Lines.of(file, encoding)) {
            Archive.readTexts(lines, item -> {
                if (item instanceof Item.Reject reject) {
                    throw new TidewatchException(reject.message());
                }
                if (item instanceof Item.RawPost line) {
                    action.accept(line);
                }
            });
        }
    }

    public List<List<String>> highAndLow() {
        return rows(List.of(List.of("high", "positive"), List.of("low", "negative")), "the columns high and low");
    }

    public List<List<String>> groupAndWord() {
        return rows(List.of(List.of("group"), WORD), "the columns group and word");
    }

    /** Each column is given as the names that it may have. */
    private List<List<String>> rows(List<List<String>> columns, String wanted) {
        var rows = new ArrayList<List<String>>();
        try (Lines lines = Lines.of(file, encoding)) {
            Table table = Table.open(
                    lines,
                    header -> columns.stream().allMatch(names -> names.stream().anyMatch(header::contains)),
                    wanted);
            List<Integer> places = columns.stream()
                    .map(names -> TextRows.indexOf(file.toString(), names, table.header()))
                    .toList();
            table.readAll(row -> {
                String place = file + ", line " + row.line();
                List<String> cells = places.stream()
                        .map(column -> WordList.cleaned(row.cells().get(column), place))
                        .toList();
                if (cells.contains("")) {
                    throw new TidewatchException("%s: the column %s is empty"
                            .formatted(place, table.header().get(places.get(cells.indexOf("")))));
                }
                add(rows, cells);
            });
        }
        return requireAny(rows);
    }

    private <T> void add(List<T> entries, T entry) {
        if (entries.size() >= MOST_WORDS) {
            throw new TidewatchException("%s has more than %s words, which is the limit".formatted(file, MOST_WORDS));
        }
        entries.add(entry);
    }

    private <T> List<T> requireAny(List<T> entries) {
        if (entries.isEmpty()) {
            throw new TidewatchException(file + " has no words");
        }
        return entries;
    }
}
