package org.tidewatch.ingest.archive.content;

import java.io.BufferedReader;
import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.ingest.Item.Reject;

/**
 * The numbered lines of a text file, plain or compressed. A reader may look ahead, and go back to what it has kept.
 *
 * <p>The first line shows whether a line feed or a carriage return ends lines. Collectors leave the other one unquoted
 * in posts, so inside a line a line feed stays, and a carriage return is a space.
 */
public final class Lines implements AutoCloseable {
    private static final Pattern FIRST_ENDS_IN_RETURN = Pattern.compile("[^\r\n]*+\r++[^\n]");
    /** Hides the character that does not end lines from {@link BufferedReader}, which would end a line at either. */
    private static final char INNER_BREAK = '\u001E';

    private final DecodedText text;
    private final BufferedReader reader;
    private final char inner;
    private final List<String> kept = new ArrayList<>();
    private long firstKept = 1;
    private boolean ended;
    private @Nullable Reject damage;

    public Lines(DecodedText text) {
        this.text = text;
        this.inner = FIRST_ENDS_IN_RETURN.matcher(text.head()).lookingAt() ? '\n' : '\r';
        this.reader = new BufferedReader(new FilterReader(text) {
            @Override
            public int read(char[] into, int offset, int room) throws IOException {
                int count = in.read(into, offset, room);
                for (int at = offset; at < offset + count; at++) {
                    if (into[at] == inner) {
                        into[at] = INNER_BREAK;
                    }
                }
                return count;
            }
        });
    }

    /** With no encoding, the text is UTF-8 or has a byte-order mark. */
    public Lines(String name, InputStream bytes, @Nullable Charset encoding) {
        this(new DecodedText(decompressed(Content.of(name, bytes, null)), encoding));
    }

    /** With no encoding, the text is UTF-8 or has a byte-order mark. */
    public static Lines of(Path file, @Nullable Charset encoding) {
        return new Lines(new DecodedText(decompressed(Content.of(file)), encoding));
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
        return text.name();
    }

    /** A line without its ending, or null past the last. Lines count from 1. */
    public @Nullable String get(long number) {
        while (number >= firstKept + kept.size()) {
            String line = ended ? null : readLine();
            if (line == null) {
                ended = true;
                return null;
            }
            // Files that were joined end to end have byte-order marks in the middle too.
            kept.add(StringUtils.strip(Strings.CS.removeStart(line, "\uFEFF"), String.valueOf(INNER_BREAK))
                    .replace(INNER_BREAK, inner == '\n' ? '\n' : ' '));
        }
        return kept.get((int) (number - firstKept));
    }

    /** Lets go of the lines before this one. */
    public void keepFrom(long number) {
        int passed = (int) (number - firstKept);
        // Removing only when half have passed avoids moving the rest for every line.
        if (passed > 0 && passed >= kept.size() / 2) {
            kept.subList(0, passed).clear();
            firstKept = number;
        }
    }

    /** Whether the next line can be had without waiting, as it cannot while someone is still typing it. */
    public boolean ready() {
        try {
            return reader.ready() || text.hasBytesWaiting();
        } catch (IOException e) {
            return false;
        }
    }

    /** Where the file broke off, if it did. Known after the last line, so every line before the damage is read. */
    public Optional<Reject> damage() {
        return Optional.ofNullable(damage);
    }

    /** Gives every line with its number, or else the reason why it cannot be read. */
    public void forEach(ObjLongConsumer<String> action, Consumer<? super Reject> rejects) {
        long number = 1;
        for (String line = get(number); line != null; line = get(++number)) {
            keepFrom(number);
            if (DecodedText.hasInvalidBytes(line)) {
                rejects.accept(invalidBytesAt(number));
            } else {
                action.accept(line, number);
            }
        }
        damage().ifPresent(rejects);
    }

    public Reject invalidBytesAt(long number) {
        return new Reject(name(), number, text.invalidCause());
    }

    @Override
    public void close() {
        text.close();
    }

    private @Nullable String readLine() {
        long number = firstKept + kept.size();
        try {
            text.startPart();
            return reader.readLine();
        } catch (DecodedText.PartTooLong e) {
            damage = new Reject(
                    name(), number, "the line is longer than 16 MB, which is the limit; the rest was not read", true);
        } catch (IOException e) {
            damage = Content.damage(name(), number, e);
        }
        return null;
    }

    /** Waits for one byte only, since someone may be typing. A compressor's first write holds its whole signature. */
    private static Content decompressed(Content content) {
        Optional<Compression> compression = Compression.of(content.peek(1));
        try {
            return compression.isEmpty() ? content : content.decompressed(compression.get());
        } catch (IOException e) {
            content.close();
            throw new TidewatchException(Content.damage(content.name(), 1, e).message(), e);
        }
    }
}
