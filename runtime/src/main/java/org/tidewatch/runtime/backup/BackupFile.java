package org.tidewatch.runtime.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.EOFException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Formats;
import org.tidewatch.core.Json;
import org.tidewatch.core.PrivateFile;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.runtime.embedded.StateFolder;

/** A backup that has been read and found whole. */
public final class BackupFile implements AutoCloseable {
    private final ZipFile zip;
    private final Contents contents;

    private BackupFile(ZipFile zip, Contents contents) {
        this.zip = zip;
        this.contents = contents;
    }

    public static BackupFile open(Path path) {
        return open(path, name -> true);
    }

    /** Checks only the members that the caller will read. */
    static BackupFile open(Path path, Predicate<String> wanted) {
        if (!Files.isRegularFile(path)) {
            throw new TidewatchException(path + (Files.exists(path) ? " is not a file." : " does not exist."));
        }
        ZipFile zip = null;
        try {
            zip = new ZipFile(path.toFile());
            var backup = new BackupFile(zip, contentsOf(zip));
            backup.verify(wanted);
            zip = null;
            return backup;
        } catch (ZipException | EOFException | UncheckedIOException e) {
            throw new TidewatchException(
                    path + " is damaged, cut short, or no backup of Tidewatch (" + e.getMessage() + ").", e);
        } catch (IOException e) {
            throw new TidewatchException("Cannot read " + path + ": " + e.getMessage(), e);
        } finally {
            IOUtils.closeQuietly(zip);
        }
    }

    public Contents contents() {
        return contents;
    }

    Path path() {
        return Path.of(zip.getName()).toAbsolutePath();
    }

    /** See {@link Origin}. For a full backup of release 0.1.0, it follows from the secret in it. */
    @Nullable
    String installation() throws IOException {
        if (contents.origin() != null) {
            return contents.origin().installation();
        }
        String secret = Contents.STATE + StateFolder.PSEUDONYMS + ".secret";
        if (!contents.sha256().containsKey(secret)) {
            return null;
        }
        try (InputStream in = read(secret)) {
            return Origin.installationWith(new String(in.readAllBytes(), UTF_8).strip());
        }
    }

    /** The names of the members that begin with the prefix, without it. */
    List<String> namesUnder(String prefix) {
        return contents.sha256().keySet().stream()
                .filter(name -> name.startsWith(prefix))
                .map(name -> name.substring(prefix.length()))
                .toList();
    }

    InputStream read(String name) throws IOException {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
        return zip.getInputStream(entryOf(zip, name));
    }

    /** Returns once the new file is on disk. */
    void extract(String name, Path to) throws IOException {
        FileUtils.createParentDirectories(to.toFile());
        Path created = StateFolder.isSecret(to) ? PrivateFile.create(to) : Files.createFile(to);
        try (InputStream in = read(name);
                var out = new FileOutputStream(created.toFile())) {
            in.transferTo(out);
            out.getFD().sync();
        }
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }

    /** Looks at the format first, because a later one may have any other fields. */
    private static Contents contentsOf(ZipFile zip) throws IOException {
        ZipEntry entry = entryOf(zip, Contents.NAME);
        try (InputStream in = zip.getInputStream(entry)) {
            byte[] json = in.readAllBytes();
            var checksum = new CRC32();
            checksum.update(json);
            if (checksum.getValue() != entry.getCrc()) {
                throw new ZipException(Contents.NAME + " has changed");
            }
            Formats.requireKnown(
                    zip.getName(),
                    Json.read(json, JsonNode.class).path("format").asInt(),
                    Contents.FORMAT);
            return Json.read(json, Contents.class);
        }
    }

    private void verify(Predicate<String> wanted) throws IOException {
        for (var member : contents.sha256().entrySet()) {
            String name = member.getKey();
            if (Stream.of(name.split("[/\\\\]", -1)).anyMatch(part -> part.matches("\\.{0,2}"))) {
                throw new ZipException(name + " lies outside its folder");
            }
            if (!wanted.test(name)) {
                continue;
            }
            try (InputStream in = read(name)) {
                if (!DigestUtils.sha256Hex(in).equals(member.getValue())) {
                    throw new ZipException(name + " has changed");
                }
            }
        }
    }

    private static ZipEntry entryOf(ZipFile zip, String name) throws ZipException {
        ZipEntry entry = zip.getEntry(name);
        if (entry == null) {
            throw new ZipException("it lacks " + name);
        }
        return entry;
    }
}
