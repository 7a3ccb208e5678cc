package org.tidewatch.runtime.work;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.work.PostFile;
import org.tidewatch.core.work.WorkRequest;

/** Copies of pipes and uploads. They hold unmasked posts, so they go as soon as they can, and no backup has them. */
record InputFolders(Path root) {
    private static final Duration UNUSED_LIFE = Duration.ofDays(1);

    static InputFolders in(Path stateFolder) {
        return new InputFolders(stateFolder.toAbsolutePath().normalize().resolve("tidewatch.inputs"));
    }

    Path create() {
        try {
            return Files.createDirectories(root.resolve(UUID.randomUUID().toString()));
        } catch (IOException e) {
            throw new TidewatchException("Cannot make a folder in " + root + ": " + e, e);
        }
    }

    Optional<Path> find(String name) {
        return Optional.of(name)
                .filter(given -> given.matches("[0-9a-f-]{36}"))
                .map(root::resolve)
                .filter(Files::isDirectory);
    }

    /** Leaves any file that is not in one of these folders. */
    void deleteThoseOf(WorkRequest<?> request) {
        for (File folder : folders()) {
            if (request.usesUp().stream().anyMatch(file -> isIn(file, folder))) {
                FileUtils.deleteQuietly(folder);
            }
        }
    }

    /** Deletes the old ones that none of these requests names. They are given as JSON. */
    void sweep(List<String> pending) {
        Instant old = Instant.now().minus(UNUSED_LIFE);
        for (File folder : folders()) {
            if (pending.stream().noneMatch(request -> request.contains(folder.getName()))
                    && Stream.concat(Stream.of(folder), children(folder).stream())
                            .allMatch(file -> file.lastModified() < old.toEpochMilli())) {
                FileUtils.deleteQuietly(folder);
            }
        }
    }

    /** By the folder's random name, since another process may reach the state folder by another path. */
    private static boolean isIn(PostFile file, File folder) {
        return Path.of(file.path()).resolveSibling("").endsWith(folder.getName());
    }

    private List<File> folders() {
        return children(root.toFile());
    }

    private static List<File> children(File folder) {
        return Stream.ofNullable(folder.listFiles()).flatMap(Arrays::stream).toList();
    }
}
