package org.tidewatch.ingest.archive;

import com.google.common.base.Splitter;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.ingest.Item.Reject;
import org.tidewatch.ingest.archive.content.DecodedText;
import org.tidewatch.ingest.archive.content.Lines;

/**
 * A delimited file with a header. Broken quoting costs one line: reading starts again on the next, so that a stray
 * quotation mark cannot swallow the rows below it.
 */
public final class Table {
    public static final int MAX_TITLE_LINES = 50;

    private static final List<Character> SEPARATORS = List.of(',', '\t', '|', ';');
    private static final int MAX_ROW_LENGTH = 1024 * 1024;
    private static final Pattern NOT_IN_NAMES = Pattern.compile("[\\s\\h_.\\-\"]+");

    public record Row(long line, List<String> cells) {}

    private final Lines lines;
    private final char separator;
    private final long headerLine;
    private final List<String> spelledHeader;
    private final List<String> header;

    private Table(Lines lines, char separator, long headerLine, List<String> spelledHeader) {
        this.lines = lines;
        this.separator = separator;
        this.headerLine = headerLine;
        this.spelledHeader = spelledHeader;
        this.header = columnNames(spelledHeader);
    }

    /**
     * Finds the header and its separator, below any title rows.
     *
     * @param isHeader is given a line's cells as {@link #columnName}s
     * @param wanted describes the header for the message when there is none
     */
    public static Table open(Lines lines, Predicate<List<String>> isHeader, String wanted) {
        return open(lines, List.of(isHeader), wanted);
    }

    /** Tries each test of a header in turn. */
    static Table open(Lines lines, List<Predicate<List<String>>> tests, String wanted) {
        for (Predicate<List<String>> isHeader : tests) {
            for (long number = 1; number <= MAX_TITLE_LINES && lines.get(number) != null; number++) {
                Table table = headedAt(lines, number, isHeader);
                if (table != null) {
                    return table;
                }
            }
        }
        lines.damage().ifPresent(damage -> {
            throw new TidewatchException(damage.message());
        });
        String first = lines.get(1);
        if (first == null) {
            throw new TidewatchException(lines.name() + ": the file is empty");
        }
        throw new TidewatchException(lines.name() + ": "
                + (DecodedText.hasInvalidBytes(first) || first.indexOf(0) >= 0
                        ? "neither UTF-8 text nor any other known format; if it is text, name its encoding with "
                                + ReadOptions.ENCODING
                        : "found no header with " + wanted));
    }

    /** The first line with several cells, unless the file is not text. */
    static List<String> firstRowOf(Lines lines) {
        for (long number = 1; number <= MAX_TITLE_LINES; number++) {
            String line = lines.get(number);
            if (line == null || DecodedText.hasInvalidBytes(line) || line.indexOf(0) >= 0) {
                break;
            }
            Table table = headedAt(lines, number, names -> names.size() > 1);
            if (table != null) {
                return table.spelledHeader;
            }
        }
        return List.of();
    }

    private static @Nullable Table headedAt(Lines lines, long number, Predicate<List<String>> isHeader) {
        String line = Objects.requireNonNull(lines.get(number));
        if (line.length() > MAX_ROW_LENGTH) {
            return null;
        }
        Table best = null;
        for (char separator : SEPARATORS) {
            List<String> cells = cellsOf(line, separator);
            List<String> names = columnNames(cells);
            if (isHeader.test(names) && (best == null || names.size() > best.header.size())) {
                best = new Table(lines, separator, number, cells);
            }
        }
        return best;
    }

    /** A column's name in lower case, with words joined by an underscore. */
    public static String columnName(String cell) {
        return NOT_IN_NAMES
                .matcher(cell.toLowerCase(Locale.ROOT))
                .replaceAll(" ")
                .strip()
                .replace(' ', '_');
    }

    public List<String> header() {
        return header;
    }

    long headerLine() {
        return headerLine;
    }

    List<String> spelledHeader() {
        return spelledHeader;
    }

    public static List<String> columnNames(List<String> cells) {
        return cells.stream().map(Table::columnName).toList();
    }

    String format() {
        return switch (separator) {
            case ',' -> "CSV";
            case '\t' -> "TSV";
            default -> "CSV separated by " + separator;
        };
    }

    /** Whether the cells from this one on are empty. */
    public static boolean isBlank(List<String> cells, int from) {
        for (int at = from; at < cells.size(); at++) {
            if (!cells.get(at).isBlank()) {
                return false;
            }
        }
        return true;
    }

    /**
     * Reads every row that is not empty. Each has as many cells as the header.
     *
     * @param isWholeRow recognises a row by its cells, to tell rows caught between two stray quotation marks from a
     *     text of several lines
     */
    public void read(Predicate<List<String>> isWholeRow, Consumer<Row> rows, Consumer<Reject> rejects) {
        long line = headerLine + 1;
        while (lines.get(line) != null) {
            line = readUntilBroken(line, isWholeRow, rows, rejects);
            String broken = lines.get(line);
            if (broken != null) {
                readUnquoted(line++, broken, rows, rejects);
            }
        }
        lines.damage().ifPresent(rejects);
    }

