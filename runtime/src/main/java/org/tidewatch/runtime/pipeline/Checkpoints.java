package org.tidewatch.runtime.pipeline;

import java.io.DataInputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.Setting;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.settings.ClusterSettings;
import org.tidewatch.runtime.Resources;
import org.tidewatch.runtime.embedded.StateFolder;
import org.tidewatch.sink.Store;

/**
 * A data set's saved Flink state: a folder for each time its job was started, holding {@code chk-N} or the savepoint
 * with which it stopped. A job only ever goes on from the newest, since the store ignores revisions that it has passed.
 */
public record Checkpoints(Path folder) {
    private static final String CHECKPOINT = "chk-";
    private static final String SAVEPOINT = "savepoint-";
    private static final String METADATA = "_metadata";
    private static final String ANCHOR = "checkpoints";
    /** Several times the pause between a live job's checkpoints. */
    private static final Duration QUIET = Duration.ofSeconds(5);

    public Checkpoints(Path stateFolder, ClusterSettings cluster, String dataSetId) {
        this(rootOf(stateFolder, cluster).resolve(dataSetId));
    }

    Checkpoints(StateFolder state, String dataSetId) {
        this(state.root(), state.cluster(), dataSetId);
    }

    /** The ids of the data sets whose job has run. */
    static Stream<String> dataSetsIn(StateFolder state) {
        return children(rootOf(state.root(), state.cluster()).toFile()).map(File::getName);
    }

    /** The size of the checkpoints that lie in the state folder itself. */
    public static long bytesIn(StateFolder state) {
        return bytesIn(rootOf(state.root(), ClusterSettings.EMBEDDED).toFile());
    }

    public Path folderOf(String job) {
        return folder.resolve(job);
    }

    /** The complete checkpoint or savepoint with the highest number, which goes on counting from job to job. */
    Optional<Path> latest() {
        return newest().map(Map.Entry::getKey);
    }

    private Optional<Map.Entry<Path, Long>> newest() {
        return children(folder.toFile())
                .flatMap(Checkpoints::children)
                .filter(saved -> new File(saved, METADATA).exists())
                .map(saved -> Map.entry(saved.toPath(), numberOf(saved)))
                .filter(saved -> saved.getValue() >= 0)
                .max(Map.Entry.comparingByValue());
    }

    public boolean endWith(String job) {
        return latest().filter(saved -> saved.startsWith(folderOf(job))).isPresent();
    }

    public boolean endInSavepoint() {
        return latest().filter(Checkpoints::isSavepoint).isPresent();
    }

    /** Before a job starts: refuses a store that has lost its checkpoints, and checkpoints that have lost their store. */
    public void bindTo(Store store, DataSet dataSet) {
        requireStateOf(store, dataSet);
        if (latest().isPresent()
                && store.anchors().find(dataSet.id(), ANCHOR).isEmpty()
                && store.bookmarks().nextOffset(dataSet.id(), dataSet.signalsTopic()) == 0) {
            throw new TidewatchException(("%s holds the state of a job that counted for another store. Go back to that"
                            + " store, or stop that job and move the folder away.")
                    .formatted(folder));
        }
        store.anchors().agree(dataSet.id(), ANCHOR, "begun");
    }

    /**
     * A job that began afresh would count only what Kafka still holds, and its rows would mix with the stored ones. One that
     * went on from an older state would give its rows revisions that the store has passed.
     */
    public void requireStateOf(Store store, DataSet dataSet) {
        // Looks more than once, since one look can fall between a running job's checkpoints.
        if (store.bookmarks().nextOffset(dataSet.id(), dataSet.signalsTopic()) > 0
                && IntStream.range(0, 3).allMatch(look -> latest().isEmpty())) {
            throw new TidewatchException(("The store has counts of '%s', but %s holds no checkpoint to go on from. Put"
                            + " the checkpoints back, or say where they are with cluster.checkpoints.")
                    .formatted(dataSet.id(), folder));
        }
        long stored = store.collection().checkpointOf(dataSet.id());
        long found = IntStream.range(0, 3)
                .mapToLong(look -> newest().map(Map.Entry::getValue).orElse(0L))
                .max()
                .orElseThrow();
        if (found < stored) {
            throw new TidewatchException(
                    ("The store has the counts of checkpoint %s, but the newest state in %s is that of %s,"
                                    + " which would give wrong counts. Put the newest checkpoint or savepoint into a folder there. If it is lost,"
                                    + " restore a full backup, or keep the results with 'backup "
                                    + new Setting("results") + "' and 'restore'.")
                            .formatted(stored, folder, found));
        }
    }

    /** Refuses to start a second job beside one that runs where this process cannot see it. */
    public void requireIdle() {
        Optional<Path> before = latest();
        if (before.isPresent() && !endInSavepoint()) {
            Resources.pause(QUIET);
            if (!latest().equals(before)) {
                throw new TidewatchException("Another job is writing checkpoints to " + folder + ". Stop it first: on a"
                        + " cluster, with 'tidewatch submit " + new Setting("stop") + "' and that cluster's settings.");
            }
        }
    }

    /** A restored job's first checkpoint is a full one, so from then on it needs nothing of earlier jobs. */
    public void deleteAllBut(String job) {
        // Listed first, so that a job which replaces this one meanwhile is not among them.
        List<File> others = children(folder.toFile())
                .filter(other -> other.isDirectory() && !other.getName().equals(job))
                .toList();
        // Looks only once: between two looks, the next job's first checkpoint could replace the savepoint.
        if (!others.isEmpty()
                && latest().filter(saved -> saved.startsWith(folderOf(job)) && !isSavepoint(saved))
                        .isPresent()) {
            others.forEach(FileUtils::deleteQuietly);
        }
    }

    void deleteAll() {
        FileUtils.deleteQuietly(folder.toFile());
    }

    private static boolean isSavepoint(Path saved) {
        return saved.getFileName().toString().startsWith(SAVEPOINT);
    }

    private static Path rootOf(Path stateFolder, ClusterSettings cluster) {
        return Objects.requireNonNullElse(cluster.checkpoints(), stateFolder.resolve("checkpoints"));
    }

    /** A savepoint's number is not in its name. It follows the magic number and the version of its metadata. */
    private static long numberOf(File saved) {
        if (saved.getName().matches(CHECKPOINT + "\\d+")) {
            return Long.parseLong(saved.getName().substring(CHECKPOINT.length()));
        }
        if (!saved.getName().startsWith(SAVEPOINT)) {
            return -1;
        }
        try (var metadata = new DataInputStream(new FileInputStream(new File(saved, METADATA)))) {
            metadata.skipNBytes(2 * Integer.BYTES);
            return metadata.readLong();
        } catch (IOException e) {
            if (saved.exists()) {
                throw new TidewatchException("Cannot read the savepoint " + saved + ": " + e, e);
            }
            return -1;
        }
    }

    private static long bytesIn(File file) {
        return file.length() + children(file).mapToLong(Checkpoints::bytesIn).sum();
    }

    /** Empty for a folder that is not there, or that Flink has just removed. */
    private static Stream<File> children(File folder) {
        return Stream.ofNullable(folder.listFiles()).flatMap(Arrays::stream);
    }
}
