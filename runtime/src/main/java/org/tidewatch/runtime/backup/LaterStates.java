package org.tidewatch.runtime.backup;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.settings.ClusterSettings;
import org.tidewatch.runtime.embedded.StateFolder;
import org.tidewatch.runtime.embedded.StoreOnly;
import org.tidewatch.sink.dump.Revocations;
import org.tidewatch.sink.embedded.EmbeddedPostgres;

/** Finds the state folders and later backups of a backup's installation, and reads their {@link Revocations}. */
record LaterStates(BackupFile backup, StateFolder target, Consumer<String> notices) {
    private static final String MEMBER = Contents.STORE + Revocations.TABLE;

    /** By their place. One that is named must be readable. One that is only found may be the reason for the restore. */
    Map<Path, byte[]> read(List<Path> named) throws IOException {
        var read = new LinkedHashMap<Path, byte[]>();
        for (Path path : named) {
            read.put(
                    path.toAbsolutePath().normalize(),
                    revocationsIn(path)
                            .orElseThrow(() -> new TidewatchException(
                                    path + " is from a release that kept no list of erasures. Leave it out.")));
        }
        for (Path path : found()) {
            try {
                if (!read.containsKey(path)) {
                    revocationsIn(path).ifPresent(rows -> read.put(path, rows));
                }
            } catch (TidewatchException e) {
                notices.accept("The erasures in " + path + " cannot be read. " + e.getMessage());
            }
        }
        return read;
    }

    /** Looks beside the backup, the new folder and the old one, which is where a folder is usually moved to. */
    private List<Path> found() throws IOException {
        var places = new ArrayList<>(List.of(backup.path(), target.root()));
        Origin origin = backup.contents().origin();
        if (origin != null) {
            places.add(Path.of(origin.folder()));
        }
        var nearby = new LinkedHashSet<Path>();
        for (Path place : places) {
            File[] entries = place.resolveSibling("").toFile().listFiles();
            Stream.of(Objects.requireNonNullElse(entries, new File[0]))
                    .map(entry -> entry.toPath().normalize())
                    .sorted()
                    .forEach(nearby::add);
        }
        nearby.removeAll(List.of(backup.path().normalize(), target.root()));
        String installation = backup.installation();
        return nearby.stream().filter(path -> isLater(path, installation)).toList();
    }

    private boolean isLater(Path path, @Nullable String installation) {
        try {
            if (Files.isDirectory(path)) {
                return StoreOnly.hasDataIn(path) && isSame(Origin.of(path, ClusterSettings.EMBEDDED), installation);
            }
            try (var other = BackupFile.open(path, name -> false)) {
                Origin origin = other.contents().origin();
                return origin != null
                        && isSame(origin, installation)
                        && !timeOf(other).isBefore(timeOf(backup));
            }
        } catch (IOException | TidewatchException anotherFile) {
            return false;
        }
    }

    /** By the secret or, where one has none or keeps it in its settings, by the folder's path. */
    private boolean isSame(Origin other, @Nullable String installation) {
        if (installation != null && other.installation() != null) {
            return installation.equals(other.installation());
        }
        Origin own = backup.contents().origin();
        return own != null && own.folder().equals(other.folder());
    }

    private static Instant timeOf(BackupFile file) {
        return Instant.parse(file.contents().created());
    }

    private static Optional<byte[]> revocationsIn(Path path) throws IOException {
        if (Files.isDirectory(path)) {
            return revocationsInFolder(path);
        }
        try (var later = BackupFile.open(path, MEMBER::equals)) {
            if (!later.contents().sha256().containsKey(MEMBER)) {
                return Optional.empty();
            }
            try (InputStream in = later.read(MEMBER)) {
                return Optional.of(in.readAllBytes());
            }
        }
    }

    private static Optional<byte[]> revocationsInFolder(Path folder) throws IOException {
        if (!StoreOnly.hasDataIn(folder)) {
            throw new TidewatchException(folder + " is no state folder with a store of its own. For an external"
                    + " database, back up its results and name that file.");
        }
        Path home = folder.resolve(StateFolder.POSTGRES);
        if (!EmbeddedPostgres.isShareable(home)) {
            // Release 0.1.0 is running there.
            return Optional.empty();
        }
        try (var postgres = EmbeddedPostgres.start(home)) {
            var rows = new ByteArrayOutputStream();
            return Revocations.copyFrom(postgres.database(), rows) ? Optional.of(rows.toByteArray()) : Optional.empty();
        }
    }
}
