package org.tidewatch.runtime.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;
import org.apache.commons.io.FileUtils;
import org.tidewatch.core.AtomicFile;
import org.tidewatch.core.Digests;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.settings.ClusterSettings;
import org.tidewatch.core.settings.Secret;

/** The folder that holds an installation's data. Only its owner can enter it, and only one process can hold it. */
public final class StateFolder implements AutoCloseable {
    /** The secret from which pseudonyms are made. */
    public static final String PSEUDONYMS = "pseudonyms";

    /** The secret that opens the dashboard. */
    public static final String DASHBOARD = "dashboard";

    /** The folder of the store's server. */
    public static final String POSTGRES = "postgres";

    /** A file that is there from the start of a restore until its end. */
    public static final String RESTORING = "restoring";

    private static final String LOCK = "tidewatch.lock";

    private final Path root;
    private final FileChannel lock;
    private final ClusterSettings cluster;

    private StateFolder(Path root, FileChannel lock, ClusterSettings cluster) {
        this.cluster = cluster;
        this.root = root;
        this.lock = lock;
    }

    public static StateFolder open(Path folder) {
        return open(folder, ClusterSettings.EMBEDDED);
    }

    public static StateFolder open(Path folder, ClusterSettings cluster) {
        Path root = folder.toAbsolutePath().normalize();
        try {
            Files.createDirectories(root);
            if (holdsOtherFiles(root)) {
                throw new TidewatchException(root
                        + " holds other files. Name a new or empty folder with --data, or one that Tidewatch made.");
            }
            var permissions = Files.getFileAttributeView(root, PosixFileAttributeView.class);
            if (permissions != null) {
                permissions.setPermissions(PosixFilePermissions.fromString("rwx------"));
            }
            var state = new StateFolder(root, FileChannel.open(root.resolve(LOCK), CREATE, WRITE), cluster);
            if (state.lock.tryLock() == null) {
                state.close();
                throw new TidewatchException("Another Tidewatch process is using the state folder " + root
                        + ". Stop it, or name another folder with --data.");
            }
            if (Files.exists(root.resolve(RESTORING))) {
                state.close();
                throw new TidewatchException(
                        "A restore into " + root + " did not finish. Delete that folder, and restore again.");
            }
            FileUtils.deleteDirectory(state.scratch().toFile());
            Files.createDirectories(state.scratch());
            return state;
        } catch (IOException e) {
            throw new TidewatchException("Cannot use " + root + " as the state folder: " + e, e);
        }
    }

    public Path resolve(String name) {
        return root.resolve(name);
    }

    /** Emptied at every start. */
    public Path scratch() {
        return root.resolve("scratch");
    }

    public Path root() {
        return root;
    }

    /** The files and folders in it, but for those that only its processes need: the lock, logs and the like. */
    public List<Path> data() throws IOException {
        try (var entries = Files.list(root)) {
            return entries.filter(entry -> !entry.getFileName()
                            .toString()
                            .matches("tidewatch\\..+|scratch|identity\\.secret|lost\\+found|" + RESTORING))
                    .sorted()
                    .toList();
        }
    }

    /** What is kept elsewhere, and not in this folder. */
    public ClusterSettings cluster() {
        return cluster;
    }

    /** Tells this folder from every other, even from a copy of it, and so names the one process that holds it. */
    String identity() {
        try {
            Object file = Files.readAttributes(root.resolve(LOCK), BasicFileAttributes.class)
                    .fileKey();
            String host = String.valueOf(System.getenv("HOSTNAME"));
            return Digests.shortId(
                    secret(root, ClusterSettings.EMBEDDED, "identity"), root.toString(), String.valueOf(file), host);
        } catch (IOException e) {
            throw new TidewatchException("Cannot read " + root.resolve(LOCK) + ": " + e, e);
        }
    }

    /** A secret of this installation: one that follows from the cluster's, or else a random one, made on first use. */
    public String secret(String name) {
        return secret(root, cluster, name);
    }

    /** Reads a secret from a folder that another process may hold. */
    public static synchronized String secret(Path root, ClusterSettings cluster, String name) {
        if (cluster.secret() != null) {
            return new HmacUtils(HmacAlgorithms.HMAC_SHA_256, cluster.secret().value()).hmacHex(name);
        }
        if (!Files.exists(secretFile(root, name))) {

            AtomicFile.writeDurably(
                    secretFile(root, name), Secret.random().value().getBytes(UTF_8));
        }
        return secretIn(root, name);
    }

    private static String secretIn(Path folder, String name) {
        try {
            return Files.readString(secretFile(folder, name)).strip();
        } catch (IOException e) {
            throw new TidewatchException("Cannot read " + secretFile(folder, name) + ": " + e, e);
        }
    }

    /** Whether another process holds the folder. */
    public static boolean isInUse(Path folder) {
        try (var lock = FileChannel.open(folder.resolve(LOCK), StandardOpenOption.READ)) {
            return lock.tryLock(0, Long.MAX_VALUE, true) == null;
        } catch (OverlappingFileLockException e) {
            return true;
        } catch (IOException e) {
            // No lock file yet, or a folder that cannot be opened at all.
            return false;
        }
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }

    private static Path secretFile(Path folder, String name) {
        return folder.resolve(name + ".secret");
    }

    /** Tidewatch deletes what it finds under its own names, so it refuses a folder that holds the user's files. */
    public static boolean holdsOtherFiles(Path folder) throws IOException {
        try (var entries = Files.list(folder)) {
            return entries.anyMatch(entry -> !entry.endsWith("lost+found")) && !Files.exists(folder.resolve(LOCK));
        }
    }
}
