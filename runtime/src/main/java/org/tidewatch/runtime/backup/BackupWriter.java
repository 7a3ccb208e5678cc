package org.tidewatch.runtime.backup;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Digests;
import org.tidewatch.core.Json;
import org.tidewatch.runtime.provenance.Manifest;
import org.tidewatch.sink.dump.StoreLayout;

/** Writes the members of a backup, and then its {@link Contents}. */
final class BackupWriter {
    private final ZipOutputStream zip;
    private final @Nullable Origin origin;
    private final Instant created = Instant.now().truncatedTo(ChronoUnit.SECONDS);
    private final Map<String, String> sha256 = new TreeMap<>();

    BackupWriter(OutputStream file, @Nullable Origin origin) {
        this.origin = origin;
        zip = new ZipOutputStream(new BufferedOutputStream(file, 1 << 16));
        zip.setLevel(Deflater.BEST_SPEED);
    }

    OutputStream open(String name) throws IOException {
        zip.putNextEntry(new ZipEntry(name));
        MessageDigest digest = Digests.sha256();
        return new BufferedOutputStream(new DigestOutputStream(zip, digest), 1 << 16) {
            @Override
            public void close() throws IOException {
                flush();
                zip.closeEntry();
                sha256.put(name, HexFormat.of().formatHex(digest.digest()));
            }
        };
    }

    /** Adds a file, or all files in a folder, under the prefix and its own name. */
    void add(String prefix, Path top) throws IOException {
        try (var tree = Files.walk(top, FileVisitOption.FOLLOW_LINKS)) {
            for (Path path : tree.filter(Files::isRegularFile).sorted().toList()) {
                Path name = top.getFileName().resolve(top.relativize(path));
                try (OutputStream out = open(prefix + FilenameUtils.separatorsToUnix(name.toString()))) {
                    Files.copy(path, out);
                }
            }
        }
    }

    void finish(boolean full, StoreLayout store, @Nullable Map<String, String> externalKafka) throws IOException {
        zip.putNextEntry(new ZipEntry(Contents.NAME));
        zip.write(Json.write(new Contents(
                Contents.FORMAT,
                Manifest.thisVersion(),
                created.toString(),
                full,
                store,
                externalKafka,
                origin,
                sha256)));
        zip.finish();
        zip.flush();
    }
}
