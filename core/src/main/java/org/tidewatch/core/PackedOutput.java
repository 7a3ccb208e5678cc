package org.tidewatch.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.lucene.util.BitUtil;
import org.jspecify.annotations.Nullable;

/** Writes values as few bytes, with no names, for the records that every post has. {@link PackedInput} reads them. */
public final class PackedOutput {
    private static final int LONGEST_NUMBER = 10;

    private byte[] bytes;
    private int length;

    public PackedOutput(int room) {
        bytes = new byte[room + LONGEST_NUMBER];
    }

    /** In one byte up to 127. */
    public void writeCount(long count) {
        makeRoom(LONGEST_NUMBER);
        long rest = count;
        for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
            bytes[length++] = (byte) (rest | 0x80);
        }
        bytes[length++] = (byte) rest;
    }

    /** In one byte from -64 to 63. */
    public void writeSigned(long value) {
        writeCount(BitUtil.zigZagEncode(value));
    }

    /** Always in eight bytes. */
    public void writeLong(long value) {
        makeRoom(Long.BYTES);
        for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
            bytes[length++] = (byte) (value >>> shift);
        }
    }

    public void writeBoolean(boolean value) {
        writeCount(value ? 1 : 0);
    }

    /** Any text comes back as it was, even one with half of a surrogate pair, which UTF-8 cannot hold. */
    public void writeText(@Nullable String text) {
        if (text == null) {
            writeCount(0);
            return;
        }
        byte[] utf8 = text.getBytes(UTF_8);
        if (hasLoneSurrogate(text)) {
            writeCount(2L * text.length() + 2);
            for (int at = 0; at < text.length(); at++) {
                writeCount(text.charAt(at));
            }
        } else {
            writeCount(2L * utf8.length + 1);
            append(utf8);
        }
    }

    public void writeBytes(byte[] some) {
        writeCount(some.length);
        append(some);
    }

    public <T> void writeList(List<T> values, Consumer<T> writer) {
        writeCount(values.size());
        for (int i = 0; i < values.size(); i++) {
            writer.accept(values.get(i));
        }
    }

    /** In the map's own order. */
    public <T> void writeTextMap(Map<String, T> values, Consumer<T> writer) {
        writeCount(values.size());
        if (!values.isEmpty()) {
            values.forEach((key, value) -> {
                writeText(key);
                writer.accept(value);
            });
        }
    }

    public int length() {
        return length;
    }

    public byte[] toBytes() {
        return Arrays.copyOf(bytes, length);
    }

    private void append(byte[] some) {
        makeRoom(some.length);
        System.arraycopy(some, 0, bytes, length, some.length);
        length += some.length;
    }

    private void makeRoom(int more) {
        if (length + more > bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * (length + more));
        }
    }

    private static boolean hasLoneSurrogate(String text) {
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            if (Character.isSurrogate(c) && (++at == text.length() || !Character.isSurrogatePair(c, text.charAt(at)))) {
                return true;
            }
        }
        return false;
    }
}
