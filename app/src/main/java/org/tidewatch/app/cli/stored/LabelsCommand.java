package org.tidewatch.app.cli.stored;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.tidewatch.app.cli.io.ConsoleProgress;
import org.tidewatch.app.cli.io.Notes;
import org.tidewatch.app.cli.options.DataOption;
import org.tidewatch.app.cli.options.DataSetName;
import org.tidewatch.app.cli.options.LabelOptions;
import org.tidewatch.app.cli.options.ModelOptions;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.validation.LabelledCounts;
import org.tidewatch.core.work.LabelTableRequest;
import org.tidewatch.core.work.PostFile;
import org.tidewatch.runtime.replay.Choices;
import org.tidewatch.runtime.tables.LabelImport;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.correction.LabelTableView;
import org.tidewatch.sink.correction.LabelTables;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(name = "labels", description = "Corrects a stored series with labelled texts that you already have.")
public final class LabelsCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private DataSetName name;

    @Option(
            names = "--add",
            paramLabel = "FILE",
            description =
                    "A table of texts and labels, as for 'evaluate', drawn at random or weighted. Without this and --delete, lists the tables.")
    private @Nullable Path file;

    @Option(names = "--delete", paramLabel = "ID", description = "Deletes a table, which then corrects nothing.")
    private @Nullable Long unwanted;

    @Option(names = "--topic", paramLabel = "NAME", description = "The topic of the series to correct. Default: all.")
    private String topic = SeriesVersion.ALL_TOPIC;

    @Option(names = "--source", paramLabel = "NAME", description = "Its source. Default: the sum of the sources.")
    private String source = Slice.ANY;

    @Option(names = "--language", paramLabel = "CODE", description = "Its language. Default: all languages.")
    private String language = Slice.ANY;

    @Mixin
    private LabelOptions labels;

    @Mixin
    private ModelOptions model;

    @Mixin
    private DataOption data;

    @Override
    public Integer call() {
        if (file != null && unwanted != null) {
            throw new ParameterException(spec.commandLine(), "Give only one of --add and --delete");
        }
        PrintWriter out = spec.commandLine().getOut();
        try (var access = data.openStore()) {
            Store store = access.store();
            String id = name.in(store).dataSet().id();
            if (unwanted != null) {
                if (!store.labelTables().delete(id, unwanted)) {
                    throw new TidewatchException("The data set has no labelled table " + unwanted + ".");
                }
                out.println("Deleted table " + unwanted + ".");
                return ExitCode.OK;
            }
            Long added = file == null ? null : add(file, id, store);
            List<LabelTables.Stored> tables = store.labelTables().of(id).stream()
                    .filter(table -> added == null || table.id() == added)
                    .toList();
            tables.forEach(table -> print(LabelTableView.of(table), Notes.to(out)));
            out.println(tables.isEmpty() ? "The data set has no labelled table." : LabelledCounts.ASSUMPTION);
        }
        return ExitCode.OK;
    }

    private long add(Path table, String dataSetId, Store store) {
        var request = new LabelTableRequest(
                dataSetId,
                topic,
                new Slice(source, language, Slice.ANY),
                PostFile.at(table),
                labels.reading(),
                Choices.of(model.settings()),
                "command line");
        PrintWriter err = spec.commandLine().getErr();
        LabelTableRequest.Result result =
                LabelImport.of(request, store, data.folder(), Integer.MAX_VALUE, new ConsoleProgress(err));
        result.notes().forEach(Notes.to(err));
        return result.id();
    }

    private static void print(LabelTableView table, Consumer<String> lines) {
        lines.accept("Table %d, %s: %d rows, for the topic %s, the source %s and the language %s"
                .formatted(
                        table.id(),
                        table.name(),
                        table.rows(),
                        table.topic(),
                        table.slice().source(),
                        table.slice().language()));
        table.signals().forEach(use -> lines.accept("  " + use.signal() + ": " + use.reason()));
    }
}
