package org.tidewatch.sink.embedded;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.settings.Secret;

/** The database's generated password, in a file that only its owner can read. */
final class PasswordFile {
    private static final String NAME = "password";

    private PasswordFile() {}

    static Path create(Path folder) throws IOException {
        Path file = folder.resolve(NAME);
        Files.deleteIfExists(file);
        createForOwnerOnly(file);

        return Files.writeString(file, Secret.random().value(), StandardOpenOption.WRITE, StandardOpenOption.SYNC);
    }

    static String read(Path folder) throws IOException {
        Path file = folder.resolve(NAME);
        if (!Files.exists(file)) {
            throw new TidewatchException("The database's password file " + file + " is missing. Restore it, or delete "
                    + folder + " to start again with no data.");
        }
        return Files.readString(file).strip();
    }

    private static void createForOwnerOnly(Path file) throws IOException {
        if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.createFile(file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
            return;
        }
        // Windows drops the Administrators group, which may own the file, when it runs PostgreSQL: name the user.
        var user = file.getFileSystem()
                .getUserPrincipalLookupService()
                .lookupPrincipalByName(System.getProperty("user.name"));
        Files.getFileAttributeView(Files.createFile(file), AclFileAttributeView.class)
                .setAcl(List.of(AclEntry.newBuilder()
                        .setType(AclEntryType.ALLOW)
                        .setPrincipal(user)
                        .setPermissions(AclEntryPermission.values())
                        .build()));
    }
}
