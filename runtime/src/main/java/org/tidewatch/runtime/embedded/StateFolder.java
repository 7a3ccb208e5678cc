package org.tidewatch.runtime.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Optional;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;
import org.apache.commons.io.FileUtils;
import org.tidewatch.core.AtomicFile;
import org.tidewatch.core.Digests;
import org.tidewatch.core.PrivateFile;
import org.tidewatch.core.Setting;
import org.tidewatch.core.SettingFault;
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

    /** The setting that names the folder. */
    public static final Setting DATA = new Setting("data");

    private static final String LOCK = FolderLock.FILE;
    private static final String SECRET = ".secret";

    private final Path root;
    private final FolderLock lock;
    private final ClusterSettings cluster;

    private StateFolder(Path root, FolderLock lock, ClusterSettings cluster) {
        this.cluster = cluster;
        this.root = root;
        this.lock = lock;
    }

    public static StateFolder open(Path folder) {
        return open(folder, ClusterSettings.EMBEDDED);
    }

    public static StateFolder open(Path folder, ClusterSettings cluster) {
        return open(folder, cluster, Precedence.SOLE);
    }

    /**
     * Takes the folder, from a holder of lower precedence if need be.
     *
     * @throws FolderInUse if the holder keeps it
     */
    public static StateFolder open(Path folder, ClusterSettings cluster, Precedence precedence) {
        Path root = prepare(folder);
        try {
            return held(root, FolderLock.take(root, precedence).orElseThrow(() -> new FolderInUse(root)), cluster);
        } catch (IOException e) {
            throw unusable(root, e);
        }
    }

    /** Takes the folder to do queued work, unless another process holds it or waits for it. */
    public static Optional<StateFolder> ifFree(Path folder, ClusterSettings cluster) {
        Path root = prepare(folder);
        try {
            Optional<FolderLock> lock = FolderLock.ifFree(root, Precedence.WORK);
            return lock.isEmpty() ? Optional.empty() : Optional.of(held(root, lock.get(), cluster));
        } catch (IOException e) {
            throw unusable(root, e);
        }
    }

    /** Makes or checks the folder without taking it, and returns its absolute path. */
    public static Path prepare(Path folder) {
        Path root = folder.toAbsolutePath().normalize();
        try {
            Files.createDirectories(root);
            if (holdsOtherFiles(root)) {
                throw new SettingFault(
                        DATA,
                        root + " holds other files. Name a new or empty folder with " + DATA
                                + ", or one that Tidewatch made.");
            }
            var permissions = Files.getFileAttributeView(root, PosixFileAttributeView.class);
            if (permissions != null) {
                permissions.setPermissions(PosixFilePermissions.fromString("rwx------"));
            }
            root.resolve(LOCK).toFile().createNewFile();
            try (var secrets = Files.newDirectoryStream(root, StateFolder::isSecret)) {
                for (Path secret : secrets) {
                    PrivateFile.repair(secret);
                }
            }
        } catch (IOException e) {
            throw unusable(root, e);
        }
        if (Files.exists(root.resolve(RESTORING))) {
            throw isInUse(root)
                    ? new FolderInUse(root)
                    : new TidewatchException(
                            "A restore into " + root + " did not finish. Delete that folder, and restore again.");
        }
        return root;
    }

    private static StateFolder held(Path root, FolderLock lock, ClusterSettings cluster) throws IOException {
        var state = new StateFolder(root, lock, cluster);
        try {
            FileUtils.deleteDirectory(state.scratch().toFile());
            Files.createDirectories(state.scratch());
        } catch (IOException e) {
            state.close();
            throw e;
        }
        return state;
    }

    private static TidewatchException unusable(Path root, IOException cause) {
        return new TidewatchException("Cannot use " + root + " as the state folder: " + cause, cause);
    }

    /** Whether a process of higher precedence waits for this one to close the folder. */
    public boolean isWanted() {
        return lock.isWanted();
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
        return identityOf(root);
    }

    static String identityOf(Path root) {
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
            makeSecret(root, name);
        }
        return secretIn(root, name);
    }

    /** Whether {@link #secret} would find it made. */
    public static boolean hasSecret(Path root, ClusterSettings cluster, String name) {
        return cluster.secret() != null || Files.exists(secretFile(root, name));
    }

    /** Two processes that start together must end up with the same one. */
    private static void makeSecret(Path root, String name) {
        try (var turn =
                FileChannel.open(Files.createDirectories(root).resolve("tidewatch.secrets.lock"), CREATE, WRITE)) {
            turn.lock();
            if (!Files.exists(secretFile(root, name))) {
                AtomicFile.writePrivately(
                        secretFile(root, name), Secret.random().value().getBytes(UTF_8));
            }
        } catch (IOException e) {
            throw unusable(root, e);
        }
    }

    private static String secretIn(Path folder, String name) {
        try {
            return Files.readString(PrivateFile.repair(secretFile(folder, name)))
                    .strip();
        } catch (IOException e) {
            throw new TidewatchException("Cannot read " + secretFile(folder, name) + ": " + e, e);
        }
    }

    /** Whether another process holds the folder. */
    public static boolean isInUse(Path folder) {
        return FolderLock.isHeld(folder);
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }

    public static boolean isSecret(Path file) {
        return file.toString().endsWith(SECRET);
    }

    private static Path secretFile(Path folder, String name) {
        return folder.resolve(name + SECRET);
    }

    /** Tidewatch deletes what it finds under its own names, so it refuses a folder that holds the user's files. */
    public static boolean holdsOtherFiles(Path folder) throws IOException {
        try (var entries = Files.list(folder)) {
            return entries.anyMatch(entry -> !entry.endsWith("lost+found")) && !Files.exists(folder.resolve(LOCK));
        }
    }
}
