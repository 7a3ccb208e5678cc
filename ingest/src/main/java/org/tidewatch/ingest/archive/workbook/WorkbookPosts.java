package org.tidewatch.ingest.archive.workbook;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.function.IOSupplier;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.archive.Findings;
import org.tidewatch.ingest.archive.ReadOptions;
import org.tidewatch.ingest.archive.Table;
import org.tidewatch.ingest.archive.TablePosts;
import org.tidewatch.ingest.archive.content.Content;
import org.tidewatch.ingest.archive.content.UnpackLimit;
import org.tidewatch.ingest.archive.content.ZipMembers;

/** Reads each visible sheet of an xlsx file that has a header. Each other sheet is reported as a reject. */
public final class WorkbookPosts {
    /** A workbook keeps its texts in one list, which must fit in memory. */
    private static final long MAX_TEXT_BYTES = 200L << 20;

    private final Content content;
    private final ReadOptions options;
    private final Consumer<Item> items;
    private final Findings findings;
    private final List<Item.Reject> passedOver = new ArrayList<>();
    private boolean foundHeader;

    public WorkbookPosts(Content content, ReadOptions options, Consumer<Item> items, Findings findings) {
        this.content = content;
        this.options = options;
        this.items = items;
        this.findings = findings;
    }

    public void read(Path file, ZipFile zip) throws IOException {
        try (ReadableWorkbook workbook = open(content, file, zip)) {
            for (Sheet sheet : workbook.getSheets().toList()) {
                if (sheet.getVisibility() == SheetVisibility.VISIBLE) {
                    try (Stream<Row> rows = parsed(sheet::openStream)) {
                        readSheet(content.nameOf(String.valueOf(sheet.getName())), rows.iterator());
                    }
                }
            }
        }
        if (!foundHeader) {
            throw new TidewatchException(
                    content.name() + ": no sheet has a header with " + TablePosts.wantedHeader(options));
        }
        passedOver.forEach(items);
    }

    public static ReadableWorkbook open(Content content, Path file, ZipFile zip) throws IOException {
        checkParts(content, zip);
        var withFormats = new ReadingOptions(zip.getEntry("xl/styles.xml") != null, true);
        return parsed(() -> new ReadableWorkbook(file.toFile(), withFormats));
    }

    /** The workbook's library has no limits of its own, and checks no checksum. */
    private static void checkParts(Content content, ZipFile zip) throws IOException {
        for (ZipArchiveEntry part : Collections.list(zip.getEntries())) {
            UnpackLimit unpackLimit = content.unpackLimit();
            try (InputStream bytes = unpackLimit.countingUnpacked(ZipMembers.open(zip, part, unpackLimit))) {
                long size = bytes.transferTo(OutputStream.nullOutputStream());
                if (size > MAX_TEXT_BYTES && part.getName().endsWith("sharedStrings.xml")) {
                    throw new TidewatchException(
                            content.name() + ": holds more than 200 MB of text, which is the limit; save it as CSV");
                }
            }
        }
    }

    private void readSheet(String name, Iterator<Row> rows) throws IOException {
        var top = new ArrayList<Table.Row>();
        for (Table.Row row = next(rows); row != null; row = top.size() < Table.MAX_TITLE_LINES ? next(rows) : null) {
            top.add(row);
        }
        Optional<Integer> headerAt = TablePosts.headerTests(options).stream()
                .flatMap(test -> IntStream.range(0, top.size())
                        .filter(at -> test.test(Table.columnNames(top.get(at).cells())))
                        .boxed())
                .findFirst();
        if (headerAt.isEmpty()) {
            if (!top.isEmpty()) {
                String cause = "the sheet was not read: it has no header with " + TablePosts.wantedHeader(options);
                findings.columns(top.get(0).cells());
                passedOver.add(new Item.Reject(name, top.get(0).line(), cause));
            }
            return;
        }
        foundHeader = true;
        Table.Row header = top.get(headerAt.get());
        var posts = new TablePosts(name, header.cells(), options, items, findings);
        findings.layout(content.layout(name, posts.format("xlsx"), posts.columns()));
        Consumer<Table.Row> add = row -> {
            List<String> cells = row.cells();
            if (!cells.equals(header.cells())) {
                cells.addAll(Collections.nCopies(Math.max(0, header.cells().size() - cells.size()), ""));
                posts.add(row);
            }
        };
        top.subList(headerAt.get() + 1, top.size()).forEach(add);
        for (Table.Row row = next(rows); row != null; row = next(rows)) {
            add.accept(row);
        }
        posts.finish();
    }

    /** The next row that is not empty. */
    public static Table.@Nullable Row next(Iterator<Row> rows) throws IOException {
        while (parsed(rows::hasNext)) {
            Row row = rows.next();
            var cells = new ArrayList<String>();
            parsed(() -> cells.addAll(row.stream().map(SheetCells::textOf).toList()));
            if (!Table.isBlank(cells, 0)) {
                return new Table.Row(row.getRowNum(), cells);
            }
        }
        return null;
    }

    public static <T> T parsed(IOSupplier<T> step) throws IOException {
        try {
            return step.get();
        } catch (RuntimeException e) {
            // The library reports bad XML in many ways, and its messages may quote a cell.
            throw new IOException("the workbook is not valid; save it again from a spreadsheet", e);
        }
    }
}
