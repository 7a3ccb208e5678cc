package org.tidewatch.scorer.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;

/** The files inside the scorer's jar. */
public final class BundledFiles {
    private BundledFiles() {}

    public static Optional<byte[]> find(String name) {
        try (InputStream in = BundledFiles.class.getResourceAsStream("/org/tidewatch/scorer/" + name)) {
            return in == null ? Optional.empty() : Optional.of(in.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Without comments, which start with a number sign and a space. */
    public static List<String> lines(String name) {
        return new String(find(name).orElseThrow(), UTF_8)
                .lines()
                .filter(line -> !line.startsWith("# "))
                .toList();
    }
}
