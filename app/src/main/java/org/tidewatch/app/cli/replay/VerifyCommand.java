package org.tidewatch.app.cli.replay;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.tidewatch.app.cli.io.PostFiles;
import org.tidewatch.app.cli.options.DataOption;
import org.tidewatch.app.cli.options.DataSetName;
import org.tidewatch.app.cli.options.ModelOptions;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.topic.WordRules;
import org.tidewatch.runtime.embedded.Services;
import org.tidewatch.runtime.pipeline.Replay;
import org.tidewatch.runtime.provenance.Differences;
import org.tidewatch.runtime.provenance.InputFiles;
import org.tidewatch.runtime.provenance.Manifest;
import org.tidewatch.runtime.provenance.ManifestJson;
import org.tidewatch.runtime.provenance.Misreadings;
import org.tidewatch.scorer.ScorerSettings;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "verify",
        description = "Runs a replay again and compares it with its manifest. Exits 1 if they differ.")
public final class VerifyCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(
            index = "0",
            paramLabel = "NAME|MANIFEST",
            description = "A data set's name or id, or a manifest's file.")
    private String subject;

    @Parameters(
            index = "1..*",
            paramLabel = "FILE",
            description = "The files, folders or - to read, if they are not where the manifest says or beside it.")
    private List<Path> files = new ArrayList<>();

    @Mixin
    private ModelOptions model;

    @Mixin
    private DataOption data;

    @Override
    public Integer call() throws IOException {
        boolean inFile = new File(subject).isFile();
        Manifest recorded = inFile ? ManifestJson.read(Path.of(subject)) : storedManifest();
        List<Path> paths = files.isEmpty()
                ? find(recorded, inFile ? Path.of(subject).resolveSibling("") : Path.of(""))
                : PostFiles.in(files);
        Manifest now;
        try {
            now = rerun(recorded, paths);
        } catch (TidewatchException e) {
            throw Misreadings.explaining(e, recorded);
        }

        PrintWriter out = spec.commandLine().getOut();
        if (!now.tidewatch().equals(recorded.tidewatch())) {
            out.println(
                    "Recorded by Tidewatch " + recorded.tidewatch() + ", and run again by " + now.tidewatch() + ".");
        }
        List<String> differences = Differences.between(recorded, now);
        if (differences.isEmpty()) {
            out.printf(
                    Locale.ROOT,
                    "Verified '%s': the same inputs, model, settings, counts and alerts.%n",
                    recorded.name());
            return ExitCode.OK;
        }
        out.println("'" + recorded.name() + "' differs from its manifest:");
        differences.forEach(difference -> out.println("  " + difference));
        Misreadings.between(recorded, now, paths).forEach(cause -> out.println("Cause: " + cause + "."));
        if (now.results().equals(recorded.results())) {
            out.println("The counts and alerts are the same nonetheless.");
        }
        return ExitCode.SOFTWARE;
    }

    private Manifest storedManifest() {
        if (!data.hasStore()) {
            throw new TidewatchException(subject + " is no file, and " + data.folder() + " holds no data set.");
        }
        try (var access = data.openStore()) {
            return ManifestJson.parse(
                    DataSetName.manifestOf(access.store(), DataSetName.find(access.store(), subject)));
        }
    }

    private static List<Path> find(Manifest recorded, Path beside) {
        var found = new ArrayList<Path>();
        var missing = new ArrayList<String>();
        recorded.inputs()
                .forEach(input -> input.find(beside).ifPresentOrElse(found::add, () -> missing.add(input.name())));
        if (!missing.isEmpty()) {
            throw new TidewatchException("Inputs are missing: " + String.join(", ", missing)
                    + ". Name all of the files or their folder after the manifest, or - for standard input.");
        }
        return found;
    }

    private Manifest rerun(Manifest recorded, List<Path> paths) throws IOException {
        ScorerSettings scoring = scoringOf(recorded.model());
        try (var folder = data.open();
                var services = new Services(folder);
                var inputs = InputFiles.open(paths, folder.scratch())) {
            Replay replay = Replay.of("Verification, " + Instant.now(), recorded.settings(), scoring, inputs, null);
            return (recorded.languageIdentifier() == null ? replay.withDeclaredLanguages() : replay)
                    .withWordRules(WordRules.withId(recorded.wordRules()))
                    .runAndDiscard(
                            services,
                            new ReplayProgress(spec.commandLine().getErr(), dataSet -> {}),
                            recorded.format());
        }
    }

    private @Nullable ScorerSettings scoringOf(Manifest.@Nullable Model recorded) {
        return recorded == null ? null : model.settingsOver(recorded);
    }
}
