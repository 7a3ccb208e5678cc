package org.tidewatch.scorer.files;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;
import org.tidewatch.core.AtomicFile;
import org.tidewatch.core.Json;

/** Results that are slow to work out and always the same, kept in a folder. Losing it costs only time. */
public record ResultCache(Path folder) {
    /** The kept result, or else a new one. Its name must change with everything that it depends on. */
    public <T> T recall(String name, Class<T> type, Supplier<T> work) {
        Path file = folder.resolve(name + ".json");
        return read(file, type).orElseGet(() -> keep(file, work.get()));
    }

    private static <T> Optional<T> read(Path file, Class<T> type) {
        try {
            return Optional.ofNullable(Json.read(Files.readAllBytes(file), type));
        } catch (IOException | UncheckedIOException e) {
            return Optional.empty();
        }
    }

    private <T> T keep(Path file, T result) {
        try {
            Path draft = Files.createTempFile(Files.createDirectories(folder), "draft", null);
            AtomicFile.write(file, draft, to -> Files.write(to, Json.write(result)));
        } catch (IOException e) {
            LoggerFactory.getLogger(ResultCache.class).warn("Cannot keep {}: {}", file, e.toString());
        }
        return result;
    }
}
