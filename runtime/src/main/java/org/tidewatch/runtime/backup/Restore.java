package org.tidewatch.runtime.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.AtomicFile;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.Setting;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.settings.Secret;
import org.tidewatch.core.work.ErasureRequest;
import org.tidewatch.runtime.Resources;
import org.tidewatch.runtime.embedded.StateFolder;
import org.tidewatch.runtime.embedded.StoreOnly;
import org.tidewatch.runtime.pipeline.Checkpoints;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.database.Database;
import org.tidewatch.sink.dump.StoreLoad;

/**
 * Sets an installation up from a backup, where there is none. One that fails takes back what it has written.
 *
 * @param later state folders and backups that know what was erased since, besides those that {@link LaterStates} finds
 */
public record Restore(BackupFile backup, StateFolder folder, List<Path> later, Consumer<String> notices) {
    private static final Setting RESULTS = new Setting("results");

    private static final String OR_RESULTS = " To restore the results alone and count afresh, add " + RESULTS + ".";

    public Restore(BackupFile backup, StateFolder folder, Consumer<String> notices) {
        this(backup, folder, List.of(), notices);
    }

    /** Restores into a temporary folder and deletes that, so it refuses every file that a restore would. */
    public static void rehearse(BackupFile backup, boolean all) throws IOException {
        Path scratch = Files.createTempDirectory("restore");
        try (var folder = StateFolder.open(scratch)) {
            var restore = new Restore(backup, folder, notice -> {});
            if (all) {
                restore.writeAll(Map.of());
            } else {
                restore.writeResults(Map.of());
            }
        } finally {
            FileUtils.deleteQuietly(scratch.toFile());
        }
    }

    /** Everything, so that the live data set carries on. Returns what its pipeline has yet to erase, if anything. */
    public Optional<ErasureRequest> all() throws IOException {
        requireEmptyFolder();
        requireSameKafka();
        requireSameSecret();
        return writeAll(new LaterStates(backup, folder, notices).read(later));
    }

    /** The store alone. Without its state the live data set cannot go on exactly, so it becomes a finished one. */
    public void results() throws IOException {
        requireEmptyFolder();
        writeResults(new LaterStates(backup, folder, notices).read(later));
    }

    private Optional<ErasureRequest> writeAll(Map<Path, byte[]> revocations) throws IOException {
        var files = new HashMap<String, Path>();
        backup.namesUnder(Contents.STATE).forEach(name -> files.put(Contents.STATE + name, folder.resolve(name)));
        List<String> saved = backup.namesUnder(Contents.CHECKPOINTS);
        saved.forEach(name -> files.put(Contents.CHECKPOINTS + name, amongCheckpoints(name)));
        List<Path> ofDataSets = saved.stream()
                .map(name -> amongCheckpoints(name.split("/")[0]))
                .distinct()
                .toList();
        for (Path checkpoints : ofDataSets) {
            if (Files.exists(checkpoints)) {
                throw new TidewatchException(checkpoints + " exists, and a restore overwrites nothing. Move it away.");
            }
        }
        return write(files, ofDataSets, null, revocations);
    }

    private void writeResults(Map<Path, byte[]> revocations) throws IOException {
        Instant end = Instant.parse(backup.contents().created());
        var ended = new DataSet("live-" + end.getEpochSecond(), "Live until " + end, DataSet.Kind.REPLAY);
        write(Map.of(), List.of(), ended, revocations);
    }

    private Optional<ErasureRequest> write(
            Map<String, Path> files, List<Path> checkpoints, @Nullable DataSet liveAs, Map<Path, byte[]> revocations)
            throws IOException {
        Path marker = folder.resolve(StateFolder.RESTORING);
        AtomicFile.writeDurably(marker, new byte[0]);
        boolean done = false;
        try (var resources = new Resources()) {
            Database database = StoreOnly.databaseOf(folder, resources);
            var store = resources.hold(new StoreLoad(database, backup.contents().store()));
            for (var file : files.entrySet()) {
                backup.extract(file.getKey(), file.getValue());
            }
            store.load(table -> backup.read(Contents.STORE + table), liveAs)
                    .forEach(table -> notices.accept("Left out the table " + table + ", which is not Tidewatch's."));
            Store restored = resources.hold(Store.open(database));
            report(restored, liveAs);
            new RevokeAgain(restored, notices).from(revocations);
            Optional<ErasureRequest> last = restored.erasures().unanswered(DataSet.LIVE.id()).stream()
                    .map(request -> new ErasureRequest(request.id()))
                    .reduce((earlier, next) -> next);
            done = true;
            return last;
        } finally {
            if (!done) {
                delete(checkpoints);
                delete(folder.data());
            }
            Files.delete(marker);
        }
    }

    private void report(Store store, @Nullable DataSet liveAs) {
        store.dataSets()
                .list()
                .forEach(
                        stored -> notices.accept("Restored '" + stored.dataSet().name() + "'."));
        if (liveAs != null && store.dataSets().find(liveAs.id()).isPresent()) {
            notices.accept("'" + liveAs.name() + "' is finished. 'tidewatch run' begins a new live data set.");
        }
    }

    private void requireEmptyFolder() throws IOException {
        if (!folder.data().isEmpty()) {
            throw new TidewatchException(folder.root()
                    + " holds data, and a restore overwrites nothing. Move it away, or name a new folder with "
                    + StateFolder.DATA + ".");
        }
    }

    /** The store and the job's state hold offsets, which mean something only in Kafka as it was. */
    private void requireSameKafka() {
        Map<String, String> then = backup.contents().externalKafka();
        if ((then == null) != (folder.cluster().kafka() == null)) {
            throw new TidewatchException("The backup was made with %s Kafka, and carries on only with that.%s"
                    .formatted(then == null ? "the embedded" : "an external", OR_RESULTS));
        }
        if (!Objects.equals(then, Backup.externalKafkaOf(folder.cluster()))) {
            throw new TidewatchException("Kafka's topics are not as they were when the backup was made, so carrying on"
                    + " from it would lose or double counts." + OR_RESULTS);
        }
    }

    private void requireSameSecret() throws IOException {
        Secret now = folder.cluster().secret();
        if (!backup.contents().sha256().containsKey(Contents.CLUSTER_SECRET)) {
            if (now != null) {
                throw new TidewatchException("The backup was made without cluster.secret. Remove it." + OR_RESULTS);
            }
            return;
        }
        try (InputStream then = backup.read(Contents.CLUSTER_SECRET)) {
            if (now == null || !now.value().equals(new String(then.readAllBytes(), UTF_8))) {
                throw new TidewatchException("Set cluster.secret to the backup's, which this prints: unzip -p FILE "
                        + Contents.CLUSTER_SECRET);
            }
        }
    }

    private Path amongCheckpoints(String name) {
        return new Checkpoints(folder.root(), folder.cluster(), name).folder();
    }

    private static void delete(List<Path> paths) throws IOException {
        for (Path path : paths) {
            if (Files.exists(path)) {
                FileUtils.forceDelete(path.toFile());
            }
        }
    }
}
