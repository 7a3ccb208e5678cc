package org.tidewatch.ingest.archive;

import java.io.Reader;
import org.tidewatch.ingest.archive.content.Lines;

/**
 * Lines as the characters that the CSV parser asks for. It gives at most one line a time, so after each record the
 * parser holds nothing of the next, and the feed may be moved.
 */
final class LineFeed extends Reader {
    private final Lines lines;
    private long number;
    private int sent;

    LineFeed(Lines lines) {
        this.lines = lines;
    }

    void moveTo(long line) {
        number = line;
        sent = 0;
    }

    long nextLine() {
        return number;
    }

    @Override
    public int read(char[] into, int offset, int room) {
        String line = lines.get(number);
        if (line == null) {
            return -1;
        }
        int length = Math.min(room, line.length() - sent);
        line.getChars(sent, sent + length, into, offset);
        sent += length;
        if (length < room) {
            into[offset + length++] = '\n';
            moveTo(number + 1);
        }
        return length;
    }

    @Override
    public void close() {}
}
