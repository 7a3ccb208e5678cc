package org.tidewatch.app.cli.research.concepts;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.tidewatch.app.cli.io.PostFiles;
import org.tidewatch.app.cli.options.DataOption;
import org.tidewatch.app.cli.research.Remake;
import org.tidewatch.research.concepts.Dictionary;
import org.tidewatch.research.concepts.DictionaryRequest;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "dictionary",
        description = "Measures a concept from a few seed words, and makes the signal NAME.match of it.")
public final class DictionaryCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "FILE",
            description = "Post files, folders of them, .txt with one text a line, or - for standard input.")
    private List<Path> files = new ArrayList<>();

    @Option(names = "--seeds", paramLabel = "WORDS", description = "Words or phrases, with commas between them.")
    private List<String> typed = new ArrayList<>();

    @Option(
            names = "--seed-file",
            paramLabel = "FILE",
            description = "More of them: .txt with one a line, or a table with the column word.")
    private @Nullable Path seedFile;

    @Mixin
    private ConceptOptions options;

    @Mixin
    @SuppressWarnings("UnusedVariable") // Every command takes --data; this one keeps no state.
    private DataOption data;

    @Override
    public Integer call() {
        options.requireWork(!files.isEmpty(), "files of posts");
        Remake remake = new Remake("dictionary").repeated("--seeds", typed).option("--seed-file", seedFile);
        var request = new DictionaryRequest(options.words("--seeds", typed, seedFile), options.settings(remake));
        List<Path> posts = PostFiles.in(files);
        options.requireWritable(posts, seedFile);

        options.report(
                posts,
                options.writingScores(
                        posts,
                        rows -> Dictionary.run(
                                request, options.source(posts), options.encoder(), rows, options.progress())));
        return ExitCode.OK;
    }
}
