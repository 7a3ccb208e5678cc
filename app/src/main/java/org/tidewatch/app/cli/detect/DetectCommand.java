package org.tidewatch.app.cli.detect;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.app.cli.io.Notes;
import org.tidewatch.app.cli.io.PostFiles;
import org.tidewatch.app.cli.io.RejectLog;
import org.tidewatch.app.cli.io.StandardOutput;
import org.tidewatch.app.cli.io.TidyCsv;
import org.tidewatch.app.cli.options.DataOption;
import org.tidewatch.app.cli.options.DatedFormatOptions;
import org.tidewatch.core.alert.EpisodeKind;
import org.tidewatch.core.detect.Judgement;
import org.tidewatch.core.table.CountRow;
import org.tidewatch.core.table.CountSeries;
import org.tidewatch.ingest.table.dated.CountsReader;
import org.tidewatch.research.detection.Detection;
import org.tidewatch.research.detection.DetectionRequest;
import org.tidewatch.research.detection.SeriesEpisodes;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "detect",
        description = "Finds spikes in a table of daily or weekly counts, and prints a CSV row for each date.")
public final class DetectCommand implements Callable<Integer> {

    private static final List<String> HEADER =
            List.of("series", "date", "observed", "expected", "upper", "score", "alarm", "episode", "kind", "severity");

    @Spec
    private CommandSpec spec;

    @Parameters(
            paramLabel = "FILE",
            description = "A table with date and count, and optionally series and total. - is standard input.")
    private Path file;

    @Mixin
    private MethodOptions methodOptions;

    @Option(
            names = "--date-column",
            paramLabel = "NAME",
            description = "The column of dates. Default: date, week or the like.")
    private @Nullable String dateColumn;

    @Option(names = "--count-column", paramLabel = "NAME", description = "The column of counts. Default: count.")
    private String countColumn = "count";

    @Option(names = "--total-column", paramLabel = "NAME", description = "The column of denominators. Default: total.")
    private @Nullable String totalColumn;

    @Option(
            names = "--series-column",
            paramLabel = "NAME",
            description = "The column of series' names. Default: series.")
    private @Nullable String seriesColumn;

    @Option(
            names = "--sum-rows",
            description = "Adds up each series' rows of one date, such as those of several regions.")
    private boolean sumRows;

    @Option(
            names = "--kind",
            paramLabel = "KIND",
            description =
                    "What a rise in these series means, which their severity depends on: distress, death, campaign,"
                            + " spreading, coordinated or unclear. Default: what a series' name says, or unclear.")
    private @Nullable EpisodeKind kind;

    @Mixin
    private DatedFormatOptions format;

    @Mixin
    @SuppressWarnings("UnusedVariable") // Every command takes --data; this one keeps no state.
    private DataOption data;

    @Override
    public Integer call() {
        DetectionRequest request = methodOptions.request();
        PrintWriter out = spec.commandLine().getOut();
        var rejects = new RejectLog(spec.commandLine().getErr());
        Consumer<String> notes = Notes.to(spec.commandLine().getErr());
        List<CountSeries> table = CountsReader.read(
                PostFiles.contentOf(file),
                new CountsReader.Columns(countColumn, seriesColumn, totalColumn, sumRows),
                format.format(Stream.ofNullable(dateColumn).toList()),
                rejects,
                notes);
        Detection.Result result = TidyCsv.fill(
                null,
                out,
                HEADER,
                csv -> Detection.run(request, table, judged -> {
                    write(judged, csv);
                    StandardOutput.requireTaken(out);
                }));
        result.notes().forEach(notes);
        rejects.printCount();
        return ExitCode.OK;
    }

    private void write(Detection.Judged judged, TidyCsv csv) {
        EpisodeKind ofSeries = Optional.ofNullable(kind)
                .or(() -> EpisodeKind.ofSeries(judged.series().name()))
                .orElse(EpisodeKind.UNCLEAR);
        List<Optional<SeriesEpisodes.Day>> alarms = SeriesEpisodes.of(judged, ofSeries);
        for (int at = 0; at < judged.days().size(); at++) {
            CountRow row = judged.series().rows().get(at);
            Optional<Judgement> day = judged.days().get(at);
            Optional<SeriesEpisodes.Day> alarm = alarms.get(at);
            csv.row(
                    judged.series().name(),
                    row.date(),
                    row.count() == CountRow.MISSING ? null : row.count(),
                    day.map(Judgement::expected).orElse(null),
                    day.map(Judgement::upper).orElse(null),
                    day.map(Judgement::score).orElse(null),
                    alarm.isPresent(),
                    alarm.map(SeriesEpisodes.Day::episode).orElse(null),
                    alarm.isPresent() ? ofSeries.id() : null,
                    alarm.map(found -> found.severity().id()).orElse(null));
        }
    }
}
