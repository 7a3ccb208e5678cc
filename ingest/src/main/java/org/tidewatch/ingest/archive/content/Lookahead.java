package org.tidewatch.ingest.archive.content;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A stream whose start can be looked at first. Damage met while looking is raised only when reading gets there. */
public final class Lookahead extends InputStream {
    public static final int SIZE = 64 * 1024;

    private final InputStream rest;
    private final byte[] head = new byte[SIZE];
    private int length;
    private int position;
    private boolean ended;
    private @Nullable IOException damage;

    Lookahead(InputStream bytes) {
        this.rest = bytes;
    }

    /** The first bytes: at least as many as wanted, unless the stream ends before. */
    public byte[] peek(int wanted) {
        while (length < wanted && !ended) {
            try {
                int count = rest.read(head, length, SIZE - length);
                ended = count < 0;
                length += Math.max(0, count);
            } catch (IOException e) {
                damage = e;
                ended = true;
            }
        }
        return Arrays.copyOf(head, length);
    }

    @Override
    public int read(byte[] into, int offset, int room) throws IOException {
        if (position < length) {
            int count = Math.min(room, length - position);
            System.arraycopy(head, position, into, offset, count);
            position += count;
            return count;
        }
        if (damage != null) {
            throw damage;
        }
        return ended ? -1 : rest.read(into, offset, room);
    }

    @Override
    public int read() throws IOException {
        var one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int available() throws IOException {
        return position < length ? length - position : ended ? 0 : rest.available();
    }

    @Override
    public void close() throws IOException {
        rest.close();
    }
}
