package org.tidewatch.app.cli.io;

import org.tidewatch.ingest.archive.content.Content;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.app.cli.options.ColumnOptions;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.Texts;
import org.tidewatch.ingest.archive.Archive;
import org.tidewatch.ingest.archive.ReadOptions;
import org.tidewatch.ingest.archive.content.Lines;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Reads post files, and files of one text a line, for commands that answer post by post and need no times. */
public final class PostFiles {
    public static final Path STANDARD_INPUT = Path.of("-");

    private static final Pattern TEXTS = Pattern.compile("(?is).*\\.txt(?:\\.(?:gz|bz2|xz|zst))?");

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(
            names = "--posts",
            description = "Reads standard input and .txt files as post files, not as one text a line.")
    private boolean asPosts;

    @Mixin
    private ColumnOptions columns;

    /** The files themselves in place of folders. It fails for one that is missing. */
    public static List<Path> in(List<Path> paths) {
        return paths.stream()
                .flatMap(
                        path -> path.equals(STANDARD_INPUT) ? Stream.of(path) : Archive.filesIn(List.of(path)).stream())
                .toList();
    }

    /** Whether its name says that it has one text a line. */
    public static boolean holdsTexts(Path file) {
        return TEXTS.matcher(file.toString()).matches();
    }

public static Content contentOf(Path file) { return file.equals(STANDARD_INPUT) ? Content.of("standard input", System.in, null) : Content.of(file); }

    public static Lines linesOf(Path file, @Nullable Charset encoding) {
        return file.equals(STANDARD_INPUT)
                ? new Lines("standard input", System.in, encoding)
                : Lines.of(file, encoding);
    }

    public @Nullable Charset encoding() {
        return columns.encoding();
    }

    /** What a model reads of a post: blank for one that was removed. */
    public static Passage passageOf(Item.RawPost post) {
        return Texts.passageOf(Texts.isPlaceholder(post.text()) ? "" : post.text(), post.language());
    }

    /**
     * Lines that cannot be read are named on standard error.
     *
     * @param onPause runs when no text is ready, so that whoever is typing, or feeding a pipe, can be answered
     */
    public void read(List<Path> files, Consumer<Item.RawPost> posts, Runnable onPause) {
        var rejects = new RejectLog(command.commandLine().getErr());
        Consumer<Item> items = item -> {
            if (item instanceof Item.RawPost post) {
                posts.accept(post);
            } else if (item instanceof Item.Reject reject) {
                rejects.accept(reject);
            }
        };
        files.forEach(file -> readFile(file, items, onPause));
        rejects.printCount();
    }

    private void readFile(Path file, Consumer<Item> items, Runnable onPause) {
        ReadOptions options = ReadOptions.untimed(columns.columns()).withEncoding(encoding());
        boolean piped = file.equals(STANDARD_INPUT);
        if (!asPosts && (piped || holdsTexts(file))) {
            try (Lines lines = linesOf(file, encoding())) {
                Archive.readTexts(lines, item -> {
                    items.accept(item);
                    if (!lines.ready()) {
                        onPause.run();
                    }
                });
            }
        } else if (piped) {
            Archive.read("standard input", System.in, options, items);
        } else {
            Archive.read(file, options, items);
        }
    }
}
