package org.tidewatch.sink.embedded;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.tidewatch.core.PrivateFile;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.settings.Secret;

/** The database's generated password, in a file that only its owner can read. */
final class PasswordFile {
    private static final String NAME = "password";

    private PasswordFile() {}

    static Path create(Path folder) throws IOException {
        Path file = folder.resolve(NAME);
        Files.deleteIfExists(file);
        PrivateFile.create(file);
        return Files.writeString(file, Secret.random().value(), StandardOpenOption.WRITE, StandardOpenOption.SYNC);
    }

    static String read(Path folder) throws IOException {
        Path file = folder.resolve(NAME);
        if (!Files.exists(file)) {
            throw new TidewatchException("The database's password file " + file + " is missing. Restore it, or delete "
                    + folder + " to start again with no data.");
        }
        return Files.readString(PrivateFile.repair(file)).strip();
    }
}
