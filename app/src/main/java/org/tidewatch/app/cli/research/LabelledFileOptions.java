package org.tidewatch.app.cli.research;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.app.cli.options.EncodingOption;
import org.tidewatch.ingest.table.TextTableFile;
import org.tidewatch.research.NewSignal;
import org.tidewatch.research.heads.TrainingRequest;
import org.tidewatch.research.labels.LabelSource;
import org.tidewatch.research.labels.LabelledFile;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** A file to train on, how to read it and how to split it. */
final class LabelledFileOptions {

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Parameters(
            paramLabel = "FILE",
            description = "A table with a text column and labels, such as the Validate page's download. At most"
                    + " 200,000 rows and 60 labels.")
    private Path file;

    @Option(names = "--text-column", paramLabel = "NAME", description = "The column of texts.")
    private @Nullable String textColumn;

    @Option(
            names = "--label-column",
            paramLabel = "NAME",
            split = ",",
            description = "The column of labels, in which a cell may hold several or 'none'; or a 0/1 column for"
                    + " each label.")
    private List<String> labelColumns = new ArrayList<>();

    @Option(
            names = "--map",
            paramLabel = "OLD=NEW",
            description = "Renames or merges labels. OLD may be * for all others, and NEW may be none.")
    private Map<String, String> mapping = new LinkedHashMap<>();

    @Option(
            names = "--multi-label",
            description = "Lets a post have any number of labels, even if each text of the file has one.")
    private boolean multiLabel;

    @Option(
            names = "--weight-column",
            paramLabel = "NAME",
            description = "How many posts each row stands for. Default: 'weight', if there is such a column.")
    private @Nullable String weightColumn;

    @Option(
            names = "--test-share",
            paramLabel = "SHARE",
            description = "Draws this much as the test part; 0 trains on everything. Default: 0.2.")
    private @Nullable Double testShare;

    @Option(
            names = "--split-column",
            paramLabel = "NAME",
            description = "Takes the rows where this is test, true or 1 as the test part.")
    private @Nullable String splitColumn;

    @Option(names = "--test", paramLabel = "FILE", description = "Takes another table as the test part.")
    private @Nullable Path testFile;

    @Mixin
    private EncodingOption encoding;

    /** The file, and then any test file. */
    List<Path> files() {
        return testFile == null ? List.of(file) : List.of(file, testFile);
    }

    LabelSource texts() {
        return sourceOf(file);
    }

    @Nullable
    LabelSource testTexts() {
        return testFile == null ? null : sourceOf(testFile);
    }

    Remake remake() {
        return new Remake("train")
                .parameter(file)
                .flag("--multi-label", multiLabel)
                .option("--text-column", textColumn)
                .option("--label-column", String.join(",", labelColumns), "")
                .repeated("--map", mapping.entrySet())
                .option("--weight-column", weightColumn)
                .option("--test-share", testShare)
                .option("--split-column", splitColumn)
                .option("--test", testFile)
                .option("--encoding", encoding.charset());
    }

    TrainingRequest request(NewSignal signal, int folds, long seed) {
        if (Stream.of(testShare, splitColumn, testFile).filter(Objects::nonNull).count() > 1) {
            throw new ParameterException(
                    command.commandLine(), "Give only one of --test-share, --split-column and --test");
        }
        Double share = splitColumn != null || testFile != null
                ? null
                : requireNonNullElse(testShare, TrainingRequest.USUAL_TEST_SHARE);
        return new TrainingRequest(signal, mapping, multiLabel, share, folds, seed);
    }

    private LabelSource sourceOf(Path table) {
        return new LabelledFile(
                new TextTableFile(table, textColumn, encoding.charset()), labelColumns, weightColumn, splitColumn);
    }
}
