package org.tidewatch.ingest.archive.content;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.ingest.Item.Reject;

/** The numbered lines of a UTF-8 file, plain or compressed. A reader may look ahead, and go back to what it has kept. */
public final class Lines implements AutoCloseable {
    public static final String NOT_UTF_8 = "the text is not UTF-8; save the file as UTF-8";

    /** A noncharacter, so that a genuine U+FFFD in a post is not taken for a decoding fault. */
    private static final char MALFORMED = '\uFFFF';

    private final Content content;
    private final ByteLines lines;
    private final List<String> kept = new ArrayList<>();
    private long firstKept = 1;
    private boolean malformed;

    public Lines(String name, InputStream bytes) {
        this(decompressed(Content.of(name, bytes, null)));
    }

    public Lines(Content content) {
        this.content = content;
        this.lines = new ByteLines(content);
    }

    public static Lines of(Path file) {
        return new Lines(decompressed(Content.of(file)));
    }

    public static void requireReadable(Path file) {
        if (!Files.exists(file)) {
            throw new TidewatchException(file + ": no such file");
        }
        if (Files.isDirectory(file)) {
            throw new TidewatchException(file + ": is a folder; name the files in it");
        }
    }

    public String name() {
        return content.name();
    }

    /** A line without its ending, or null past the last. Lines count from 1. */
    public @Nullable String get(long number) {
        while (number >= firstKept + kept.size()) {
            if (!lines.advance()) {
                return null;
            }
            kept.add(decode());
        }
        return kept.get((int) (number - firstKept));
    }

    /** Lets go of the lines before this one. */
    public void keepFrom(long number) {
        int passed = (int) (number - firstKept);
        // Waiting for half spares moving the rest for every line.
        if (passed > 0 && passed >= kept.size() / 2) {
            if (passed == kept.size()) {
                kept.clear();
            } else {
                kept.subList(0, passed).clear();
            }
            firstKept = number;
        }
    }

    /** Whether the next line can be had without waiting, as it cannot while someone is still typing it. */
    public boolean ready() {
        return lines.ready();
    }

    /** Where the file broke off, if it did. Known after the last line, so every line before the damage is read. */
    public Optional<Reject> damage() {
        return lines.damage();
    }

    /** Gives every line with its number, or else the reason why it cannot be read. */
    public void forEach(ObjLongConsumer<String> action, Consumer<? super Reject> rejects) {
        long number = 1;
        for (String line = get(number); line != null; line = get(++number)) {
            keepFrom(number);
            if (malformed && isMalformed(line)) {
                rejects.accept(new Reject(name(), number, NOT_UTF_8));
            } else {
                action.accept(line, number);
            }
        }
        damage().ifPresent(rejects);
    }

    /** Whether a line, or a part of one, stood for bytes that are not UTF-8. */
    public static boolean isMalformed(String text) {
        return text.indexOf(MALFORMED) >= 0;
    }

    /** Whether any line so far was malformed. */
    public boolean metMalformed() {
        return malformed;
    }

    @Override
    public void close() {
        content.close();
    }

    /** Waits for one byte only, since someone may be typing. A compressor's first write holds its whole signature. */
    private static Content decompressed(Content content) {
        Optional<Compression> compression = Compression.of(content.bytes().peek(1));
        try {
            return compression.isEmpty() ? content : content.decompressed(compression.get());
        } catch (IOException e) {
            content.close();
            throw new TidewatchException(Content.damage(content.name(), 1, e).message(), e);
        }
    }

    /** Of line feed and carriage return, the one that does not end lines is white space, never a new row. */
    private String decode() {
        String line = new String(lines.buffer(), lines.start(), lines.length(), UTF_8);
        if (line.indexOf('\uFFFD') >= 0 && !isUtf8(lines.buffer(), lines.start(), lines.length())) {
            malformed = true;
            line = line.replace('\uFFFD', MALFORMED);
        }
        char other = lines.endsLinesInReturn() ? '\n' : '\r';
        return line.indexOf(other) < 0 ? line : line.replace(other, ' ');
    }

    public static boolean isUtf8(byte[] bytes, int start, int length) {
        try {
            UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes, start, length));
            return true;
        } catch (CharacterCodingException e) {
            return false;
        }
    }
}
