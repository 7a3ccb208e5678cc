package org.tidewatch.ingest.archive;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.ingest.Item.Reject;
import org.tidewatch.ingest.archive.content.Content;
import org.tidewatch.ingest.archive.content.Lines;
import org.tidewatch.ingest.archive.workbook.WorkbookPosts;

/** The cells of a delimited file or of one sheet of a workbook, for tables that hold no posts. */
public final class Grid {
    public interface Reader {
        /** Is given a line's cells as {@link Table#columnName}s. */
        boolean isHeader(List<String> names);

        /** Describes the header, for the message when there is none. */
        String wantedHeader();

        /** Takes the header as it is spelled, and returns what takes the rows, each of which is at least as wide. */
        Consumer<Table.Row> start(Table.Row header);

        void reject(Reject reject);

        void note(String note);
    }

    private Grid() {}

    /** With no sheet named, a workbook gives its first visible one that has a header. */
    public static void read(Content content, @Nullable String sheet, @Nullable Charset encoding, Reader reader) {
        String file = content.name();
        try (content) {
            byte[] head = content.peek(4);
            if (ZipArchiveInputStream.matches(head, head.length)) {
                readWorkbook(content, sheet, reader);
            } else if (sheet != null) {
                throw new TidewatchException(file + ": is not a workbook, so it has no sheet '" + sheet + "'");
            } else {
                readText(new Lines(file, content.bytes(), encoding), reader);
            }
        } catch (IOException e) {
            throw new TidewatchException(file + ": is damaged: " + e.getMessage(), e);
        }
    }

    private static void readText(Lines lines, Reader reader) {
        try (lines) {
            Table table = Table.open(lines, reader::isHeader, reader.wantedHeader());
            table.read(
                    cells -> true,
                    reader.start(new Table.Row(table.headerLine(), table.spelledHeader())),
                    reader::reject);
        }
    }

    private static void readWorkbook(Content content, @Nullable String wanted, Reader reader) throws IOException {
        Path file = content.asFile();
        try (ZipFile zip = ZipFile.builder().setPath(file).get()) {
            if (zip.getEntry("xl/workbook.xml") == null) {
                throw new TidewatchException(
                        content.name() + ": is not an xlsx workbook; unpack it, or save it as xlsx or CSV");
            }
            try (ReadableWorkbook workbook = WorkbookPosts.open(content, file, zip)) {
                readFirst(
                        content.name(),
                        workbook.getSheets()
                                .filter(sheet -> sheet.getVisibility() == SheetVisibility.VISIBLE)
                                .toList(),
                        wanted,
                        reader);
            }
        }
    }

    private static void readFirst(String name, List<Sheet> sheets, @Nullable String wanted, Reader reader)
            throws IOException {
        for (Sheet sheet : sheets) {
            if ((wanted == null || wanted.equalsIgnoreCase(sheet.getName())) && readSheet(sheet, reader)) {
                if (wanted == null && sheets.size() > 1) {
                    reader.note("%s: of its %d sheets, '%s' was read".formatted(name, sheets.size(), sheet.getName()));
                }
                return;
            }
        }
        throw new TidewatchException("%s: its sheets are %s, and none%s has a header with %s"
                .formatted(
                        name,
                        sheets.stream().map(Sheet::getName).collect(Collectors.joining(", ")),
                        wanted == null ? "" : " called '" + wanted + "'",
                        reader.wantedHeader()));
    }

    private static boolean readSheet(Sheet sheet, Reader reader) throws IOException {
        try (Stream<Row> stream = WorkbookPosts.parsed(sheet::openStream)) {
            Iterator<Row> rows = stream.iterator();
            Table.Row header = WorkbookPosts.next(rows);
            for (int above = 1; header != null && !reader.isHeader(Table.columnNames(header.cells())); above++) {
                header = above < Table.MAX_TITLE_LINES ? WorkbookPosts.next(rows) : null;
            }
            if (header == null) {
                return false;
            }
            Consumer<Table.Row> taker = reader.start(header);
            for (Table.Row row = WorkbookPosts.next(rows); row != null; row = WorkbookPosts.next(rows)) {
                row.cells()
                        .addAll(Collections.nCopies(
                                Math.max(0, header.cells().size() - row.cells().size()), ""));
                taker.accept(row);
            }
            return true;
        }
    }
}
