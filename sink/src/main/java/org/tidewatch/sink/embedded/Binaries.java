package org.tidewatch.sink.embedded;

import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.io.file.PathUtils;
import org.tidewatch.core.Prepared;
import org.tidewatch.core.TidewatchException;
import org.tukaani.xz.XZInputStream;

/** The PostgreSQL distribution for this platform, which Maven puts on the class path as an archive. */
public final class Binaries {
    private static final int OWNER_MAY_EXECUTE = 0b001_000_000;

    private Binaries() {}

    /**
     * Unpacks on first use, and returns the folder that holds the programs. That takes over a second, so what the build
     * has unpacked among its prepared files is copied instead.
     */
    public static Path unpackedIn(Path folder) throws IOException {
        URL archive = archiveFor(System.getProperty("os.name"), System.getProperty("os.arch"));
        // The archive states no version, so its size tells one release from the next.
        Path target = folder.resolve("server-" + archive.openConnection().getContentLengthLong());
        if (!Files.exists(target)) {
            Optional<Path> prepared = Prepared.find(String.valueOf(target.getFileName()));
            Staging.build(target, draft -> {
                if (prepared.isPresent()) {
                    PathUtils.copyDirectory(prepared.get(), draft, LinkOption.NOFOLLOW_LINKS);
                } else {
                    unpack(archive, draft);
                }
            });
        }
        return target.resolve("bin");
    }

    /** Takes the names that Java gives a system and a processor, and fails if this build has nothing for them. */
    public static URL archiveFor(String os, String arch) {
        String family =
                os.startsWith("Mac") ? "darwin" : os.replaceFirst(" .*", "").toLowerCase(Locale.ROOT);
        String processor =
                switch (arch) {
                    case "aarch64" -> "arm_64";
                    case "amd64" -> "x86_64";
                    default -> arch;
                };
        URL archive = Binaries.class.getResource("/postgres-%s-%s.txz".formatted(family, processor));
        if (archive == null) {
            throw new TidewatchException("This build has no PostgreSQL for " + os + " on " + arch
                    + ". Build Tidewatch on the machine that runs it: Linux x64 or Arm, macOS Arm, or Windows x64.");
        }
        return archive;
    }

    private static void unpack(URL archive, Path target) throws IOException {
        try (var tar = new TarArchiveInputStream(new XZInputStream(new BufferedInputStream(archive.openStream())))) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                if (entry.isDirectory()) {
                    continue;
                }
                Path file = entry.resolveIn(target);
                Files.createDirectories(requireNonNull(file.getParent()));
                if (entry.isSymbolicLink()) {
                    Files.createSymbolicLink(file, Path.of(entry.getLinkName()));
                } else {
                    Files.copy(tar, file);
                    if ((entry.getMode() & OWNER_MAY_EXECUTE) != 0
                            && !file.toFile().setExecutable(true)) {
                        throw new IOException("Cannot make " + file + " executable");
                    }
                }
            }
        }
    }
}
