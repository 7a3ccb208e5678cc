package org.tidewatch.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import org.apache.commons.io.FileUtils;
import org.slf4j.LoggerFactory;
import org.tidewatch.app.Log;
import org.tidewatch.app.cli.admin.BackupCommand;
import org.tidewatch.app.cli.admin.DoctorCommand;
import org.tidewatch.app.cli.admin.RestoreCommand;
import org.tidewatch.app.cli.admin.TokensCommand;
import org.tidewatch.app.cli.detect.BacktestCommand;
import org.tidewatch.app.cli.detect.DetectCommand;
import org.tidewatch.app.cli.io.Flags;
import org.tidewatch.app.cli.live.DemoCommand;
import org.tidewatch.app.cli.live.EraseCommand;
import org.tidewatch.app.cli.live.RunCommand;
import org.tidewatch.app.cli.live.SeedCommand;
import org.tidewatch.app.cli.live.ServeCommand;
import org.tidewatch.app.cli.live.SubmitCommand;
import org.tidewatch.app.cli.options.DataOption;
import org.tidewatch.app.cli.replay.ReplayCommand;
import org.tidewatch.app.cli.replay.VerifyCommand;
import org.tidewatch.app.cli.research.EvaluateCommand;
import org.tidewatch.app.cli.research.ExplainCommand;
import org.tidewatch.app.cli.research.TrainCommand;
import org.tidewatch.app.cli.research.ZeroShotCommand;
import org.tidewatch.app.cli.research.association.AssociateCommand;
import org.tidewatch.app.cli.research.concepts.AxisCommand;
import org.tidewatch.app.cli.research.concepts.DictionaryCommand;
import org.tidewatch.app.cli.research.steering.SteerCommand;
import org.tidewatch.app.cli.research.users.EmbedUsersCommand;
import org.tidewatch.app.cli.score.ModelsCommand;
import org.tidewatch.app.cli.score.ScoreCommand;
import org.tidewatch.app.cli.setup.ImportTopicsCommand;
import org.tidewatch.app.cli.setup.InitCommand;
import org.tidewatch.app.cli.setup.PacksCommand;
import org.tidewatch.app.cli.stored.DataSetsCommand;
import org.tidewatch.app.cli.stored.ExportCommand;
import org.tidewatch.app.cli.stored.LabelsCommand;
import org.tidewatch.core.InvalidRequest;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.runtime.provenance.Manifest;
import org.tidewatch.scorer.Scorers;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

@Command(
        name = "tidewatch",
        description = "Population-level signals and alerts from social-media posts.",
        mixinStandardHelpOptions = true,
        versionProvider = TidewatchCommand.Version.class,
        scope = ScopeType.INHERIT,
        sortOptions = false,
        usageHelpAutoWidth = false,
        usageHelpWidth = 110)
public final class TidewatchCommand {
    private static final List<Class<?>> SUBCOMMANDS = List.of(
            DemoCommand.class,
            InitCommand.class,
            PacksCommand.class,
            ImportTopicsCommand.class,
            RunCommand.class,
            SubmitCommand.class,
            SeedCommand.class,
            EraseCommand.class,
            DoctorCommand.class,
            BackupCommand.class,
            RestoreCommand.class,
            ReplayCommand.class,
            VerifyCommand.class,
            DataSetsCommand.class,
            ExportCommand.class,
            LabelsCommand.class,
            ScoreCommand.class,
            ServeCommand.class,
            TokensCommand.class,
            ModelsCommand.class,
            DetectCommand.class,
            BacktestCommand.class,
            EvaluateCommand.class,
            TrainCommand.class,
            ZeroShotCommand.class,
            DictionaryCommand.class,
            AxisCommand.class,
            ExplainCommand.class,
            SteerCommand.class,
            AssociateCommand.class,
            EmbedUsersCommand.class,
            CompletionCommand.class);

    private static final List<String> STARTING_WITH_A_MODEL =
            List.of("score", "evaluate", "train", "zero-shot", "dictionary", "axis", "explain");

    private static final AtomicBoolean STOPPING = new AtomicBoolean();

    private TidewatchCommand() {}

