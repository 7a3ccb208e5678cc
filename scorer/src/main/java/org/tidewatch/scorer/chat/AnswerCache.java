package org.tidewatch.scorer.chat;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.LocalDate;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.tidewatch.core.AtomicFile;
import org.tidewatch.core.Digests;
import org.tidewatch.core.Json;
import org.tidewatch.core.TidewatchException;

/**
 * Answers by the digest of their request, so that a recovery counts a post as before and pays for it once. It holds no
 * text, author or id. Each day has a folder, which is dropped after a week. Several processes may share it.
 */
public record AnswerCache(Path folder, Clock clock) {
    private static final int DAYS = 7;
    /** In the name of each file, so that a later format finds none of these. */
    private static final String FORMAT = ".1.json";

    public AnswerCache(Path folder) {
        this(folder, Clock.systemUTC());
    }

    /** An empty row says that the model gave no answer. */
    Optional<float[]> recall(String request) {
        String name = nameOf(request);
        return days().stream()
                .map(day -> day.resolve(name))
                .flatMap(file -> read(file).stream())
                .findFirst();
    }

    /** Returns the answer that stands, which is another's if that came first. */
    float[] keep(String request, float[] row) {
        Path today = days().get(DAYS - 1);
        try {
            synchronized (AnswerCache.class) {
                Optional<float[]> earlier = recall(request);
                if (earlier.isEmpty()) {
                    // A temporary file can be read by its owner alone.
                    Path draft = Files.createTempFile(Files.createDirectories(today), "", ".partial");
                    AtomicFile.write(today.resolve(nameOf(request)), draft, to -> Files.write(to, Json.write(row)));
                }
                return earlier.orElse(row);
            }
        } catch (IOException e) {
            throw new TidewatchException(
                    "Cannot keep the chat model's answers in " + folder + ". Set TIDEWATCH_CACHE to another place.", e);
        }
    }

    public void dropExpired() {
        if (!Files.isDirectory(folder)) {
            return;
        }
        String oldest = String.valueOf(days().get(0).getFileName());
        try (Stream<Path> days = Files.list(folder)) {
            days.filter(day -> {
                        String name = String.valueOf(day.getFileName());
                        return name.matches("\\d{4}-\\d\\d-\\d\\d") && name.compareTo(oldest) < 0;
                    })
                    .forEach(day -> FileUtils.deleteQuietly(day.toFile()));
        } catch (IOException e) {
            throw new TidewatchException("Cannot drop the chat model's old answers from " + folder + ".", e);
        }
    }

    /** The oldest first. */
    private List<Path> days() {
        LocalDate today = LocalDate.now(clock);
        return IntStream.rangeClosed(1 - DAYS, 0)
                .mapToObj(day -> folder.resolve(today.plusDays(day).toString()))
                .toList();
    }

    private static String nameOf(String request) {
        return HexFormat.of().formatHex(Digests.sha256().digest(request.getBytes(UTF_8))) + FORMAT;
    }

    private static Optional<float[]> read(Path file) {
        try {
            return Files.exists(file)
                    ? Optional.ofNullable(Json.read(Files.readAllBytes(file), float[].class))
                    : Optional.empty();
        } catch (IOException | UncheckedIOException e) {
            return Optional.empty();
        }
    }
}
