package org.tidewatch.ingest.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.function.IOConsumer;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.time.Span;

/**
 * What one source delivered in one hour. The file is a row of gzip members, here called blocks, with the header alone
 * in the first. It is only ever replaced whole, and the blocks that do not change are copied without being unpacked.
 */
final class HourFile {
    private final Disk disk;
    private final Path path;
    private final Path indexPath;

    HourFile(Disk disk, Path path, Path indexPath) {
        this.disk = disk;
        this.path = path;
        this.indexPath = indexPath;
    }

    void append(String source, List<RecordedPost> posts, List<Span> covered) throws IOException {
        if (Files.exists(path)) {
            rewrite(new BitSet(), Optional::of, posts, covered);
        } else {
            replace(writer -> {
                writer.writeHeader(Header.of(source).alsoCovering(covered));
                writer.writeBlocks(posts.iterator());
            });
        }
    }

    /** Gives the posts that have one of the keys, among others. */
    void forEachCandidate(BlockIndex.Query keys, Consumer<RecordedPost> action) throws IOException {
        try (BlockIndex index = openIndex();
                var file = new RandomAccessFile(path.toFile(), "r")) {
            long[] ends = index.ends();
            for (int block : index.blocksFor(keys).stream().toArray()) {
                postsOf(read(file, ends, block)).forEach(action);
            }
        }
    }

    /** Replaces the posts that have one of the keys, among others, with what is left of them. */
    void change(BlockIndex.Query keys, Function<RecordedPost, Optional<RecordedPost>> left) throws IOException {
        BitSet blocks;
        try (BlockIndex index = openIndex()) {
            blocks = index.blocksFor(keys);
        }
        if (!blocks.isEmpty()) {
            rewrite(blocks, left, List.of(), List.of());
        }
    }

    private void rewrite(
            BitSet changed,
            Function<RecordedPost, Optional<RecordedPost>> left,
            List<RecordedPost> added,
            List<Span> covered)
            throws IOException {
        ensureIndex();
        replace(writer -> {
            try (var index = new BlockIndex(indexPath);
                    var file = new RandomAccessFile(path.toFile(), "r")) {
                long[] ends = index.ends();
                writer.keep(index.entriesOutside(changed));
                writer.writeHeader(Header.parse(
                                path.toString(), linesOf(read(file, ends, 0)).get(0))
                        .alsoCovering(covered));
                for (int block = 1; block < ends.length; block++) {
                    byte[] bytes = read(file, ends, block);
                    if (changed.get(block)) {
                        writer.writeBlock(postsOf(bytes).stream()
                                .map(left)
                                .flatMap(Optional::stream)
                                .toList());
                    } else {
                        writer.copy(bytes);
                    }
                }
                writer.writeBlocks(added.iterator());
            }
        });
    }

    private void replace(IOConsumer<BlockWriter> blocks) throws IOException {
        BlockWriter written = disk.writeDraft(out -> {
            var writer = new BlockWriter(out);
            blocks.accept(writer);
            return writer;
        });
        // A crash may leave the file with no index, which is made again, but never with a wrong one.
        disk.delete(indexPath);
        disk.move(disk.draft(), path);
        disk.replace(indexPath, written::writeIndex);
    }

    private BlockIndex openIndex() throws IOException {
        ensureIndex();
        return new BlockIndex(indexPath);
    }

    private void ensureIndex() throws IOException {
        if (BlockIndex.describes(indexPath, path)) {
            return;
        }
        replace(writer -> {
            try (InputStream bytes = Files.newInputStream(path);
                    BufferedReader lines = unpacked(new BufferedInputStream(bytes))) {
                writer.writeHeader(Header.parse(path.toString(), Objects.requireNonNullElse(lines.readLine(), "")));
                writer.writeBlocks(lines.lines().map(RecordedPost::parse).iterator());
            } catch (UncheckedIOException e) {
                throw damaged(e);
            }
        });
    }

    private List<RecordedPost> postsOf(byte[] block) {
        return linesOf(block).stream().map(RecordedPost::parse).toList();
    }

    private List<String> linesOf(byte[] block) {
        try (BufferedReader lines = unpacked(new ByteArrayInputStream(block))) {
            return lines.lines().toList();
        } catch (IOException | UncheckedIOException e) {
            throw damaged(e);
        }
    }

    private BufferedReader unpacked(InputStream bytes) {
        try {
            var gzip = GzipCompressorInputStream.builder()
                    .setInputStream(bytes)
                    .setDecompressConcatenated(true)
                    .get();
            return new BufferedReader(new InputStreamReader(gzip, UTF_8));
        } catch (IOException e) {
            throw damaged(e);
        }
    }

    /** The cause stays out of the message, because a parser's may quote a post. */
    private TidewatchException damaged(Exception cause) {
        return new TidewatchException(
                path + ": is damaged, so deletions cannot be honoured in it; restore the file or remove it", cause);
    }

    private static byte[] read(RandomAccessFile file, long[] ends, int block) throws IOException {
        long start = block == 0 ? 0 : ends[block - 1];
        var bytes = new byte[Math.toIntExact(ends[block] - start)];
        file.seek(start);
        file.readFully(bytes);
        return bytes;
    }
}
