package org.tidewatch.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.apache.lucene.util.BitUtil;
import org.jspecify.annotations.Nullable;

/** Reads what {@link PackedOutput} wrote, in the same order. */
public final class PackedInput {
    private final byte[] bytes;
    private int at;

    public PackedInput(byte[] bytes) {
        this.bytes = bytes;
    }

    public boolean hasMore() {
        return at < bytes.length;
    }

    public int readCount() {
        return (int) readLongCount();
    }

    /** The number of values that follow. */
    public int readSize() {
        return checked(readCount());
    }

    /** Each value takes a byte at least, so damaged bytes cannot ask for much memory. */
    private int checked(int size) {
        return Objects.checkIndex(size, bytes.length - at + 1);
    }

    public long readLongCount() {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = bytes[at++];
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }

    public long readSigned() {
        return BitUtil.zigZagDecode(readLongCount());
    }

    public long readLong() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
            value |= (bytes[at++] & 0xFFL) << shift;
        }
        return value;
    }

    public boolean readBoolean() {
        return readCount() != 0;
    }

    public String readText() {
        return Objects.requireNonNull(readTextOrNull());
    }

    public @Nullable String readTextOrNull() {
        int head = readCount();
        if (head == 0) {
            return null;
        }
        int length = (head - 1) / 2;
        if (head % 2 == 1) {
            at += length;
            return new String(bytes, at - length, length, UTF_8);
        }
        char[] chars = new char[checked(length)];
        for (int i = 0; i < length; i++) {
            chars[i] = (char) readCount();
        }
        return new String(chars);
    }

    public byte[] readBytes() {
        int length = readSize();
        at += length;
        return Arrays.copyOfRange(bytes, at - length, at);
    }

    public <T> List<T> readList(Function<PackedInput, T> reader) {
        int size = readSize();
        var values = new ArrayList<T>(size);
        while (values.size() < size) {
            values.add(reader.apply(this));
        }
        return values;
    }

    /** The map may be changed. */
    public <T> Map<String, T> readTextMap(Function<PackedInput, T> reader) {
        var values = new HashMap<String, T>();
        for (int left = readCount(); left > 0; left--) {
            values.put(readText(), reader.apply(this));
        }
        return values;
    }
}
