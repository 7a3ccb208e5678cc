package org.tidewatch.ingest.archive.content;

import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BrokenInputStream;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.ingest.Item.Reject;
import org.tidewatch.ingest.archive.Field;
import org.tidewatch.ingest.archive.Layout;

/** The bytes of a file, or of something that was packed in it. */
public final class Content implements Closeable {
    public static final int HEAD_SIZE = 64 * 1024;

    private static final int MAX_LAYERS = 4;

    /** More than a live run needs to go on collecting. */
    private static final long SPARE_BYTES = 2L << 30;

    /** The disk's room is checked after each step, so a smaller copy is never refused. */
    private static final long COPY_STEP = 32 << 20;

    private final String name;
    private final List<String> packing;
    private final InputStream source;
    private final UnpackLimit unpackLimit;
    private final @Nullable Path original;
    private InputStream bytes;
    private @Nullable Path copy;

    private Content(
            String name, List<String> packing, InputStream bytes, UnpackLimit unpackLimit, @Nullable Path original) {
        this.name = name;
        this.packing = packing;
        this.source = bytes;
        this.bytes = CloseShieldInputStream.wrap(bytes);
        this.unpackLimit = unpackLimit;
        this.original = original;
    }

    public static Content of(Path file) {
        Lines.requireReadable(file);
        try {
            // Unlike a channel's stream, this one also works on a named pipe.
            return of(file.toString(), new FileInputStream(file.toFile()), Files.isRegularFile(file) ? file : null);
        } catch (IOException e) {
            String cause = Files.isReadable(file) ? "cannot be read: " + e.getMessage() : "permission denied";
            throw new TidewatchException(file + ": " + cause, e);
        }
    }

    public static Content of(String name, InputStream bytes, @Nullable Path file) {
        var unpackLimit = new UnpackLimit(name);
        return new Content(name, List.of(), unpackLimit.countingPacked(bytes), unpackLimit, file);
    }

    public Content decompressed(Compression compression) throws IOException {
        return inner(name, compression.label(), compression.open(bytes));
    }

    public Content inner(String innerName, String layer, InputStream innerBytes) {
        if (packing.size() == MAX_LAYERS) {
            throw new TidewatchException("%s: packed more than %d layers deep, which is the limit; unpack it first"
                    .formatted(name, MAX_LAYERS));
        }
        List<String> layers = Stream.concat(packing.stream(), Stream.of(layer)).toList();
        return new Content(innerName, layers, unpackLimit.countingUnpacked(innerBytes), unpackLimit, null);
    }

    public String name() {
        return name;
    }

    /** None unless this is a plain file. */
    public Neighbours neighbours() {
        return original == null ? Neighbours.NONE : Neighbours.of(original);
    }

    public String nameOf(String member) {
        return name + "!" + member.replaceAll("\\p{Cntrl}", "?");
    }

    /**
     * The first bytes, which {@link #bytes} will give again: at least as many as wanted, unless the content ends before.
     * Damage among them is raised only when reading gets there.
     */
    public byte[] peek(int wanted) {
        var head = new byte[HEAD_SIZE];
        int length = 0;
        InputStream rest = bytes;
        try {
            while (length < wanted) {
                int count = rest.read(head, length, HEAD_SIZE - length);
                if (count < 0) {
                    rest = InputStream.nullInputStream();
                    break;
                }
                length += count;
            }
        } catch (IOException e) {
            rest = new BrokenInputStream(e);
        }
        bytes = new SequenceInputStream(new ByteArrayInputStream(head, 0, length), CloseShieldInputStream.wrap(rest));
        return Arrays.copyOf(head, length);
    }

    public InputStream bytes() {
        return bytes;
    }

    public UnpackLimit unpackLimit() {
        return unpackLimit;
    }

    public Layout layout(String source, String format, Map<Field, String> columns) {
        return new Layout(source, packing, format, columns);
    }

    /** For formats whose index is at the end. What is not a plain file is copied to a temporary one. */
    public Path asFile() throws IOException {
        return asFile(SPARE_BYTES);
    }

    Path asFile(long spareBytes) throws IOException {
        if (original != null) {
            unpackLimit.addPacked(Files.size(original));
            return original;
        }
        copy = Files.createTempFile("tidewatch-", null);
        try (OutputStream out = Files.newOutputStream(copy)) {
            while (IOUtils.copyLarge(bytes, out, 0, COPY_STEP) == COPY_STEP) {
                if (copy.toFile().getUsableSpace() < spareBytes) {
                    throw new TidewatchException(
                            "%s: unpacking it would leave less than %d GB free in %s; free some room there"
                                    .formatted(name, spareBytes >> 30, copy.getParent()));
                }
            }
        }
        return copy;
    }

    public static Reject damage(String source, long line, IOException cause) {
        String detail = Objects.requireNonNullElse(cause.getMessage(), "it ends too soon");
        return new Reject(
                source, line, "the file is cut short or damaged here (" + detail + "); the rest was not read", true);
    }

    @Override
    public void close() {
        try (source) {
            if (copy != null) {
                Files.delete(copy);
            }
        } catch (IOException e) {
            throw new TidewatchException(name + ": " + e.getMessage(), e);
        }
    }
}
