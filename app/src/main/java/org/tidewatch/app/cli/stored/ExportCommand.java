package org.tidewatch.app.cli.stored;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.tidewatch.app.cli.io.FileFormat;
import org.tidewatch.app.cli.io.OutputFile;
import org.tidewatch.app.cli.io.StandardOutput;
import org.tidewatch.app.cli.io.TableFormat;
import org.tidewatch.app.cli.options.DataOption;
import org.tidewatch.app.cli.options.DataSetName;
import org.tidewatch.app.cli.options.DimensionOptions;
import org.tidewatch.app.cli.options.PeriodOptions;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.time.Grain;
import org.tidewatch.sink.export.CsvTables;
import org.tidewatch.sink.export.Exports;
import org.tidewatch.sink.export.Selection;
import org.tidewatch.sink.export.Table;
import org.tidewatch.sink.series.DataSetState;
import org.tidewatch.sink.series.StoredDataSet;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(name = "export", description = "Writes a data set's signals, alerts and themes as tidy CSV or Parquet.")
public final class ExportCommand implements Callable<Integer> {

    @Spec
    private CommandSpec spec;

    @Mixin
    private DataSetName name;

    @Option(
            names = "--out",
            paramLabel = "FILE",
            description = "Writes the signals. With no file named, they go to standard output.")
    private @Nullable Path out;

    @Option(names = "--alerts", paramLabel = "FILE", description = "Writes the alerts.")
    private @Nullable Path alerts;

    @Option(names = "--themes", paramLabel = "FILE", description = "Writes the themes of each topic.")
    private @Nullable Path themes;

    @Option(names = "--format", paramLabel = "csv|parquet", description = "Default: parquet for *.parquet, else csv.")
    private @Nullable TableFormat format;

    @Option(names = "--grain", paramLabel = "hour|day|week", description = "Default: day.")
    private Grain grain = Grain.DAY;

    @Mixin
    private PeriodOptions period;

    @Option(names = "--topic", paramLabel = "NAME", description = "Only this topic; may be repeated.")
    private Set<String> topics = new LinkedHashSet<>();

    @Option(names = "--signal", paramLabel = "NAME", description = "Only this signal; may be repeated.")
    private Set<String> signals = new LinkedHashSet<>();

    @Mixin
    private DimensionOptions by;

    @Mixin
    private DataOption data;

    @Override
    public Integer call() throws IOException {
        var selection = new Selection(grain, period.period(), topics, signals);

        OutputFile signalsFile = fileOf("--out", out);
        OutputFile alertsFile = fileOf("--alerts", alerts);
        OutputFile themesFile = fileOf("--themes", themes);
        OutputFile.requireWritable(List.of(), signalsFile, alertsFile, themesFile);
        if (out == null && alerts == null && themes == null && format == TableFormat.PARQUET) {
            throw new ParameterException(spec.commandLine(), "Parquet needs a file; name one with --out");
        }
        try (var access = data.openStore()) {
            StoredDataSet stored = name.in(access.store());
            requireAmong("--topic", topics, stored.topics());
            requireAmong(
                    "--signal",
                    signals,
                    access.store().dataSets().signalsOf(stored.dataSet().id()));
            if (stored.dataSet().kind() == DataSet.Kind.REPLAY && stored.state() != DataSetState.DONE) {
                throw new TidewatchException("The replay '" + stored.dataSet().name()
                        + "' has not finished. If its command was stopped, run it again.");
            }
            var exports = new Exports(access.store(), stored, by.chosen());
            if (themesFile != null) {
                if (!access.store().themes().wereFound(stored.dataSet().id())) {
                    throw new TidewatchException("'" + stored.dataSet().name()
                            + "' has no themes. A replay finds them with --themes, --serve or --sample-days.");
                }
                write(exports.themes(selection), themesFile, true);
            } else if (signalsFile == null && alertsFile == null) {
                print(exports.signals(selection));
            }
            write(exports.signals(selection), signalsFile, !exports.isAscii());
            write(exports.alerts(selection), alertsFile, !exports.isAscii());
        }
        return ExitCode.OK;
    }

    private @Nullable OutputFile fileOf(String option, @Nullable Path path) {
        return format == null
                ? OutputFile.ifNamed(option, path, FileFormat.CSV, FileFormat.PARQUET)
                : OutputFile.ifNamed(option, path, FileFormat.valueOf(format.name()));
    }

    private void requireAmong(String option, Set<String> chosen, List<String> known) {
        for (String one : chosen) {
            if (!known.contains(one)) {
                throw new ParameterException(
                        spec.commandLine(), option + " '" + one + "' is none of: " + String.join(", ", known));
            }
        }
    }

    private void write(Table<?> table, @Nullable OutputFile file, boolean marked) {
        if (file != null) {
            Objects.requireNonNullElse(format, TableFormat.of(file.path())).write(table, file, marked);
        }
    }

    private void print(Table<?> table) throws IOException {
        PrintWriter stdout = spec.commandLine().getOut();
        CsvTables.write(table, stdout);
        StandardOutput.requireTaken(stdout);
    }
}
