package org.tidewatch.runtime.pipeline;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.util.Optional;
import org.apache.commons.io.FileUtils;
import org.tidewatch.core.AtomicFile;
import org.tidewatch.core.Json;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.runtime.embedded.StateFolder;

/**
 * How far the demo's stream has come, saved before each step.
 *
 * @param start that of its history
 * @param sent Kafka has every post before this time
 * @param begun it may also have some before this time
 */
record DemoPosition(long start, long sent, long begun) {
    private static final String FILE = "demo.json";

    static Optional<DemoPosition> in(StateFolder folder) {
        try {
            return Optional.of(Json.read(Files.readAllBytes(folder.resolve(FILE)), DemoPosition.class));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw new TidewatchException("Cannot read " + folder.resolve(FILE) + ": " + e, e);
        }
    }

    static void forget(StateFolder folder) {
        FileUtils.deleteQuietly(folder.resolve(FILE).toFile());
    }

    void save(StateFolder folder) {
        AtomicFile.writeDurably(folder.resolve(FILE), Json.write(this));
    }
}
