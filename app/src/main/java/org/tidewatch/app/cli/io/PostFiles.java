package org.tidewatch.app.cli.io;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.app.cli.options.ColumnOptions;
import org.tidewatch.core.table.TextSource;
import org.tidewatch.ingest.archive.Archive;
import org.tidewatch.ingest.archive.ReadOptions;
import org.tidewatch.ingest.archive.content.Content;
import org.tidewatch.ingest.table.TextFiles;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** How to read post files, and files of one text a line, for commands that answer post by post and need no times. */
public final class PostFiles {
    public static final Path STANDARD_INPUT = TextFiles.STANDARD_INPUT;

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

    public static Content contentOf(Path file) {
        return file.equals(STANDARD_INPUT) ? Content.of("standard input", System.in, null) : Content.of(file);
    }

    public @Nullable Charset encoding() {
        return columns.encoding();
    }

    /** Lines that cannot be read are named on standard error. */
    public TextSource source(List<Path> files) {
        return source(files, List.of());
    }

    /** With the cells of these columns. */
    public TextSource source(List<Path> files, List<String> keep) {
        return (posts, onPause) -> {
            var rejects = new RejectLog(command.commandLine().getErr());
            new TextFiles(
                            files,
                            asPosts,
                            ReadOptions.untimed(columns.columns()).withEncoding(encoding()),
                            keep,
                            rejects)
                    .read(posts, onPause);
            rejects.printCount();
        };
    }
}
