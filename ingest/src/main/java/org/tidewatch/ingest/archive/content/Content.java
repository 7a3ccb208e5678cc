package org.tidewatch.ingest.archive.content;

import java.io.Closeable;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.ingest.Item.Reject;
import org.tidewatch.ingest.archive.Field;
import org.tidewatch.ingest.archive.Layout;

/** The bytes of a file, or of something that was packed in it. */
public final class Content implements Closeable {
    private static final int MAX_LAYERS = 4;

    private final String name;
    private final List<String> packing;
    private final Lookahead bytes;
    private final Expansion expansion;
    private final @Nullable Path original;
    private @Nullable Path copy;

    private Content(
            String name, List<String> packing, InputStream bytes, Expansion expansion, @Nullable Path original) {
        this.name = name;
        this.packing = packing;
        this.bytes = new Lookahead(bytes);
        this.expansion = expansion;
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
        var expansion = new Expansion(name);
        return new Content(name, List.of(), expansion.countingPacked(bytes), expansion, file);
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
        return new Content(innerName, layers, expansion.countingUnpacked(innerBytes), expansion, null);
    }

    public String name() {
        return name;
    }

    public String nameOf(String member) {
        return name + "!" + member.replaceAll("\\p{Cntrl}", "?");
    }

    public Lookahead bytes() {
        return bytes;
    }

    public Expansion expansion() {
        return expansion;
    }

    public Layout layout(String source, String format, Map<Field, String> columns) {
        return new Layout(source, packing, format, columns);
    }

    /** For formats whose index is at the end. What is not a plain file is copied to a temporary one. */
    public Path asFile() throws IOException {
        if (original != null) {
            expansion.addPacked(Files.size(original));
            return original;
        }
        copy = Files.createTempFile("tidewatch-", null);
        try (OutputStream out = Files.newOutputStream(copy)) {
            bytes.transferTo(out);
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
        try (bytes) {
            if (copy != null) {
                Files.delete(copy);
            }
        } catch (IOException e) {
            throw new TidewatchException(name + ": " + e.getMessage(), e);
        }
    }
}
