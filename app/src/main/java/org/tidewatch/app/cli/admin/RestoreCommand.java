package org.tidewatch.app.cli.admin;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.tidewatch.app.cli.io.WorkDisplay;
import org.tidewatch.app.cli.options.DataOption;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.work.ErasureRequest;
import org.tidewatch.runtime.backup.BackupFile;
import org.tidewatch.runtime.backup.Contents;
import org.tidewatch.runtime.backup.Restore;
import org.tidewatch.runtime.embedded.Precedence;
import org.tidewatch.runtime.embedded.StateFolder;
import org.tidewatch.runtime.work.Host;
import org.tidewatch.runtime.work.WorkClient;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "restore", description = "Sets up a new state folder and store from a backup. It overwrites nothing.")
public final class RestoreCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "FILE", description = "What 'tidewatch backup' wrote.")
    private Path file;

    @Option(names = "--results", description = "Restores only the results. The live data set becomes a finished one.")
    private boolean results;

    @Option(names = "--check", description = "Only tries the restore, in a temporary folder that it deletes again.")
    private boolean check;

    @Option(
            names = "--later",
            paramLabel = "PATH",
            description = "The old state folder or a later backup, whose erasures and revoked tokens are applied again."
                    + " Those beside FILE or beside the old or the new folder are found without it.")
    private List<Path> later = new ArrayList<>();

    @Mixin
    private DataOption data;

    @Override
    public void run() {
        PrintWriter err = spec.commandLine().getErr();
        try (BackupFile backup = BackupFile.open(file)) {
            Contents contents = backup.contents();
            err.println("%s is whole: a backup of %s, made at %s by Tidewatch %s."
                    .formatted(
                            file,
                            contents.full() ? "everything" : "results",
                            contents.created(),
                            contents.tidewatch()));
            boolean all = contents.full() && !results;
            if (check) {
                Restore.rehearse(backup, all);
                err.println("It was restored on trial, with no fault.");
            } else {
                restore(backup, all, err).ifPresent(request -> erase(request, err));
            }
        } catch (IOException | UncheckedIOException e) {
            throw new TidewatchException("The restore failed: " + ExceptionUtils.getRootCauseMessage(e), e);
        }
    }

    private Optional<ErasureRequest> restore(BackupFile backup, boolean all, PrintWriter err) throws IOException {
        try (StateFolder folder = data.installation().take(Precedence.SOLE)) {
            var restore = new Restore(backup, folder, later, err::println);
            if (all) {
                return restore.all();
            }
            restore.results();
            return Optional.empty();
        }
    }

    /** With an external database, only the processes of the live run can do it. */
    private void erase(ErasureRequest request, PrintWriter err) {
        if (data.cluster().postgres() != null) {
            err.println("The live run carries out the erasures when it starts.");
            return;
        }
        try (var client = new WorkClient(data.installation(), Host.COMMAND)) {
            new WorkDisplay(err).run(client, request);
            err.println("The erasures are carried out.");
        } catch (TidewatchException e) {
            throw new TidewatchException(
                    "The backup is restored, but the next run must finish the erasures: " + e.getMessage(), e);
        }
    }
}
