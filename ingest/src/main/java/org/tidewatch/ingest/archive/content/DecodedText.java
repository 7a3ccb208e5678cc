package org.tidewatch.ingest.archive.content;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.SettingFault;
import org.tidewatch.ingest.archive.ReadOptions;

/**
 * A file's characters. Its encoding is that of its byte-order mark, or else the one that the user named, or else UTF-8.
 *
 * <p>A few invalid bytes are damage, and cost only their rows. A file in another encoding would lose just its rows
 * with accents, which biases every count, so it is refused whole.
 */
public final class DecodedText extends Reader {
    /** The most characters of one line, or of one JSON value. */
    public static final int MAX_PART_LENGTH = 16 * 1024 * 1024;

    /** Stands for invalid bytes. It is a noncharacter, since posts do contain U+FFFD. */
    private static final char INVALID = '\uFFFF';

    private static final int VALID_FOR_EACH_DAMAGED = 10;
    private static final int INVALID_TO_JUDGE_EARLY = 1_000;

    /** More than {@link #MAX_PART_LENGTH} characters were read since {@link #startPart}. */
    public static final class PartTooLong extends IOException {
        private static final long serialVersionUID = 1L;
    }

    private final Content content;
    private final byte[] head;
    private final Charset charset;
    private final boolean namedByUser;
    private final Reader characters;
    private long partLength;
    private long invalid;
    private long validBeyondAscii;
    private boolean endsInvalid;

    public DecodedText(Content content, @Nullable Charset named) {
        this.content = content;
        this.head = content.peek(1);
        this.charset = charsetOf(head, named);
        this.namedByUser = charset.equals(named);
        CharsetDecoder decoder = charset.newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE)
                .replaceWith(String.valueOf(INVALID));
        // If told that more is available, the decoder reads on, and drops what it has decoded when it meets damage.
        var bytes = new FilterInputStream(content.bytes()) {
            @Override
            public int available() {
                return 0;
            }
        };
        this.characters = new InputStreamReader(bytes, decoder);
    }

    public static boolean hasInvalidBytes(String text) {
        return text.indexOf(INVALID) >= 0;
    }

    /** Why a row with invalid bytes is rejected. */
    public String invalidCause() {
        return "the text is not %s; if the whole file has another encoding, name it with %s"
                .formatted(charset, ReadOptions.ENCODING);
    }

    public String name() {
        return content.name();
    }

    /** The start of the text, without a byte-order mark. Looking at it reads nothing. */
    public String head() {
        String text = new String(head, charset);
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }

    public void startPart() {
        partLength = 0;
    }

    @Override
    public int read(char[] into, int offset, int room) throws IOException {
        if (partLength > MAX_PART_LENGTH) {
            throw new PartTooLong();
        }
        int count = characters.read(into, offset, room);
        for (int at = offset; at < offset + count; at++) {
            if (into[at] == INVALID) {
                invalid++;
            } else if (into[at] > 0x7F && into[at] != '\uFEFF') {
                validBeyondAscii++;
            }
        }
        if (count > 0) {
            partLength += count;
            endsInvalid = into[offset + count - 1] == INVALID;
        }
        if (count < 0 || invalid > INVALID_TO_JUDGE_EARLY) {
            requireRightEncoding();
        }
        return count;
    }

    /** Fails if what was read so far has too many invalid bytes to be in this encoding. */
    public void requireRightEncoding() {
        // A file that is cut short may end inside a character.
        long damaged = invalid - (endsInvalid ? 1 : 0);
        if (!namedByUser && damaged * VALID_FOR_EACH_DAMAGED > validBeyondAscii) {
            throw new SettingFault(
                    ReadOptions.ENCODING,
                    ("%1$s: this is not %2$s text, so its rows with accents or other scripts would be lost. Name its"
                                    + " encoding with %3$s, such as windows-1252 for a CSV from a Western Excel. If it"
                                    + " is %2$s with damaged lines, %3$s %2$s rejects only those.")
                            .formatted(name(), charset, ReadOptions.ENCODING));
        }
    }

    @Override
    public boolean ready() throws IOException {
        return characters.ready();
    }

    boolean hasBytesWaiting() throws IOException {
        return content.bytes().available() > 0;
    }

    @Override
    public void close() {
        content.close();
    }

    private static Charset charsetOf(byte[] head, @Nullable Charset named) {
        try (BOMInputStream start = BOMInputStream.builder()
                .setByteArray(head)
                .setByteOrderMarks(
                        ByteOrderMark.UTF_8,
                        ByteOrderMark.UTF_16LE,
                        ByteOrderMark.UTF_16BE,
                        ByteOrderMark.UTF_32LE,
                        ByteOrderMark.UTF_32BE)
                .get()) {
            return start.hasBOM() ? Charset.forName(start.getBOMCharsetName()) : named == null ? UTF_8 : named;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
