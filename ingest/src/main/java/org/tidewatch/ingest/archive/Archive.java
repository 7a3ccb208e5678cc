package org.tidewatch.ingest.archive;

import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.LinkCard;
import org.tidewatch.ingest.Ties;
import org.tidewatch.ingest.Whereabouts;
import org.tidewatch.ingest.archive.content.Content;
import org.tidewatch.ingest.archive.content.Lines;
import org.tidewatch.ingest.archive.draft.Draft;
import org.tidewatch.ingest.archive.draft.Drafts;
import org.tidewatch.ingest.record.RecordedCoverage;

/** Reads files of posts, recognising compression, container and format from the content. */
public final class Archive {
    private Archive() {}

    /**
     * Replaces each folder by the files below it, sorted, without hidden files and other clutter.
     *
     * @throws TidewatchException if a file is missing or a folder has none
     */
    public static List<Path> filesIn(List<Path> paths) {
        List<Path> files = paths.stream()
                .flatMap(path -> Files.isDirectory(path) ? Folders.filesIn(path).stream() : Stream.of(path))
                .toList();
        files.forEach(Lines::requireReadable);
        return files;
    }

    /**
     * Gives one item for each input. A line that cannot be read is a {@link Item.Reject}, and reading goes on.
     *
     * @return what the file says that it covers, if it is one of Tidewatch's own recordings
     * @throws TidewatchException if the file as a whole is missing, ambiguous, past a limit or of no known format
     */
    public static Optional<RecordedCoverage> read(Path file, ReadOptions options, Consumer<Item> items) {
        return read(file, options, items, layout -> {});
    }

    /** Also tells how the file is read. */
    public static Optional<RecordedCoverage> read(
            Path file, ReadOptions options, Consumer<Item> items, Findings findings) {
        Content content = Content.of(file);
        findings.opened(content.unpackLimit()::packed);
        return new Unpacker(options, items, findings).read(content);
    }

    /** Reads a stream as it would a file, and closes it. */
    public static Optional<RecordedCoverage> read(
            String name, InputStream bytes, ReadOptions options, Consumer<Item> items) {
        return read(name, bytes, options, items, layout -> {});
    }

    public static Optional<RecordedCoverage> read(
            String name, InputStream bytes, ReadOptions options, Consumer<Item> items, Findings findings) {
        return new Unpacker(options, items, findings).read(Content.of(name, bytes, null));
    }

    /** Gives each line as a post, empty ones too, with its number for an id. */
    public static void readTexts(Lines lines, Consumer<Item> items) {
        var drafts = new Drafts(lines.name(), ReadOptions.untimed(Map.of()), items, layout -> {});
        lines.forEach(
                (line, number) -> drafts.add(new Draft(
                        number,
                        Map.of(Field.TEXT, line),
                        false,
                        null,
                        0,
                        false,
                        Ties.NONE,
                        Whereabouts.NONE,
                        LinkCard.NONE)),
                items);
    }
}
