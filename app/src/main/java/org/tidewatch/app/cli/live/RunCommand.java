package org.tidewatch.app.cli.live;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.lang3.ObjectUtils;
import org.slf4j.LoggerFactory;
import org.tidewatch.app.cli.TidewatchCommand;
import org.tidewatch.app.cli.io.Flags;
import org.tidewatch.app.cli.options.DataOption;
import org.tidewatch.app.cli.options.PortOption;
import org.tidewatch.app.cli.options.SettingsOptions;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.settings.Settings;
import org.tidewatch.ingest.archive.Archive;
import org.tidewatch.ingest.connect.Connectors;
import org.tidewatch.ingest.live.CollectionClock;
import org.tidewatch.ingest.live.Connector;
import org.tidewatch.runtime.Resources;
import org.tidewatch.runtime.embedded.Services;
import org.tidewatch.runtime.embedded.StateFolder;
import org.tidewatch.runtime.live.DiskSpace;
import org.tidewatch.runtime.live.LastRecipe;
import org.tidewatch.runtime.live.Live;
import org.tidewatch.runtime.live.LiveSpec;
import org.tidewatch.runtime.live.Role;
import org.tidewatch.runtime.pipeline.Recipe;
import org.tidewatch.runtime.seed.SeedWork;
import org.tidewatch.runtime.work.Host;
import org.tidewatch.runtime.work.StoredQueue;
import org.tidewatch.runtime.work.Worker;
import org.tidewatch.scorer.Device;
import org.tidewatch.scorer.ScorerSettings;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(name = "run", description = "Monitors live sources until it is stopped, and prints the dashboard's link.")
public final class RunCommand implements Callable<Integer> {
    private static final Duration RETRY = Duration.ofSeconds(10);

    @Spec
    private CommandSpec spec;

    @Mixin
    private SettingsOptions options;

    @Option(names = "--record", description = "Keeps the masked stream in the state folder, as an archive for replay.")
    private boolean record;

    @Option(
            names = "--history",
            paramLabel = "FILE",
            description =
                    "An archive or a recording of the only source, or a folder of them, to seed its series and baselines from. Repeatable.")
    private List<Path> history = new ArrayList<>();

    @Mixin
    private RoleOption role;

    @Mixin
    private DataOption data;

    @Mixin
    private PortOption port;

    /** Outlasts the run's own restarts, which must not make it believe a leap. */
    private final CollectionClock clock = CollectionClock.system();

    /** The files that are still to be asked for, by source. */
    private final Map<String, List<Path>> seeds = new TreeMap<>();

    private boolean everRan;

    @Override
    public Integer call() throws IOException, InterruptedException {
        var watch = new SettingsWatch(options, this::notice);
        Set<Role> roles = role.roles(data.cluster());
        if (roles.contains(Role.INGEST) && watch.first().sources().isEmpty()) {
            throw new ParameterException(
                    spec.commandLine(), "Name a source, as in --source bluesky, or a --config file that has one");
        }
        if (roles.contains(Role.INGEST)) {
            findSeeds(watch.first());
        }
        Device earlier =
                LastRecipe.scoringIn(data.folder()).map(ScorerSettings::device).orElse(null);
        Recipe recipe = Recipe.of(watch.first(), earlier, spec.commandLine().getErr()::println);
        data.installation().holdForLive(this::notice, folder -> {
            while (true) {
                awaitRoom(folder);
                try {
                    run(folder, roles, specOf(recipe.withTopics(watch.lastGoodTopics()), watch));
                    return;
                } catch (RuntimeException e) {
                    // What never worked needs the user; what did may well work again.
                    if (!everRan || TidewatchCommand.isStopping()) {
                        throw e;
                    }
                    LoggerFactory.getLogger(RunCommand.class).error("The run stopped", e);
                    notice((e instanceof TidewatchException ? e.getMessage() : e.toString())
                            + " Starting again; nothing is lost.");
                    Thread.sleep(RETRY.toMillis());
                }
            }
        });
        return ExitCode.OK;
    }

    private void run(StateFolder folder, Set<Role> roles, LiveSpec live) {
        try (var services = new Services(folder, roles.contains(Role.JOB));
                var resources = new Resources()) {
            notice(
                    roles.equals(Role.ALL)
                            ? "Starting Kafka, Flink, PostgreSQL and the model."
                            : "Starting as " + new TreeSet<>(roles) + ".");
            var web = roles.contains(Role.WEB)
                    ? resources.start(
                            "the dashboard",
                            () -> port.serveBeside(
                                    services.store(), data, live.recipe().scoring()))
                    : null;
            resources.hold(new Worker(data.installation(), services, Host.LIVE));
            var announced = new AtomicBoolean();
            new Live(services, live, roles).runUntil(() -> {
                if (web != null && !announced.getAndSet(true)) {
                    spec.commandLine()
                            .getOut()
                            .println("Dashboard: " + Resources.await(web).link(Live.DATA_SET.id()));
                }
                seeds.forEach((source, files) -> SeedWork.request(
                        source, files, services.store(), new StoredQueue(data.installation(), services.store())));
                seeds.clear();
                everRan = true;
                return folder.isWanted();
            });
        }
    }

    /** Files that are gone do not stop a monitor, which may have been seeded from them long ago. */
    private void findSeeds(Settings settings) {
        if (history.isEmpty()) {
            settings.history().forEach((source, past) -> {
                try {
                    if (!past.files().isEmpty()) {
                        seeds.put(source, Archive.filesIn(past.files()));
                    }
                } catch (TidewatchException e) {
                    notice("The history of " + source + " cannot be read, which matters only if it is not seeded yet. "
                            + e.getMessage());
                }
            });
        } else if (settings.sources().size() == 1) {
            seeds.put(settings.sources().keySet().iterator().next(), Archive.filesIn(history));
        } else {
            throw new ParameterException(
                    spec.commandLine(),
                    "--history is for a run with one source. Give each source its 'history' in the settings file");
        }
    }

    private LiveSpec specOf(Recipe recipe, SettingsWatch watch) {
        Settings settings = watch.first();
        Map<String, Connector> connectors = new TreeMap<>();
        settings.sources().forEach((name, source) -> {
            Connector connector = Connectors.of(name, source);
            // Older posts would be too late by the time that they are counted.
            connector.reachBack(ObjectUtils.min(
                    requireNonNull(settings.history().get(name)).catchUp(),
                    settings.retention().lateness().dividedBy(4).multipliedBy(3)));
            connectors.put(name, connector);
        });
        return new LiveSpec(
                recipe,
                connectors,
                watch::topics,
                settings.alerts().lag(),
                settings.alerts().rejectShare(),
                record,
                clock,
                LiveSpec.USUAL_UPKEEP,
                this::notice,
                settings.delivery());
    }

    private void awaitRoom(StateFolder folder) throws InterruptedException {
        var disk = DiskSpace.toStart(folder);
        if (disk.isLow()) {
            notice(disk.complaint());
            while (!disk.isAmple()) {
                Thread.sleep(1_000);
            }
        }
    }

    private void notice(String line) {
        spec.commandLine().getErr().println(Instant.now().truncatedTo(ChronoUnit.SECONDS) + " " + Flags.in(line));
    }
}
