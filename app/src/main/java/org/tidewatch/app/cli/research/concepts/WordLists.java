package org.tidewatch.app.cli.research.concepts;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.app.cli.io.PostFiles;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.archive.Archive;
import org.tidewatch.ingest.archive.Table;
import org.tidewatch.ingest.archive.content.Lines;

/** Words from options and files. They define a measure, so a line that cannot be read fails the command. */
final class WordLists {
    static final int MOST_WORDS = 100_000;

    private static final int LONGEST_WORD = 150;
    private static final List<String> WORD = List.of("word", "words", "term", "seed");
    private static final Pattern BLANKS = Pattern.compile("[\\p{Cc}\\p{Z}\uFEFF\u200B]+");
    private static final Pattern STEM = Pattern.compile("[^*]*\\p{L}\\*");

    private WordLists() {}

    /** Those between an option's commas, then those of a .txt file's lines or a table's column. Each comes once. */
    static List<String> of(String option, List<String> typed, @Nullable Path file, @Nullable Charset encoding) {
        var words = new ArrayList<String>();
        typed.forEach(list -> words.addAll(split(option, list)));
        if (file != null && PostFiles.holdsTexts(file)) {
            readLines(file, encoding, words);
        } else if (file != null) {
            String wanted = "a column named word; or name the file .txt, with one word a line";
            rows(file, encoding, List.of(WORD), wanted).forEach(row -> words.add(row.get(0)));
        }
        return distinct(words);
    }

    static List<String> split(String option, String list) {
        if (list.indexOf('\uFFFD') >= 0) {
            throw new TidewatchException(option + ": the terminal's locale garbled it; set LC_ALL to a UTF-8 locale");
        }
        return betweenCommas(list, option);
    }

    static List<List<String>> highAndLow(Path file, @Nullable Charset encoding) {
        return rows(
                file,
                encoding,
                List.of(List.of("high", "positive"), List.of("low", "negative")),
                "the columns high and low");
    }

    static List<List<String>> groupAndWord(Path file, @Nullable Charset encoding) {
        return rows(file, encoding, List.of(List.of("group"), WORD), "the columns group and word");
    }

    static List<String> distinct(List<String> words) {
        var seen = new HashSet<String>();
        return words.stream().filter(word -> seen.add(folded(word))).toList();
    }

    static String folded(String word) {
        return Normalizer.normalize(word, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
    }

    private static List<String> betweenCommas(String list, String place) {
        return Stream.of(list.split(",", -1))
                .map(word -> cleaned(word, place))
                .filter(word -> !word.isEmpty())
                .toList();
    }

    private static void readLines(Path file, @Nullable Charset encoding, List<String> words) {
        try (Lines lines = Lines.of(file, encoding)) {
            Archive.readTexts(lines, item -> {
                if (item instanceof Item.Reject reject) {
                    throw new TidewatchException(reject.message());
                }
                if (item instanceof Item.RawPost line) {
                    betweenCommas(line.text(), file + ", line " + line.id()).forEach(word -> add(words, word, file));
                }
            });
        }
        requireAny(words, file);
    }

    /** @param columns the names that each may have */
    private static List<List<String>> rows(
            Path file, @Nullable Charset encoding, List<List<String>> columns, String wanted) {
        var rows = new ArrayList<List<String>>();
        try (Lines lines = Lines.of(file, encoding)) {
            Table table = Table.open(
                    lines,
                    header -> columns.stream().allMatch(names -> names.stream().anyMatch(header::contains)),
                    wanted);
            List<Integer> places =
                    columns.stream().map(names -> placeOf(names, table, file)).toList();
            Consumer<Table.Row> reader = row -> {
                String place = file + ", line " + row.line();
                List<String> cells = places.stream()
                        .map(column -> cleaned(row.cells().get(column), place))
                        .toList();
                if (cells.contains("")) {
                    throw new TidewatchException("%s: the column %s is empty"
                            .formatted(place, table.header().get(places.get(cells.indexOf("")))));
                }
                add(rows, cells, file);
            };
            table.read(cells -> true, reader, reject -> {
                throw new TidewatchException(reject.message());
            });
        }
        requireAny(rows, file);
        return rows;
    }

    private static int placeOf(List<String> names, Table table, Path file) {
        List<String> header = table.header();
        String name = names.stream().filter(header::contains).findFirst().orElseThrow();
        if (header.indexOf(name) != header.lastIndexOf(name)) {
            throw new TidewatchException(file + ": two columns are named '" + name + "'; rename one");
        }
        return header.indexOf(name);
    }

    private static <T> void add(List<T> entries, T entry, Path file) {
        if (entries.size() >= MOST_WORDS) {
            throw new TidewatchException("%s has more than %s words, which is the limit".formatted(file, MOST_WORDS));
        }
        entries.add(entry);
    }

    private static void requireAny(List<?> entries, Path file) {
        if (entries.isEmpty()) {
            throw new TidewatchException(file + " has no words");
        }
    }

    private static String cleaned(String cell, String place) {
        String word = BLANKS.matcher(Normalizer.normalize(cell, Normalizer.Form.NFC))
                .replaceAll(" ")
                .strip();
        if (word.length() > LONGEST_WORD) {
            throw new TidewatchException(
                    "%s: a word or phrase may have at most %s characters".formatted(place, LONGEST_WORD));
        }
        if (STEM.matcher(word).matches()) {
            throw new TidewatchException(
                    "%s: '%s' is a stem. Write a whole word; the encoder knows its other forms".formatted(place, word));
        }
        return word;
    }
}
