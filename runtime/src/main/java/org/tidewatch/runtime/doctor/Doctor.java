package org.tidewatch.runtime.doctor;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Setting;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.access.WebSettings;
import org.tidewatch.core.count.Schedule;
import org.tidewatch.core.settings.Settings;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.runtime.pipeline.Recipe;
import org.tidewatch.scorer.ModelAccess;
import org.tidewatch.scorer.ScorerSettings;
import org.tidewatch.scorer.Scorers;
import org.tidewatch.scorer.engine.CudaSetup;

/** Checks everything that a live run needs. */
public record Doctor(
        Supplier<Settings> settingsFile,
        Path stateFolder,
        Supplier<WebSettings> web,
        boolean offline,
        boolean sendTest,
        Consumer<String> notices) {
    private static final Setting SOURCE = new Setting("source");
    private static final Setting CONFIG = new Setting("config");

    /** Long enough for a connector to give up by itself and name the cause. */
    private static final Duration PATIENCE = Duration.ofSeconds(90);

    /** Gives the listener each check's subject and finding, and returns whether none failed. */
    public boolean examine(BiConsumer<String, Finding> listener) throws InterruptedException {
        var checks = new CheckRunner(listener);
        var folder = new FolderCheck(stateFolder);
        checks.check("Java", () -> Computer.current().checkJava());
        checks.check("memory", () -> Computer.current().checkMemory());
        checks.check("platform", () -> Computer.current().checkPlatform());
        Settings settings = checkSettings(checks);
        checks.check("state folder", folder::checkAccess);
        checks.check("file system", folder::checkFileSystem);
        checks.check(
                "disk", () -> folder.checkSpace(settings == null ? Schedule.DEFAULT : Recipe.scheduleOf(settings)));
        checks.check("dashboard", this::checkDashboardPort);
        if (settings == null) {
            checks.check("bundled model", () -> checkModel(ScorerSettings.defaults()));
            checks.add("sources", Finding.warning("not tried; correct the settings first"));
        } else {
            checkGpu(settings.models().device(), checks);
            checks.check("model", () -> checkModel(Recipe.scoringOf(settings.models(), notices)));
            new ClusterChecks(settings.cluster(), offline).addTo(checks);
            new SourceChecks(settings, offline, folder.isInUse(), PATIENCE).addTo(checks);
            new RecipientChecks(settings, sendTest).addTo(checks);
        }
        return checks.passed();
    }

    /** Sends each recipient a test message, and returns whether all accepted it. */
    public static boolean sendTests(Settings settings, BiConsumer<String, Finding> listener)
            throws InterruptedException {
        var checks = new CheckRunner(listener);
        new RecipientChecks(settings, true).addTo(checks);
        return checks.passed();
    }

    private @Nullable Settings checkSettings(CheckRunner checks) {
        try {
            Settings settings = settingsFile.get();
            Set<String> sources = settings.sources().keySet();
            checks.add(
                    "settings",
                    sources.isEmpty()
                            ? Finding.warning("no source; add " + SOURCE + " bluesky, or name a file with " + CONFIG)
                            : Finding.ok("valid, with the sources " + String.join(", ", sources)));
            return settings;
        } catch (TidewatchException e) {
            String.valueOf(e.getMessage()).lines().forEach(line -> checks.add("settings", Finding.failed(line)));
            return null;
        }
    }

    private Finding checkDashboardPort() {
        WebSettings wanted;
        try {
            wanted = web.get();
        } catch (TidewatchException reportedWithTheSettings) {
            return Finding.warning("not tried; correct the settings first");
        }
        try (var socket = new ServerSocket()) {
            socket.bind(new InetSocketAddress(wanted.address(), wanted.port()));
            return Finding.ok("port " + socket.getLocalPort() + " is free");
        } catch (IOException e) {
            return Finding.warning("port %s cannot be opened (%s), so a run would %s; choose one with %s"
                    .formatted(
                            wanted.port(),
                            e.getMessage(),
                            wanted.personal() ? "take another" : "fail",
                            new Setting("port")));
        }
    }

    /** Only for someone who has asked for a GPU, or for its library. */
    private static void checkGpu(String device, CheckRunner checks) throws InterruptedException {
        if (device.equals("cpu")
                && System.getenv().getOrDefault("TIDEWATCH_CUDA", "0").matches("0?")) {
            return;
        }
        checks.check("GPU", () -> {
            String problems = String.join(" ", CudaSetup.problems(0));
            if (problems.isEmpty()) {
                return Finding.ok("no library is missing, and nothing speaks against this GPU");
            }
            return device.equals("auto") ? Finding.warning(problems) : Finding.failed(problems);
        });
    }

    private Finding checkModel(ScorerSettings scoring) {
        ModelAccess access = ModelAccess.ofProcess(notices);
        try (Scorer scorer = Scorers.open(scoring, 0, offline ? access.offline() : access)) {
            Scores scores = scorer.score(List.of(new Passage("The river is high today.", null)))
                    .get(0);
            var probabilities = scores.probabilities().values();
            if (probabilities.isEmpty()) {
                return Finding.warning("loads, but no task reads a post outside its queries and languages");
            }
            return Finding.ok("%s gave a text %s scores on %s"
                    .formatted(
                            scorer.fingerprint(),
                            probabilities.size(),
                            scoring.device().name().toLowerCase(Locale.ROOT)));
        }
    }
}
