package org.tidewatch.runtime.provenance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.nio.charset.Charset;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.ingest.Pseudonyms;
import org.tidewatch.ingest.archive.content.Lines;
import org.tidewatch.ingest.authors.CohortSplit;

/** The file of cohorts that a replay is split by. */
public record CohortSource(String path, String sha256) {
    /** Checks what a manifest's file may get wrong. */
    public CohortSource {
        requireNonNull(path, "path is missing");
        requireNonNull(sha256, "sha256 is missing");
    }

    public CohortSplit open(String secret, @Nullable Charset encoding) {
        if (!of(Path.of(path)).sha256.equals(sha256)) {
            throw new TidewatchException(
                    path + ": these are not the cohorts that were recorded; the file has changed.");
        }
        return new CohortSplit(Path.of(path), encoding, new Pseudonyms(secret.getBytes(UTF_8)));
    }

    public static CohortSource of(Path file) {
        Lines.requireReadable(file);
        Manifest.Input hashed = InputFile.of(
                        file.toString(), file, file.toAbsolutePath().toString())
                .hash();
        return new CohortSource(hashed.path(), requireNonNull(hashed.sha256()));
    }
}
