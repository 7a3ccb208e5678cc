package org.tidewatch.app.cli.research.users;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.app.cli.io.ConsoleProgress;
import org.tidewatch.app.cli.io.PostFiles;
import org.tidewatch.app.cli.io.RejectLog;
import org.tidewatch.app.cli.options.ColumnOptions;
import org.tidewatch.app.cli.options.DataOption;
import org.tidewatch.app.cli.options.EncoderOptions;
import org.tidewatch.app.cli.options.PeriodOptions;
import org.tidewatch.app.cli.options.TimeOptions;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.time.Period;
import org.tidewatch.ingest.Pseudonyms;
import org.tidewatch.ingest.archive.Field;
import org.tidewatch.ingest.archive.ReadOptions;
import org.tidewatch.ingest.authors.CohortFile;
import org.tidewatch.research.users.Covariates;
import org.tidewatch.research.users.Probe;
import org.tidewatch.research.users.ScoreGuard;
import org.tidewatch.research.users.Tuning;
import org.tidewatch.research.users.UserEmbedding;
import org.tidewatch.research.users.corpus.Profile;
import org.tidewatch.research.users.settings.UserSettings;
import org.tidewatch.runtime.embedded.StateFolder;
import org.tidewatch.runtime.pipeline.AuthorFiles;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "embed-users",
        description =
                "Gives an archive's users vectors from their words, network, likes, profiles and images, under pseudonyms.")
public final class EmbedUsersCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(
            arity = "1..*",
            paramLabel = "FILE",
            description = "Files of posts, folders of them, or - for standard input.")
    private List<Path> files;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            required = true,
            description = "The folder for the tables and the plot.")
    private Path out = Path.of("");

    @Mixin
    private ViewOptions views;

    @Mixin
    private InputOptions inputs;

    @Option(
            names = "--probe",
            paramLabel = "COLUMN",
            description = "Measures how well each view predicts a column of --accounts, or else of the posts.")
    private @Nullable String probed;

    @Option(
            names = "--repeats",
            paramLabel = "N",
            description = "How often the probe's five folds are drawn. Default: 5.")
    private int repeats = 5;

    @Mixin
    private PeriodOptions days;

    @Option(names = "--zone", paramLabel = "ZONE", description = "The IANA zone of days and periods. Default: UTC.")
    private ZoneId zone = ZoneId.of("UTC");

    @Option(names = "--untimed", description = "Reads posts that have no times.")
    private boolean untimed;

    @Mixin
    private TimeOptions times;

    @Mixin
    private ColumnOptions columns;

    @Mixin
    private EncoderOptions encoder;

    @Mixin
    private DataOption data;

    @Override
    public Integer call() throws IOException {
        UserSettings settings = views.settings(inputs, probed != null, new Calendar(zone));
        var request = new UserEmbedding.Request(settings, probed, repeats, inputs.imageEncoder());
        if (untimed && (settings.period() != null || !days.period().equals(Period.ALWAYS))) {
            throw new ParameterException(spec.commandLine(), "--period, --from and --to need times; drop --untimed");
        }

        AuthorFiles.Extras extras = inputs.extras(probed);
        ScoreGuard.checkName(Field.TEXT.setting(), columns.columns().get(Field.TEXT));
        List<Path> paths = PostFiles.in(files);
        var results = new UserFiles(
                out,
                Stream.concat(paths.stream(), extras.files()).toList(),
                spec.commandLine().getOut());
        Pseudonyms pseudonyms = pseudonyms();
        var rejects = new RejectLog(spec.commandLine().getErr());
        var options = new ReadOptions(columns.columns(), times.dateOrder(), zone, times.inputZone(), !untimed)
                .withEncoding(columns.encoding());
        var source = new AuthorFiles(
                paths, options, days.period().in(settings.calendar()), extras, settings.usesContacts(), rejects);
        UserEmbedding embedding = UserEmbedding.run(
                request,
                source,
                encoder.choice(),
                new ConsoleProgress(spec.commandLine().getErr()));

        PrintWriter summary = spec.commandLine().getOut();
        UserSummary.print(embedding, settings, source, rejects.count(), summary);
        var covariates = new Covariates(inputs.covariates(), source.covariates());
        if (!covariates.names().isEmpty()) {
            List<Profile> users = embedding.study().population().users();
            summary.printf(
                    "Covariates: the table has %d of the %d users. The others have empty cells.%n",
                    users.stream()
                            .map(Profile::account)
                            .filter(covariates.byAccount()::containsKey)
                            .count(),
                    users.size());
        }
        results.write(
                embedding,
                covariates,
                account -> source.pseudonymOf(account, pseudonyms),
                CohortFile.keyOf(pseudonyms));
        Probe probe = embedding.probe();
        if (probe != null) {
            UserSummary.print(probe, embedding.study().population().users().size(), embedding.probed(), summary);
            results.write(probe, embedding.probed());
        }
        Tuning tuning = embedding.tuning();
        if (tuning != null) {
            UserSummary.print(tuning, summary);
            results.write(tuning);
        }
        results.write(embedding.plot());
        results.report();
        return ExitCode.OK;
    }

    private Pseudonyms pseudonyms() {
        StateFolder.prepare(data.folder());
        return new Pseudonyms(data.secret(StateFolder.PSEUDONYMS).getBytes(UTF_8));
    }
}
