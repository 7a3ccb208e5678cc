package org.tidewatch.app.cli.research;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.app.cli.options.DataOption;
import org.tidewatch.app.cli.options.ModelOptions;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.signal.LabelSet;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.signal.Task;
import org.tidewatch.ingest.Texts;
import org.tidewatch.ingest.archive.Field;
import org.tidewatch.ingest.archive.Table;
import org.tidewatch.ingest.archive.content.Lines;
import org.tidewatch.research.evaluation.Evaluation;
import org.tidewatch.research.evaluation.EvaluationJson;
import org.tidewatch.research.evaluation.EvaluationResult;
import org.tidewatch.research.evaluation.EvaluationSettings;
import org.tidewatch.research.evaluation.EvaluationText;
import org.tidewatch.research.evaluation.GoldStandard;
import org.tidewatch.research.evaluation.LabelColumns;
import org.tidewatch.research.evaluation.LabelNames;
import org.tidewatch.research.evaluation.LabelledText;
import org.tidewatch.research.evaluation.Omissions;
import org.tidewatch.scorer.ScorerSettings;
import org.tidewatch.scorer.Scorers;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "evaluate", description = "Measures a model against a table of labelled texts.")
public final class EvaluateCommand implements Callable<Integer> {
    private static final int RESAMPLES = 2000;

    @Spec
    private CommandSpec spec;

    @Parameters(
            paramLabel = "FILE",
            description = "A table with a text column, and a label column or a 0/1 column for each signal.")
    private Path file;

    @Option(
            names = "--task",
            paramLabel = "TASK",
            description = "Needed when the labels fit more than one task. Default with one --signal: its name.")
    private @Nullable String task;

    @Option(
            names = "--map",
            paramLabel = "NAME=SIGNAL",
            description = "What a label or a 0/1 column means: a signal or none. The NAME * is any unknown label.")
    private Map<String, String> mapping = new LinkedHashMap<>();

    @Option(
            names = "--forced-choice",
            description = "Gives each text the most probable of the file's labels, in place of the thresholds.")
    private boolean forcedChoice;

    @Option(names = "--text-column", paramLabel = "NAME", description = "The column of texts.")
    private @Nullable String textColumn;

    @Option(names = "--label-column", paramLabel = "NAME", description = "The column of labels.")
    private @Nullable String labelColumn;

    @Option(names = "--seed", paramLabel = "N", description = "For the bootstrap intervals. Default: 1.")
    private long seed = 1;

    @Option(names = "--json", description = "Prints the report as JSON.")
    private boolean json;

    @Mixin
    private ModelOptions model;

    @Mixin
    @SuppressWarnings("UnusedVariable") // Every command takes --data; this one keeps no state.
    private DataOption data;

    @Override
    public Integer call() {
        ScorerSettings settings = model.settings();
        var omissions = new Omissions();
        GoldStandard gold = read(labelNames(settings), omissions);
        try (Scorer scorer = Scorers.open(settings)) {
            EvaluationResult report =
                    Evaluation.run(gold, scorer, new EvaluationSettings(forcedChoice, RESAMPLES, seed), omissions);
            spec.commandLine().getOut().println(json ? EvaluationJson.of(report) : EvaluationText.of(report));
        }
        return ExitCode.OK;
    }

    private @Nullable LabelSet taskIn(ScorerSettings settings) {
        List<CustomTask> custom = settings.signals().isEmpty()
                ? List.of()
                : Scorers.identify(settings).customTasks();
        if (task == null && custom.size() < 2) {
            return custom.isEmpty() ? null : custom.get(0);
        }
        List<LabelSet> tasks = Stream.<LabelSet>concat(Stream.of(Task.values()), custom.stream())
                .toList();
        return tasks.stream()
                .filter(known -> known.id().equalsIgnoreCase(task))
                .findFirst()
                .orElseThrow(() -> new ParameterException(
                        spec.commandLine(),
                        "--task must be one of "
                                + tasks.stream().map(LabelSet::id).collect(Collectors.joining(", "))));
    }

    private LabelNames labelNames(ScorerSettings settings) {
        LabelSet chosen = taskIn(settings);
        try {
            return new LabelNames(mapping, chosen);
        } catch (TidewatchException e) {
            throw new ParameterException(spec.commandLine(), e.getMessage(), e);
        }
    }

    private GoldStandard read(LabelNames names, Omissions omissions) {
        List<String> textColumns = Field.TEXT.namesOr(textColumn);
        try (Lines lines = Lines.of(file)) {
            Table table = Table.open(
                    lines,
                    header -> indexOf(textColumns, header) >= 0
                            && labelColumns(header, names).isPresent(),
                    "a text column and labels; name them with --text-column and --label-column,"
                            + " or name a 0/1 column with --map COLUMN=SIGNAL");
            LabelColumns labels = labelColumns(table.header(), names).orElseThrow();
            int text = indexOf(textColumns, table.header());
            int language = indexOf(Field.LANGUAGE.namesOr(null), table.header());
            spec.commandLine()
                    .getErr()
                    .println("Text column: %s. Label columns: %s."
                            .formatted(table.header().get(text), String.join(", ", labels.columns())));
            var texts = new ArrayList<LabelledText>();
            table.read(
                    cells -> names.knowsAll(labels.labelsIn(cells)),
                    row -> texts.add(new LabelledText(
                            row.line(), passageOf(row.cells(), text, language), labels.labelsIn(row.cells()))),
                    reject -> omissions.add("unreadable: " + reject.cause(), reject.line()));
            return GoldStandard.of(texts, labels.declaredSignals(), names, omissions);
        }
    }

    private Optional<LabelColumns> labelColumns(List<String> header, LabelNames names) {
        return LabelColumns.find(header, labelColumn == null ? null : Table.columnName(labelColumn), names);
    }

    private static Passage passageOf(List<String> cells, int textIndex, int languageIndex) {
        String text = cells.get(textIndex);
        return Texts.passageOf(
                Texts.isPlaceholder(text) ? "" : text, languageIndex < 0 ? null : cells.get(languageIndex));
    }

    private int indexOf(List<String> wanted, List<String> header) {
        String name = wanted.stream().filter(header::contains).findFirst().orElse(null);
        if (name != null && header.indexOf(name) != header.lastIndexOf(name)) {
            throw new TidewatchException(file + ": two columns are named '" + name + "'; rename one");
        }
        return name == null ? -1 : header.indexOf(name);
    }
}
