package org.tidewatch.ingest.record;

import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.tidewatch.core.time.Span;
import org.tidewatch.ingest.Item;

/**
 * Turns the lines of a recorded file, or of several that were joined, into items. A header is no item. A concealed post
 * cannot be matched or scored, so it is filtered: it is then in no count, and in no denominator.
 */
public final class RecordingReader {
    private final String file;
    private final Consumer<Item> items;
    private final List<Span> covered = new ArrayList<>();
    private Header header;
    private ConcealedLines lines = new ConcealedLines();
    private long concealed;

    public RecordingReader(String file, String firstLine, Consumer<Item> items) {
        this.file = file;
        this.items = items;
        this.header = Header.parse(file, firstLine);
    }

    public static boolean recognises(String firstLine) {
        return Header.isOn(firstLine);
    }

    public void read(String line, long number) {
        if (number == 1) {
            // The header, which was given already.
            return;
        }
        if (Header.isOn(line)) {
            Header next = Header.parse(file, line);
            new RecordedCoverage(next.source(), next.covered(), 0).requireSource(header.source());
            covered.addAll(lines.soundPartOf(header.covered()));
            concealed += lines.posts();
            lines = new ConcealedLines();
            header = next;
        } else if (!line.isBlank()) {
            items.accept(itemOf(line, number));
        }
    }

    /** What the file covers. One that broke off covers nothing, since any of its posts may be the missing ones. */
    public RecordedCoverage coverage(boolean whole) {
        var all = new ArrayList<>(covered);
        all.addAll(lines.soundPartOf(header.covered()));
        return new RecordedCoverage(header.source(), whole ? Span.union(all) : List.of(), concealed + lines.posts());
    }

    private Item itemOf(String line, long number) {
        try {
            if (!line.startsWith("{")) {
                return notAPost(number);
            }
            RecordedPost post = RecordedPost.parse(line);
            lines.note(post);
            return post.concealed() == null ? post.item() : new Item.Filtered();
        } catch (UncheckedIOException e) {
            return notAPost(number);
        }
    }

    private Item notAPost(long number) {
        return new Item.Reject(file, number, "the line is not a recorded post");
    }
}
