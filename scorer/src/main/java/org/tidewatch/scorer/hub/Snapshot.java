package org.tidewatch.scorer.hub;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.net.ConnectException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import javax.net.ssl.SSLException;
import org.tidewatch.core.AtomicFile;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.http.NetworkErrors;
import org.tidewatch.scorer.files.ModelFolder;
import org.tidewatch.scorer.hub.HubClient.Listing;

/**
 * One commit of a model, in the cache that the Hub's own clients share. A file is fetched when it is first asked for,
 * and its absence is noted too, so a model that has loaded once needs no network again.
 */
public final class Snapshot {
    /** A file lock keeps out other processes, and fails among the threads of one. */
    private static final Object ONE_DOWNLOAD = new Object();

    /** How long a mirror's word that it lacks a file is taken. */
    private static final Duration DOUBTFUL_ABSENCE = Duration.ofMinutes(10);

    private final String model;
    private final HubSettings settings;
    private final Consumer<String> notices;
    private final HubClient client;
    private final Path root;
    private final String commit;

    /** Finds the commit of a revision, which is a branch, a tag or a commit. */
    public Snapshot(String model, String revision, HubSettings settings, Consumer<String> notices) {
        this.model = model;
        this.settings = settings;
        this.notices = notices;
        this.client = new HubClient(settings, notices);
        this.root = rootOf(model, settings);
        try {
            this.commit = isCommit(revision) ? revision : resolve(revision);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** The folder of a revision, if the cache knows it. */
    public static Optional<Path> cached(String model, String revision, HubSettings settings) {
        Path root = rootOf(model, settings);
        return (isCommit(revision) ? Optional.of(revision) : lastSeen(root, revision))
                .map(root.resolve("snapshots")::resolve)
                .filter(Files::isDirectory);
    }

    public String commit() {
        return commit;
    }

    public ModelFolder folder() {
        return ModelFolder.of(model, this::find, this::requireKnownAbsent);
    }

    /**
     * Refuses a cached file that has changed since it was fetched. Its blob is named by its checksum.
     *
     * @param sha256 of its present contents
     */
    public static void requireIntact(Path file, String sha256) {
        try {
            Path blob = file.toRealPath();
            String tag = String.valueOf(blob.getFileName());
            if (isCommit(tag)
                    ? !Download.matchesTag(blob, tag)
                    : tag.length() == sha256.length() && !tag.equals(sha256)) {
                throw new TidewatchException("%s in the Hub's cache is corrupt. Delete %s to have it fetched again."
                        .formatted(file.getFileName(), blob));
            }
        } catch (IOException e) {
            throw new TidewatchException("Cannot read " + file + ": " + e, e);
        }
    }

    static boolean isCommit(String revision) {
        return revision.matches("[0-9a-f]{40}");
    }

    private String resolve(String revision) throws IOException {
        Optional<String> last = lastSeen(root, revision);
        if (settings.offline()) {
            return last.orElseThrow(this::notCached);
        }
        Optional<Listing> config;
        try {
            config = client.describe(model, revision, ModelFolder.CONFIG).listing();
        } catch (IOException e) {
            String known = last.orElseThrow(() -> failure(e));
            notices.accept("Cannot reach the Hub (%s); using the cached %s@%s".formatted(reason(e), model, known));
            return known;
        }
        String found = config.orElseThrow(this::notOnHub).commit();
        if (!last.equals(Optional.of(found))) {
            Path ref = root.resolve("refs").resolve(revision);
            Path draft = createParent(ref).resolve(UUID.randomUUID() + ".incomplete");
            AtomicFile.write(ref, draft, file -> Files.writeString(file, found));
        }
        return found;
    }

    private Optional<Path> find(String name) {
        Path file = root.resolve("snapshots").resolve(commit).resolve(name);
        Path doubtful = absenceOf(name, false);
        boolean config = name.equals(ModelFolder.CONFIG);
        if (Files.exists(file)) {
            return Optional.of(file);
        }
        if (settings.offline() && config) {
            throw notCached();
        }
        if (settings.offline() || (!config && (Files.exists(absenceOf(name, true)) || isRecent(doubtful)))) {
            return Optional.empty();
        }
        try {
            HubClient.Answer answer = ask(name, doubtful);
            Optional<Listing> listing = answer.listing();
            if (listing.isPresent()) {
                fetch(listing.get(), name, file);
            } else if (config) {
                throw notOnHub();
            } else {
                Path absence = absenceOf(name, answer.certain());
                createParent(absence);
                Files.write(absence, new byte[0]);
                Files.setLastModifiedTime(absence, FileTime.fromMillis(System.currentTimeMillis()));
            }
            return listing.map(found -> file);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** A mirror that is out of reach keeps its last word, so that the model still loads. */
    private HubClient.Answer ask(String name, Path doubtful) throws IOException {
        try {
            return client.describe(model, commit, name);
        } catch (IOException e) {
            if (Files.exists(doubtful)) {
                return new HubClient.Answer(Optional.empty(), false);
            }
            throw e;
        }
    }

    private Path absenceOf(String name, boolean certain) {
        return root.resolve(certain ? ".no_exist" : ".not_on_mirror")
                .resolve(commit)
                .resolve(name);
    }

    private static boolean isRecent(Path note) {
        return note.toFile().lastModified() > System.currentTimeMillis() - DOUBTFUL_ABSENCE.toMillis();
    }

    /** Offline, a file that nobody has asked for may well exist. */
    private void requireKnownAbsent(String name) {
        if (!Files.exists(absenceOf(name, true)) && !Files.exists(absenceOf(name, false))) {
            throw notCached(name + " of " + model);
        }
    }

    private void fetch(Listing listing, String name, Path link) throws IOException {
        Path blob = root.resolve("blobs").resolve(listing.tag());
        Path lock =
                settings.cache().resolve(".locks").resolve(root.getFileName()).resolve(listing.tag() + ".lock");
        createParent(blob);
        createParent(lock);
        synchronized (ONE_DOWNLOAD) {
            try (FileChannel held = FileChannel.open(lock, CREATE, WRITE)) {
                if (held.tryLock() == null) {
                    notices.accept("Waiting for another process that is downloading " + model);
                    held.lock();
                }
                if (!Files.exists(blob)) {
                    new Download(client, listing, name + " of " + model, notices).to(blob);
                }
                if (!Files.exists(link)) {
                    Files.deleteIfExists(link);
                    Files.createSymbolicLink(link, createParent(link).relativize(blob));
                }
            }
        }
    }

    private static Path rootOf(String model, HubSettings settings) {
        return settings.cache().resolve("models--" + model.replace("/", "--"));
    }

    private static Optional<String> lastSeen(Path root, String revision) {
        try {
            return Optional.of(Files.readString(root.resolve("refs").resolve(revision))
                            .strip())
                    .filter(Snapshot::isCommit);
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private static Path createParent(Path file) throws IOException {
        return Files.createDirectories(file.resolveSibling(""));
    }

    private TidewatchException notOnHub() {
        return new TidewatchException("Cannot fetch %s: it is no folder, and %s has no %s for that name and revision."
                .formatted(model, settings.endpoint().getHost(), ModelFolder.CONFIG));
    }

    private TidewatchException notCached() {
        return notCached(model);
    }

    private TidewatchException notCached(String what) {
        return new TidewatchException(("%s has not been fetched into %s. Run 'tidewatch models fetch %s' without"
                        + " HF_HUB_OFFLINE; if there is no network, do so elsewhere and copy the cache.")
                .formatted(what, settings.cache(), model));
    }

    private TidewatchException failure(IOException e) {
        if (e instanceof FileSystemException) {
            return new TidewatchException(
                    "Cannot keep %s in %s: %s. Set HF_HOME to a folder that you can write to."
                            .formatted(model, settings.cache(), e),
                    e);
        }
        return new TidewatchException(
                "Cannot fetch %s from %s: %s. What has arrived is kept, and the next attempt continues from there."
                        .formatted(model, settings.endpoint().getHost(), reason(e)),
                e);
    }

    private static String reason(IOException e) {
        return e instanceof ConnectException || e instanceof SSLException
                ? NetworkErrors.of(e) + "; behind a proxy, set HTTPS_PROXY"
                : String.valueOf(e.getMessage());
    }
}
