package org.tidewatch.app.cli.admin;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.tidewatch.app.cli.options.DataOption;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.runtime.backup.BackupFile;
import org.tidewatch.runtime.backup.Contents;
import org.tidewatch.runtime.backup.Restore;
import org.tidewatch.runtime.embedded.Precedence;
import org.tidewatch.runtime.embedded.StateFolder;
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

    @Option(names = "--check", description = "Only checks that the file is whole, and says what it is.")
    private boolean check;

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
            if (check) {
                return;
            }
            try (StateFolder folder = data.installation().take(Precedence.SOLE)) {
                var restore = new Restore(backup, folder, err::println);
                if (results || !contents.full()) {
                    restore.results();
                } else {
                    restore.all();
                }
            }
        } catch (IOException | UncheckedIOException e) {
            throw new TidewatchException("The restore failed: " + ExceptionUtils.getRootCauseMessage(e), e);
        }
    }
}
