package org.tidewatch.sink.embedded;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.tidewatch.core.AtomicFile;

/** Builds a folder under another name and then renames it, so that a half-built one is never taken for finished. */
final class Staging {
    private static final String PREFIX = "unfinished-";

    private Staging() {}

    static void build(Path target, AtomicFile.Content content) throws IOException {
        // A fresh name each time, as a killed run's initdb may still be writing to the last one.
        Path draft = Files.createTempDirectory(requireNonNull(target.getParent()), PREFIX);
        AtomicFile.write(target, draft, content);
    }

    static void removeLeftovers(Path folder) throws IOException {
        try (var leftovers = Files.newDirectoryStream(folder, PREFIX + "*")) {
            leftovers.forEach(leftover -> FileUtils.deleteQuietly(leftover.toFile()));
        }
    }
}
