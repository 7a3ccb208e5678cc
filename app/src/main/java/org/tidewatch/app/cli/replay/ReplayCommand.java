package org.tidewatch.app.cli.replay;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import org.tidewatch.app.cli.io.FileFormat;
import org.tidewatch.app.cli.io.OutputFile;
import org.tidewatch.app.cli.io.PostFiles;
import org.tidewatch.app.cli.options.ColumnOptions;
import org.tidewatch.app.cli.options.DataOption;
import org.tidewatch.app.cli.options.DetectionOptions;
import org.tidewatch.app.cli.options.DimensionOptions;
import org.tidewatch.app.cli.options.ModelOptions;
import org.tidewatch.app.cli.options.PeriodOptions;
import org.tidewatch.app.cli.options.PortOption;
import org.tidewatch.app.cli.options.TimeOptions;
import org.tidewatch.app.cli.options.TopicOption;
import org.tidewatch.core.delivery.DeliverySettings;
import org.tidewatch.core.detect.Method;
import org.tidewatch.core.detect.SpikeDetector;
import org.tidewatch.ingest.archive.ReadOptions;
import org.tidewatch.runtime.Resources;
import org.tidewatch.runtime.embedded.Services;
import org.tidewatch.runtime.pipeline.AlertFollowUp;
import org.tidewatch.runtime.pipeline.Replay;
import org.tidewatch.runtime.provenance.CohortSource;
import org.tidewatch.runtime.provenance.InputFiles;
import org.tidewatch.runtime.provenance.ReplaySettings;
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

