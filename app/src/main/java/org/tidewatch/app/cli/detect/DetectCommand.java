package org.tidewatch.app.cli.detect;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.tidewatch.app.cli.io.PostFiles;
import org.tidewatch.app.cli.io.RejectLog;
import org.tidewatch.app.cli.options.DataOption;
import org.tidewatch.core.detect.DailyMethod;
import org.tidewatch.ingest.archive.ReadOptions;
import org.tidewatch.ingest.archive.content.Lines;
import org.tidewatch.ingest.counts.CountFormat;
import org.tidewatch.ingest.counts.CountSeries;
import org.tidewatch.ingest.counts.CountTable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "detect", description = "Finds spikes in a table of daily counts, and prints a CSV row for each day.")
public final class DetectCommand implements Callable<Integer> {

    @Spec
    private CommandSpec spec;

    @Parameters(
            paramLabel = "FILE",
            description = "A table with date and count, and optionally series and total. - is standard input.")
    private Path file;

    @Mixin
    private MethodOptions methodOptions;

    @Option(names = "--date-column", paramLabel = "NAME", description = "The column of dates. Default: date.")
    private String dateColumn = "date";

    @Option(names = "--count-column", paramLabel = "NAME", description = "The column of counts. Default: count.")
    private String countColumn = "count";

    @Option(names = "--total-column", paramLabel = "NAME", description = "The column of denominators. Default: total.")
    private @Nullable String totalColumn;

    @Option(
            names = "--series-column",
            paramLabel = "NAME",
            description = "The column of series' names. Default: series.")
    private @Nullable String seriesColumn;

    @Option(names = "--date-order", paramLabel = "dmy|mdy|ymd", description = "How to read dates such as 01/02/2021.")
    private ReadOptions.@Nullable DateOrder dateOrder;

    @Option(names = "--decimal-mark", paramLabel = "point|comma", description = "How to read numbers such as 1.000.")
    private CountFormat.@Nullable DecimalMark decimalMark;

    @Mixin
    @SuppressWarnings("UnusedVariable") // Every command takes --data; this one keeps no state.
    private DataOption data;

    @Override
    public Integer call() throws IOException {
        DailyMethod method = methodOptions.method();
        PrintWriter err = spec.commandLine().getErr();
        var format = new CountFormat(dateColumn, countColumn, seriesColumn, totalColumn, dateOrder, decimalMark);
        var rejects = new RejectLog(err);
        var notes = new ArrayList<String>();
        List<CountSeries> series;
        try (Lines lines = PostFiles.linesOf(file)) {
            var table = new CountTable(lines, format, rejects);
            series = table.read();
            if (!table.unusedColumns().isEmpty()) {
                notes.add("Columns not used: " + String.join(", ", table.unusedColumns()));
            }
        }
        notes.addAll(DetectionCsv.write(series, method, spec.commandLine().getOut()));

        notes.forEach(note -> err.println(note.replaceAll("\\p{Cntrl}", " ")));
        rejects.printCount();
        return ExitCode.OK;
    }
}
