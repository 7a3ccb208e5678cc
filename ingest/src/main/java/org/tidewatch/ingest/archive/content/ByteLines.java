package org.tidewatch.ingest.archive.content;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tidewatch.ingest.Item.Reject;

/**
 * Steps through the lines of a stream without copying them. The first line shows whether a line feed or a carriage
 * return ends a line. A line has neither its ending nor a byte-order mark, which joined files have in the middle too.
 */
public final class ByteLines {
    public static final int MAX_LENGTH = 16 * 1024 * 1024;

    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long LOW_BITS = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    private final String name;
    private final InputStream bytes;
    private byte[] buffer = new byte[128 * 1024];
    private int start;
    private int end;
    private int next;
    private int limit;
    private long number;
    private byte terminator;
    private boolean ended;
    private @Nullable Reject damage;

    public ByteLines(Content content) {
        this.name = content.name();
        this.bytes = content.bytes();
    }

    /** Moves to the next line, if there is a whole one. */
    public boolean advance() {
        int at = terminatorFrom(next);
        while (at == limit && !ended && limit - next <= MAX_LENGTH) {
            int searched = limit - next;
            fill();
            at = terminatorFrom(next + searched);
        }
        if (at - next > MAX_LENGTH) {
            damage = new Reject(
                    name, number + 1, "the line is longer than 16 MB, which is the limit; the rest was not read", true);
            ended = true;
            next = limit;
            return false;
        }
        if (at == limit && (next == limit || damage != null)) {
            return false;
        }
        start = next;
        end = at;
        next = Math.min(at + 1, limit);
        number++;
        while (end > start && buffer[end - 1] == '\r') {
            end--;
        }
        if (end - start >= 3 && buffer[start] < 0 && Arrays.equals(buffer, start, start + 3, BYTE_ORDER_MARK, 0, 3)) {
            start += 3;
        }
        return true;
    }

    public byte[] buffer() {
        return buffer;
    }

    public int start() {
        return start;
    }

    public int length() {
        return end - start;
    }

    public long number() {
        return number;
    }

    boolean endsLinesInReturn() {
        return terminator == '\r';
    }

    public Optional<Reject> damage() {
        return Optional.ofNullable(damage);
    }

    boolean ready() {
        try {
            return next < limit || bytes.available() > 0;
        } catch (IOException e) {
            return false;
        }
    }

    /** Looks at eight bytes a step: the lowest zero byte of a word is the lowest to borrow when one is subtracted. */
    private int terminatorFrom(int from) {
        long pattern = terminator * LOW_BITS;
        int at = from;
        for (; at <= limit - Long.BYTES; at += Long.BYTES) {
            long word = (long) WORDS.get(buffer, at) ^ pattern;
            long zeros = (word - LOW_BITS) & ~word & HIGH_BITS;
            if (zeros != 0) {
                return at + Long.numberOfTrailingZeros(zeros) / Byte.SIZE;
            }
        }
        while (at < limit && buffer[at] != terminator) {
            at++;
        }
        return at;
    }

    private void fill() {
        if (next > 0) {
            System.arraycopy(buffer, next, buffer, 0, limit - next);
            limit -= next;
            next = 0;
        } else if (limit == buffer.length) {
            buffer = Arrays.copyOf(buffer, limit * 2);
        }
        try {
            int count = bytes.read(buffer, limit, buffer.length - limit);
            ended = count < 0;
            limit += Math.max(0, count);
        } catch (IOException e) {
            damage = Content.damage(name, number + 1, e);
            ended = true;
        }
        if (terminator == 0) {
            terminator = firstLineEnding();
        }
    }

    private byte firstLineEnding() {
        for (int at = 0; at < limit && buffer[at] != '\n'; at++) {
            if (at > 0 && buffer[at - 1] == '\r' && buffer[at] != '\r') {
                return '\r';
            }
        }
        return '\n';
    }
}
