package org.tidewatch.ingest.archive.parquet;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.DummyRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.schema.MessageType;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.archive.Findings;
import org.tidewatch.ingest.archive.ReadOptions;
import org.tidewatch.ingest.archive.Table;
import org.tidewatch.ingest.archive.TablePosts;
import org.tidewatch.ingest.archive.content.Content;

/** Reads a Parquet file as a table, and of it only the columns that are used. A nested column has a dotted name. */
public final class ParquetPosts {
    /** A row group is read into memory whole. */
    private static final long MAX_GROUP_BYTES = 400L << 20;

    private final Content content;
    private final ParquetFileReader file;
    private final MessageType schema;
    private final List<ColumnDescriptor> columns;
    private final TablePosts posts;
    private final int[] used;
    private long row;

    private ParquetPosts(
            Content content, ParquetFileReader file, ReadOptions options, Consumer<Item> items, Findings findings) {
        this.content = content;
        this.file = file;
        this.schema = file.getFileMetaData().getSchema();
        this.columns = schema.getColumns();
        List<String> header = columns.stream().map(ParquetColumn::nameOf).toList();
        if (TablePosts.headerTests(options).stream().noneMatch(test -> test.test(Table.columnNames(header)))) {
            throw new TidewatchException("%s: the columns are %s, but it needs %s"
                    .formatted(content.name(), Table.columnNames(header), TablePosts.wantedHeader(options)));
        }
        this.posts = new TablePosts(content.name(), header, options, items, findings);
        this.used = IntStream.range(0, header.size()).filter(posts::uses).toArray();
    }

    public static void read(Content content, ReadOptions options, Consumer<Item> items, Findings findings)
            throws IOException {
        Path path = content.asFile();
        var settings = ParquetReadOptions.builder(new PlainParquetConfiguration())
                .withCodecFactory(new ParquetCodecs(content))
                .usePageChecksumVerification()
                .build();
        try (ParquetFileReader file = parsed(() -> ParquetFileReader.open(new LocalInputFile(path), settings))) {
            var reader = new ParquetPosts(content, file, options, items, findings);
            findings.layout(content.layout(content.name(), reader.posts.format("Parquet"), reader.posts.columns()));
            try {
                reader.readGroups();
            } catch (IOException e) {
                items.accept(Content.damage(content.name(), reader.row + 1, e));
            }
            reader.posts.finish();
        }
    }

    private void readGroups() throws IOException {
        List<ColumnDescriptor> wanted =
                Arrays.stream(used).mapToObj(columns::get).toList();
        file.setRequestedSchema(wanted);
        for (int at = 0; at < file.getRowGroups().size(); at++) {
            int index = at;
            BlockMetaData group = file.getRowGroups().get(index);
            if (group.getRowCount() > 0) {
                requireSmall(group, wanted);
                try (PageReadStore pages = parsed(() -> file.readRowGroup(index))) {
                    readRows(pages.getRowCount(), parsed(() -> readersOf(pages, wanted)));
                }
            }
        }
    }

    private void requireSmall(BlockMetaData group, List<ColumnDescriptor> wanted) {
        long bytes = group.getColumns().stream()
                .filter(chunk -> wanted.stream()
                        .anyMatch(column ->
                                Arrays.equals(column.getPath(), chunk.getPath().toArray())))
                .mapToLong(ColumnChunkMetaData::getTotalSize)
                .sum();
        if (bytes > MAX_GROUP_BYTES) {
            throw new TidewatchException(
                    content.name() + ": a row group is larger than 400 MB, which is the limit; write smaller ones");
        }
    }

    private List<ParquetColumn> readersOf(PageReadStore pages, List<ColumnDescriptor> wanted) {
        var store = new ColumnReadStoreImpl(
                pages,
                new DummyRecordConverter(schema).getRootConverter(),
                schema,
                file.getFileMetaData().getCreatedBy());
        var readers = new ArrayList<ParquetColumn>();
        for (ColumnDescriptor column : wanted) {
            readers.add(new ParquetColumn(
                    store.getColumnReader(column), pages.getPageReader(column).getTotalValueCount()));
        }
        return readers;
    }

    private void readRows(long count, List<ParquetColumn> readers) throws IOException {
        var cells = new String[columns.size()];
        Arrays.fill(cells, "");
        List<String> view = Arrays.asList(cells);
        for (long left = count; left > 0; left--) {
            for (int at = 0; at < used.length; at++) {
                cells[used[at]] = parsed(readers.get(at)::next);
                // Parquet's own encodings can repeat a value without end.
                content.unpackLimit().addUnpacked(cells[used[at]].length() + 1L);
            }
            row++;
            if (!Table.isBlank(view, 0)) {
                posts.add(new Table.Row(row, view));
            }
        }
    }

    private static <T> T parsed(IOSupplier<T> step) throws IOException {
        try {
            return step.get();
        } catch (IOException | RuntimeException e) {
            TidewatchException refusal = ExceptionUtils.throwableOfType(e, TidewatchException.class);
            if (refusal != null) {
                throw refusal;
            }
            // The library reports damage in many ways, and its messages may quote a value.
            throw new IOException("not valid Parquet", e);
        }
    }
}
