package org.tidewatch.ingest.archive;

import java.io.Reader;
import java.util.List;
import org.tidewatch.ingest.archive.content.Lines;

/**
 * Lines as the characters that the CSV parser asks for. It gives at most one line a time, so after each record the
 * parser holds nothing of the next, and the feed may be moved.
 */
final class LineFeed extends Reader {
    /** Stands for a line feed inside a line, at which the parser would end the record. */
    private static final char INNER_FEED = '\u001E';

    private final Lines lines;
    private long number;
    private int sent;
    private boolean hidFeeds;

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

    /** The cells of a record, with the line feeds that the parser was not shown. */
    List<String> restored(List<String> cells) {
        return hidFeeds
                ? cells.stream().map(cell -> cell.replace(INNER_FEED, '\n')).toList()
                : cells;
    }

    @Override
    public int read(char[] into, int offset, int room) {
        String line = lines.get(number);
        if (line == null) {
            return -1;
        }
        if (line.indexOf('\n') >= 0) {
            hidFeeds = true;
            line = line.replace('\n', INNER_FEED);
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
