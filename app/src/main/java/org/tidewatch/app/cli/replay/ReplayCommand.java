package org.tidewatch.app.cli.replay;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import org.tidewatch.app.cli.io.FileFormat;
import org.tidewatch.app.cli.io.OutputFile;
import org.tidewatch.app.cli.io.PostFiles;
import org.tidewatch.app.cli.io.WorkDisplay;
import org.tidewatch.app.cli.options.ColumnOptions;
import org.tidewatch.app.cli.options.DataOption;
import org.tidewatch.app.cli.options.DetectionOptions;
import org.tidewatch.app.cli.options.DimensionOptions;
import org.tidewatch.app.cli.options.ModelOptions;
import org.tidewatch.app.cli.options.OriginOptions;
import org.tidewatch.app.cli.options.PackOption;
import org.tidewatch.app.cli.options.PeriodOptions;
import org.tidewatch.app.cli.options.PlaceOptions;
import org.tidewatch.app.cli.options.PortOption;
import org.tidewatch.app.cli.options.TimeOptions;
import org.tidewatch.app.cli.options.TopicOption;
import org.tidewatch.core.delivery.DeliverySettings;
import org.tidewatch.core.delivery.Recipient;
import org.tidewatch.core.detect.Method;
import org.tidewatch.core.detect.SpikeDetector;
import org.tidewatch.core.settings.Secret;
import org.tidewatch.core.topic.TopicPack;
import org.tidewatch.core.work.InspectionRequest;
import org.tidewatch.core.work.ReplayChoices;
import org.tidewatch.core.work.ReplayRequest;
import org.tidewatch.core.work.ReplayResult;
import org.tidewatch.runtime.Resources;
import org.tidewatch.runtime.embedded.StateFolder;
import org.tidewatch.runtime.pipeline.AlertFollowUp;
import org.tidewatch.runtime.provenance.InputFiles;
import org.tidewatch.runtime.replay.Choices;
import org.tidewatch.runtime.replay.Inspection;
import org.tidewatch.runtime.work.Host;
import org.tidewatch.runtime.work.WorkClient;
import org.tidewatch.scorer.ScorerSettings;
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

    @Mixin
    private PackOption packs;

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
            names = "--themes",
            paramLabel = "FILE",
            description = "Finds each day's themes, and writes them like --out.")
    private @Nullable Path themes;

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
    private PlaceOptions places;

    @Mixin
    private OriginOptions origin;

    @Mixin
    private PeriodOptions period;

    @Option(
            names = "--speed",
            paramLabel = "N",
            description = "Lets the days appear N times as fast as they passed; 86400 is a day each second.")
    private @Nullable Double speed;

    @Option(
            names = "--dry-run",
            description =
                    "Only shows the files' format, columns, days, rejects and unscored share, and estimates the time.")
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
    private SampleOptions sample;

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
    public Integer call() {
        ReplayChoices choices = choices();
        // Refuses wrong choices before anything starts.
        Choices.settingsOf(choices);
        ReplayRequest.requireSensible(speed, sampleDays());
        if (dryRunSeconds < 0) {
            throw new ParameterException(spec.commandLine(), "--dry-run-seconds must not be negative");
        }
        List<Path> paths = PostFiles.in(files);
        var outputs = new ReplayOutputs(
                OutputFile.ifNamed("--out", out, FileFormat.CSV, FileFormat.PARQUET),
                OutputFile.ifNamed("--alerts", alerts, FileFormat.CSV, FileFormat.PARQUET),
                OutputFile.ifNamed("--themes", themes, FileFormat.CSV, FileFormat.PARQUET),
                OutputFile.ifNamed("--manifest", manifest, FileFormat.JSON),
                by.chosen());
        var others = new ArrayList<>(model.signalFiles());
        if (choices.cohortFile() != null) {
            others.add(Path.of(choices.cohortFile()));
        }
        outputs.requireWritable(Stream.concat(paths.stream(), others.stream()).toList());
        if (noScoring && !model.signalFiles().isEmpty()) {
            throw new ParameterException(spec.commandLine(), "--signal does not go with --no-scoring");
        }
        if (choices.cohortFile() != null && !model.signalFiles().isEmpty()) {
            throw ReplayRequest.signalWithCohorts();
        }
        ScorerSettings scoring = noScoring ? null : model.settings(choices.topics());
        if (scoring != null) {
            scoring.requireCountable();
        }
        if (dryRun) {
            inspect(choices, scoring, paths);
        } else {
            replay(choices, scoring, paths, outputs);
        }
        return ExitCode.OK;
    }

    private ReplayChoices choices() {
        boolean byCohorts = splitBy != null && splitBy.toLowerCase(Locale.ROOT).endsWith(".csv");

        Map<String, String> queries = TopicPack.addedTo(
                ConfiguredTopics.or(
                        topics.queriesByName(),
                        data.settingsFile(),
                        spec.commandLine().getErr()),
                packs.packs());
        return new ReplayChoices(
                queries,
                zone,
                period.period(),
                covered,
                times.reading(origin.addedTo(columns.columns(byCohorts ? null : splitBy)), columns.encoding()),
                byCohorts ? Path.of(splitBy).toAbsolutePath().toString() : null,
                method,
                falseAlarms,
                places.over(data.settingsFile()),
                sample.sample(queries, !noScoring));
    }

    private void inspect(ReplayChoices choices, @Nullable ScorerSettings scoring, List<Path> paths) {
        try (var files = InputFiles.open(paths, FileUtils.getTempDirectory().toPath())) {
            var request = new InspectionRequest(
                    files.named(),
                    choices,
                    scoring == null ? null : Choices.of(scoring),
                    Duration.ofSeconds(dryRunSeconds));
            // A new state folder would have a random secret too.
            String secret = choices.cohortFile() != null && data.hasSecret(StateFolder.PSEUDONYMS)
                    ? data.secret(StateFolder.PSEUDONYMS)
                    : Secret.random().value();
            InspectionSummary.print(request, Inspection.of(request, secret), stdout());
        }
    }

    private void replay(
            ReplayChoices choices, @Nullable ScorerSettings scoring, List<Path> paths, ReplayOutputs outputs) {
        DeliverySettings delivery = drill.load();
        PrintWriter err = spec.commandLine().getErr();
        PrintWriter messages = outputs.useStandardOutput() ? err : stdout();
        try (var client = new WorkClient(data.installation(), serve ? Host.SERVER : Host.COMMAND);
                var resources = new Resources()) {
            var display = new WorkDisplay(err, id -> {
                if (serve || !delivery.recipients().isEmpty()) {
                    resources.hold(new AlertFollowUp(client.store(), id)).deliverTo(delivery);
                }
                if (serve) {
                    messages.println("Dashboard: "
                            + resources
                                    .hold(port.serveBeside(client.store(), data, scoring))
                                    .link(id));
                }
            });
            display.startEngines(client);
            ReplayResult result = display.run(
                    client,
                    new ReplayRequest(
                            name,
                            InputFiles.gather(paths, client::newInputFolder),
                            choices,
                            scoring == null ? null : Choices.of(scoring),
                            speed,
                            sampleDays(),
                            themes != null,
                            serve && speed == null && delivery.recipients().isEmpty(),
                            delivery.recipients().stream()
                                    .map(Recipient::routing)
                                    .toList()));
            if (!delivery.recipients().isEmpty()) {
                client.store().digests().queueForReplay(result.dataSet().id());
            }
            outputs.write(client.store(), result.dataSet());
            ReplaySummary.print(result, messages);
            if (serve) {
                client.serve();
                err.println("The dashboard stays open. Stop with Ctrl-C.");
                Resources.awaitStop();
            }
            drill.awaitDelivery(client.store(), result.dataSet().id(), err);
        }
    }

    private int sampleDays() {
        return Objects.requireNonNullElse(sampleDays, serve ? 7 : 0);
    }

    private PrintWriter stdout() {
        return spec.commandLine().getOut();
    }
}
