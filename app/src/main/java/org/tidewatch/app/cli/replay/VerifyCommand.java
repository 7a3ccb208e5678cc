package org.tidewatch.app.cli.replay;

import java.io.File;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.tidewatch.app.cli.io.Flags;
import org.tidewatch.app.cli.io.PostFiles;
import org.tidewatch.app.cli.io.WorkDisplay;
import org.tidewatch.app.cli.options.DataOption;
import org.tidewatch.app.cli.options.DataSetName;
import org.tidewatch.app.cli.options.ModelOptions;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.work.VerifyRequest;
import org.tidewatch.core.work.VerifyResult;
import org.tidewatch.runtime.provenance.InputFiles;
import org.tidewatch.runtime.provenance.Manifest;
import org.tidewatch.runtime.provenance.ManifestJson;
import org.tidewatch.runtime.replay.Choices;
import org.tidewatch.runtime.replay.VerifyWork;
import org.tidewatch.runtime.work.Host;
import org.tidewatch.runtime.work.WorkClient;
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
    public Integer call() {
        boolean inFile = new File(subject).isFile();
        Manifest recorded = inFile ? ManifestJson.read(Path.of(subject)) : storedManifest();
        List<Path> paths = files.isEmpty()
                ? VerifyWork.inputsOf(recorded, inFile ? Path.of(subject).resolveSibling("") : Path.of(""))
                : PostFiles.in(files);
        VerifyResult result = rerun(recorded, paths);

        PrintWriter out = spec.commandLine().getOut();
        if (!result.runBy().equals(result.recordedBy())) {
            out.println("Recorded by Tidewatch " + result.recordedBy() + ", and run again by " + result.runBy() + ".");
        }
        List<String> differences = result.differences();
        if (differences.isEmpty()) {
            out.printf(
                    Locale.ROOT,
                    "Verified '%s': the same inputs, model, settings, counts and alerts.%n",
                    recorded.name());
            return ExitCode.OK;
        }
        out.println("'" + recorded.name() + "' differs from its manifest:");
        differences.forEach(difference -> out.println("  " + Flags.in(difference)));
        result.causes().forEach(cause -> out.println("Cause: " + Flags.in(cause) + "."));
        if (result.sameResults()) {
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

    private VerifyResult rerun(Manifest recorded, List<Path> paths) {
        var scoring = recorded.model() == null ? null : Choices.of(model.settingsOver(recorded.model()));
        var display = new WorkDisplay(spec.commandLine().getErr());
        try (var client = new WorkClient(data.installation(), Host.COMMAND)) {
            display.startEngines(client);
            return display.run(
                    client,
                    new VerifyRequest(
                            recorded.name(),
                            ManifestJson.write(recorded),
                            InputFiles.gather(paths, client::newInputFolder),
                            scoring));
        }
    }
}