    public static void main(String[] arguments) throws IOException {
        // A command's class may ask for its logger meanwhile, of which SLF4J would warn.
        System.setProperty("slf4j.internal.verbosity", "ERROR");
        CompletableFuture<Void> warm = CompletableFuture.runAsync(() -> warmUpFor(arguments));
        // Picocli would search every jar for Groovy, and load JDBC for types that no option has.
        System.setProperty("picocli.disable.closures", "true");
        System.setProperty("picocli.converters.excludes", "java.sql.*");
        // Not a main class of its own, as the archive only fits a Java that was started the same way.
        String prepared = System.getProperty("tidewatch.rehearsal");
        if (prepared != null) {
            warm.join();
            Rehearsal.run(Path.of(prepared));
            System.exit(ExitCode.OK);
        }
        var finished = new CountDownLatch(1);
        Thread command = Thread.currentThread();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(command, finished), "stop"));
        var out = new PrintWriter(new FileOutputStream(FileDescriptor.out), true, UTF_8);
        int status = ExitCode.SOFTWARE;
        try {
            CommandLine line = commandLineFor(arguments).setOut(out);
            warm.join();
            status = line.execute(arguments);
            out.flush();
        } finally {
            finished.countDown();
        }
        System.exit(status);
    }

    /** Work for a second core, while the first reads the command's options. Starting the log opens every jar. */
    private static void warmUpFor(String[] arguments) {
        Log.configure();
        if (arguments.length > 0 && STARTING_WITH_A_MODEL.contains(arguments[0])) {
            Scorers.warmUp();
        }
    }

    public static boolean isStopping() {
        return STOPPING.get();
    }

    static CommandLine commandLine() {
        return commandLine(name -> true);
    }

    /** Reading every subcommand's options would take most of a short command's time. */
    static CommandLine commandLineFor(String... arguments) {
        List<String> words = List.of(arguments);
        return words.contains("completion") ? commandLine() : commandLine(words::contains);
    }

    /** A subcommand that is not needed is only listed. */
    private static CommandLine commandLine(Predicate<String> needed) {
        var root = new CommandLine(new TidewatchCommand());
        for (Class<?> type : SUBCOMMANDS) {
            Command command = type.getAnnotation(Command.class);
            var listed = CommandSpec.create();
            listed.usageMessage().description(command.description());
            root.addSubcommand(command.name(), needed.test(command.name()) ? type : listed);
        }
        return DataOption.addConfigTo(root)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setParameterExceptionHandler(TidewatchCommand::wrongUsage)
                .setExecutionExceptionHandler((e, command, parsed) -> failed(e, command));
    }

    /** Ctrl-C interrupts the command, which then stops its services in order. */
    private static void stop(Thread command, CountDownLatch finished) {
        STOPPING.set(true);
        command.interrupt();
        try {
            if (!finished.await(30, TimeUnit.SECONDS)) {
                System.err.println("tidewatch: gave up waiting for a clean stop");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        String scratch = System.getProperty("tidewatch.scratch");
        if (scratch != null) {
            FileUtils.deleteQuietly(new File(scratch));
        }
    }

    private static int wrongUsage(ParameterException e, String[] arguments) {
        CommandLine command = e.getCommandLine();
        if (arguments.length == 0) {
            command.usage(command.getErr());
            return ExitCode.USAGE;
        }
        return explainUsage(e);
    }

    private static int explainUsage(ParameterException e) {
        CommandLine command = e.getCommandLine();
        command.getErr().println("tidewatch: " + Flags.in(String.valueOf(e.getMessage())));
        UnmatchedArgumentException.printSuggestions(e, command.getErr());
        command.getErr().println("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
        return ExitCode.USAGE;
    }

    private static int failed(Exception e, CommandLine command) {
        PrintWriter err = command.getErr();
        if (STOPPING.get()) {
            err.println("tidewatch: stopped");
        } else if (e instanceof InvalidRequest) {
            return explainUsage(new ParameterException(command, e.getMessage()));
        } else if (e instanceof TidewatchException) {
            err.println("tidewatch: " + Flags.in(String.valueOf(e.getMessage())));
            LoggerFactory.getLogger(TidewatchCommand.class).error("The command failed", e);
        } else {
            err.println("tidewatch: this is a fault in Tidewatch; please report it");
            e.printStackTrace(err);
        }
        return ExitCode.SOFTWARE;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"tidewatch " + Manifest.thisVersion()};
        }
    }
}