@Command(name = "replay", description = "Counts archive files into a data set of their own, with its alerts.")
public final class ReplayCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(
            arity = "1..*",
            paramLabel = "FILE",
            description = "Files of posts, folders of them, or - for standard input.")
    private List<Path> files;

    @Mixin
    private TopicOption topics;

    @Option(
            names = "--zone",
            paramLabel = "ZONE",
            description = "The IANA zone in which days are counted. Default: UTC.")
    private ZoneId zone = ZoneId.of("UTC");

    @Option(
            names = "--out",
            paramLabel = "FILE",
            description = "Writes the daily signals as CSV, or as Parquet if named so.")
    private @Nullable Path out;

    @Option(names = "--alerts", paramLabel = "FILE", description = "Writes the alerts, like --out.")
    private @Nullable Path alerts;

    @Option(
            names = DetectionOptions.BUDGET,
            paramLabel = "N",
            converter = DetectionOptions.Budget.class,
            description = "The false-alarm budget of all series together. Default: 2.")
    private double falseAlarms = SpikeDetector.DEFAULT_FALSE_ALARMS;

    @Option(
            names = "--method",
            paramLabel = "NAME",
            converter = DetectionOptions.MethodName.class,
            description = "Judges days: " + DetectionOptions.METHODS + ".")
    private Method method = Method.ADAPTIVE;

    @Option(names = "--manifest", paramLabel = "FILE", description = "Writes the manifest, for 'verify', as JSON.")
    private @Nullable Path manifest;

    @Option(
            names = "--split-by",
            paramLabel = "COLUMN|FILE.csv",
            description =
                    "Also gives series for each value of a column, such as a region, or for each cohort of embed-users.")
    private @Nullable String splitBy;

    @Mixin
    private DimensionOptions by;

    @Mixin
    private PeriodOptions period;

    @Option(
            names = "--speed",
            paramLabel = "N",
            description = "Lets the days appear N times as fast as they passed; 86400 is a day each second.")
    private @Nullable Double speed;

    @Option(
            names = "--dry-run",
            description = "Only shows the files' format, columns, days, rejects and unscored share.")
    private boolean dryRun;

    @Option(names = "--dry-run-seconds", paramLabel = "N", description = "How long that may read. Default: 10.")
    private int dryRunSeconds = 10;

    @Option(names = "--serve", description = "Serves the dashboard until stopped.")
    private boolean serve;

    @Option(
            names = "--sample-days",
            paramLabel = "N",
            description = "Keeps a sample of masked posts this long, to explain alerts and to label."
                    + " Default: 7 with --serve, otherwise 0.")
    private @Nullable Integer sampleDays;

    @Option(
            names = "--name",
            paramLabel = "NAME",
            description = "Names the data set. Default: its first file and the time.")
    private @Nullable String name;

    @Option(names = "--covered", description = "Days with no post were collected too: they are zero, not missing.")
    private boolean covered;

    @Option(names = "--no-scoring", description = "Counts posts and authors only.")
    private boolean noScoring;

    @Mixin
    private TimeOptions times;

    @Mixin
    private ColumnOptions columns;

    @Mixin
    private ModelOptions model;

    @Mixin
    private DrillOption drill;

    @Mixin
    private DataOption data;

    @Mixin
    private PortOption port;

    @Override
    public Integer call() throws IOException {
        CohortSource cohorts = CohortSource.ifFile(splitBy);
        var settings = new ReplaySettings(
                topics.queriesByName(),
                period.period(),
                covered,
                new ReadOptions(
                                columns.columns(cohorts == null ? splitBy : null),
                                times.dateOrder(),
                                zone,
                                times.inputZone(),
                                true)
                        .withEncoding(columns.encoding()),
                method,
                falseAlarms,
                cohorts);
        requireSensibleNumbers();
        List<Path> paths = PostFiles.in(files);
        var outputs = new ReplayOutputs(
                OutputFile.ifNamed("--out", out, FileFormat.CSV, FileFormat.PARQUET),
                OutputFile.ifNamed("--alerts", alerts, FileFormat.CSV, FileFormat.PARQUET),
                OutputFile.ifNamed("--manifest", manifest, FileFormat.JSON),
                by.chosen());
        var others = new ArrayList<>(model.signalFiles());
        if (cohorts != null) {
            others.add(Path.of(cohorts.path()));
        }
        outputs.requireWritable(Stream.concat(paths.stream(), others.stream()).toList());
        if (noScoring && !model.signalFiles().isEmpty()) {
            throw new ParameterException(spec.commandLine(), "--signal does not go with --no-scoring");
        }
        if (cohorts != null && !model.signalFiles().isEmpty()) {
            throw new ParameterException(
                    spec.commandLine(), "--signal does not go with cohorts of users, as a signal may be about suicide");
        }
        ScorerSettings scoring = noScoring ? null : model.settings(settings.topics());
        if (scoring != null) {
            scoring.requireCountable();
        }
        if (dryRun) {
            try (var inputs =
                    InputFiles.open(paths, FileUtils.getTempDirectory().toPath())) {
                new DryRun(settings, scoring == null ? null : Scorers.reads(scoring), Duration.ofSeconds(dryRunSeconds))
                        .report(inputs.list(), stdout());
            }
        } else {
            replay(settings, scoring, paths, outputs);
        }
        return ExitCode.OK;
    }

    private void replay(
            ReplaySettings settings, @Nullable ScorerSettings scoring, List<Path> paths, ReplayOutputs outputs)
            throws IOException {
        DeliverySettings delivery = drill.load();
        PrintWriter err = spec.commandLine().getErr();
        PrintWriter messages = outputs.useStandardOutput() ? err : stdout();
        try (var folder = data.open();
                var services = new Services(folder);
                var resources = new Resources()) {
            var progress = new ReplayProgress(err, dataSet -> {
                if (serve || !delivery.recipients().isEmpty()) {
                    resources
                            .hold(new AlertFollowUp(services.store(), dataSet.id()))
                            .deliverTo(delivery);
                }
                if (serve) {
                    messages.println("Dashboard: "
                            + resources
                                    .hold(port.serveBeside(services.store(), data, scoring))
                                    .link(dataSet.id()));
                }
            });
            Replay.Result result;
            try (var inputs = InputFiles.open(paths, folder.scratch())) {
                result = Replay.of(name, settings, scoring, inputs, speed)
                        .keepingSample(sampleLife())
                        .run(services, progress);
            }
            outputs.write(services.store(), result);
            ReplaySummary.print(services.store(), result, progress.rejects(), messages);
            if (serve) {
                err.println("The dashboard stays open. Stop with Ctrl-C.");
                Resources.awaitStop();
            }
            drill.awaitDelivery(services.store(), result.dataSet().id(), err);
        }
    }

    private @Nullable Duration sampleLife() {
        int days = Objects.requireNonNullElse(sampleDays, serve ? 7 : 0);
        return days == 0 ? null : Duration.ofDays(days);
    }

    private void requireSensibleNumbers() {
        if (sampleDays != null && (sampleDays < 0 || sampleDays > 365)) {
            throw new ParameterException(spec.commandLine(), "--sample-days must be from 0 to 365");
        }
        if (speed != null && !(Double.isFinite(speed) && speed > 0)) {
            throw new ParameterException(spec.commandLine(), "--speed must be above 0; 86400 is a day each second");
        }
        if (dryRunSeconds < 0) {
            throw new ParameterException(spec.commandLine(), "--dry-run-seconds must not be negative");
        }
    }

    private PrintWriter stdout() {
        return spec.commandLine().getOut();
    }
}
