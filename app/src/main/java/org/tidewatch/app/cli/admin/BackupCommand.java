package org.tidewatch.app.cli.admin;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.tidewatch.app.cli.io.FileFormat;
import org.tidewatch.app.cli.io.OutputFile;
import org.tidewatch.app.cli.options.DataOption;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.runtime.backup.Backup;
import org.tidewatch.runtime.backup.Origin;
import org.tidewatch.runtime.embedded.FolderInUse;
import org.tidewatch.runtime.embedded.Precedence;
import org.tidewatch.runtime.embedded.StateFolder;
import org.tidewatch.runtime.embedded.StoreOnly;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "backup", description = "Saves the installation in one ZIP file, from which a live run carries on.")
public final class BackupCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "FILE", description = "A new file, outside the state folder.")
    private Path file;

    @Option(
            names = "--results",
            description = "Saves only the counts, the alerts and the team's work, with no post and no secret."
                    + " A live run does not pause for it.")
    private boolean results;

    @Mixin
    private DataOption data;

    @Override
    public void run() {
        requireNewFile();
        if (!data.hasStore()) {
            throw new TidewatchException(data.place() + " holds nothing to save. Name another folder with --data.");
        }
        try {
            save();
            spec.commandLine()
                    .getErr()
                    .printf("Saved %s (%s). %s%n", file, FileUtils.byteCountToDisplaySize(Files.size(file)), caution())
                    .flush();
        } catch (IOException | UncheckedIOException e) {
            throw new TidewatchException("No backup was made: " + ExceptionUtils.getRootCauseMessage(e), e);
        }
    }

    private void save() throws IOException {
        if (results) {
            try (StoreOnly access = data.openStore()) {
                Backup.ofResults(access.store(), Origin.of(data.folder(), data.cluster()), file);
            }
        } else if (data.cluster().postgres() != null && StateFolder.isInUse(data.folder())) {
            throw Backup.stillRunning();
        } else {
            if (StateFolder.isInUse(data.folder())) {
                spec.commandLine().getErr().println("Asking the Tidewatch that is running to pause for the backup.");
            }
            try (StateFolder folder = data.installation().take(Precedence.SOLE)) {
                Backup.ofAll(folder, file);
            } catch (FolderInUse e) {
                throw Backup.stillRunning();
            }
        }
    }

    private String caution() {
        if (results) {
            return "It holds results alone, so a live run cannot carry on from it.";
        }
        return "It is not encrypted, and holds masked posts and the secret of their pseudonyms."
                + (data.cluster().kafka() == null
                        ? ""
                        : " It lacks the external Kafka, so a live run carries on from it only while that is unchanged.");
    }

    private void requireNewFile() {
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            throw new TidewatchException(file + " exists. Name a new file.");
        }
        if (file.toAbsolutePath()
                .normalize()
                .startsWith(data.folder().toAbsolutePath().normalize())) {
            throw new TidewatchException(file + " is in the state folder, and would be lost with it.");
        }
        OutputFile.requireWritable(List.of(), OutputFile.named("backup", file, FileFormat.ZIP));
    }
}
