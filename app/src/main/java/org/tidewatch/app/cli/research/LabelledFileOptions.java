package org.tidewatch.app.cli.research;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.research.evaluation.Omissions;
import org.tidewatch.research.heads.Corpus;
import org.tidewatch.research.heads.TrainingExample;
import org.tidewatch.runtime.labelled.CodedTable;
import org.tidewatch.runtime.labelled.Judgements;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** A file to train on, how to read it and how to split it. */
final class LabelledFileOptions {
    private static final double USUAL_TEST_SHARE = 0.2;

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

    /** The file, and then any test file. */
    List<Path> files() {
        return testFile == null ? List.of(file) : List.of(file, testFile);
    }

    Corpus read(List<String> languages, long seed, Omissions omissions) {
        boolean given = splitColumn != null || testFile != null;
        if ((given && testShare != null) || (splitColumn != null && testFile != null)) {
            throw new ParameterException(
                    command.commandLine(), "Give only one of --test-share, --split-column and --test");
        }
        double share = given ? 0 : testShare == null ? USUAL_TEST_SHARE : testShare;
        if (!(share >= 0 && share < 1)) {
            throw new ParameterException(command.commandLine(), "--test-share must be from 0 to below 1, such as 0.2");
        }
        Consumer<String> notices = command.commandLine().getErr()::println;
        var names = new CodedTable.Names(textColumn, labelColumns, weightColumn, splitColumn);
        CodedTable table = CodedTable.read(file, names, omissions, notices);
        requireRows("to train on", !table.rows().isEmpty(), omissions);
        CodedTable test = testFile == null ? null : CodedTable.read(testFile, names, omissions, notices);
        var judgements = new Judgements(table, test, mapping, languages, omissions);
        requireRows("to train on", judgements.list().stream().anyMatch(row -> !row.test()), omissions);
        requireRows("to test on", !given || judgements.list().stream().anyMatch(TrainingExample::test), omissions);
        return Corpus.of(judgements.list(), multiLabel || judgements.independent(), share, seed, omissions);
    }

    private void requireRows(String purpose, boolean found, Omissions omissions) {
        if (!found) {
            var lines = new ArrayList<>(List.of("There is no row " + purpose + "."));
            lines.addAll(Omissions.describe(omissions.list()));
            throw new TidewatchException(String.join("\n", lines));
        }
    }
}