    /** Gives every row, and fails at the first that cannot be read. For tables of which no row may be lost. */
    public void readAll(Consumer<Row> rows) {
        readAll(cells -> true, rows);
    }

    /** The same, for a table whose texts may have several lines. The test is that of {@link #read}. */
    void readAll(Predicate<List<String>> isWholeRow, Consumer<Row> rows) {
        read(isWholeRow, rows, reject -> {
            throw new TidewatchException(reject.message());
        });
    }

    /** Returns the first line that it did not read. */
    private long readUntilBroken(
            long first, Predicate<List<String>> isWholeRow, Consumer<Row> rows, Consumer<Reject> rejects) {
        long line = first;
        var feed = new LineFeed(lines);
        Iterator<CsvRecord> records = parser(separator).ofCsvRecord(feed).iterator();
        for (String text = lines.get(line); text != null && text.length() <= MAX_ROW_LENGTH; text = lines.get(line)) {
            List<String> cells;
            feed.moveTo(line);
            try {
                cells = feed.restored(records.next().getFields());
            } catch (CsvParseException e) {
                break;
            }
            long next = feed.nextLine();
            if (next > line + 1 && (cells.size() != header.size() || holdsWholeRows(line, next, isWholeRow))) {
                break;
            }
            deliver(new Row(line, cells), rows, rejects);
            line = next;
            lines.keepFrom(line);
        }
        return line;
    }

    /**
     * Whether the lines of one parsed record are really several rows between two stray quotation marks. One line that
     * looks like a whole row proves nothing, since the last line of a text in the first column does.
     */
    private boolean holdsWholeRows(long first, long next, Predicate<List<String>> isWholeRow) {
        int wholeRows = 0;
        for (long number = first; number < next && wholeRows + next - number > 1; number++) {
            String line = Objects.requireNonNull(lines.get(number));
            if (!line.isEmpty() && hasEverySeparator(line) && isWholeRow.test(split(line, separator))) {
                wholeRows++;
            }
        }
        return wholeRows > 1;
    }

    private boolean hasEverySeparator(String line) {
        return StringUtils.countMatches(line, separator) + 1 == header.size();
    }

    /** Tab-separated files, and some others, are written with no quoting, and their quotation marks are text. */
    private void readUnquoted(long number, String line, Consumer<Row> rows, Consumer<Reject> rejects) {
        boolean balanced = line.chars().filter(c -> c == '"').count() % 2 == 0;
        if (line.length() > MAX_ROW_LENGTH) {
            rejects.accept(new Reject(
                    lines.name(), number, "the row is longer than 1 million characters, which is the limit"));
        } else if (hasEverySeparator(line) && (balanced || separator == '\t')) {
            deliver(new Row(number, split(line, separator)), rows, rejects);
        } else {
            rejects.accept(new Reject(lines.name(), number, "a quoted field is not closed properly"));
        }
    }

    private void deliver(Row row, Consumer<Row> rows, Consumer<Reject> rejects) {
        List<String> cells = row.cells();
        int width = header.size();
        if (isBlank(cells, 0) || isRepeatedHeader(cells)) {
            return;
        }
        if (cells.size() < width || !isBlank(cells, width)) {
            String cause = "the row has %d fields and the header has %d".formatted(cells.size(), width);
            rejects.accept(new Reject(lines.name(), row.line(), cause));
        } else if (cells.stream().anyMatch(DecodedText::hasInvalidBytes)) {
            rejects.accept(lines.invalidBytesAt(row.line()));
        } else {
            rows.accept(cells.size() == width ? row : new Row(row.line(), cells.subList(0, width)));
        }
    }

    /** Files that were joined end to end repeat their header. */
    private boolean isRepeatedHeader(List<String> cells) {
        if (cells.size() != header.size() || cells.size() == 1) {
            return false;
        }
        for (int i = 0; i < cells.size(); i++) {
            if (Math.abs(cells.get(i).strip().length() - header.get(i).length()) > 1) {
                return false;
            }
        }
        return columnNames(cells).equals(header);
    }

    private static List<String> cellsOf(String line, char separator) {
        try {
            return parser(separator).ofSingleCsvRecord(line + "\n").getFields();
        } catch (CsvParseException e) {
            return split(line, separator);
        }
    }

    private static List<String> split(String line, char separator) {
        return Splitter.on(separator).splitToList(line);
    }

    private static CsvReader.CsvReaderBuilder parser(char separator) {
        return CsvReader.builder()
                .fieldSeparator(separator)
                .skipEmptyLines(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .allowUnclosedQuote(false)
                .maxBufferSize(MAX_ROW_LENGTH);
    }
}
