package org.tidewatch.runtime.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.Setting;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.settings.ClusterSettings;
import org.tidewatch.core.settings.Secret;
import org.tidewatch.runtime.Resources;
import org.tidewatch.runtime.cluster.KafkaCluster;
import org.tidewatch.runtime.embedded.StateFolder;
import org.tidewatch.runtime.embedded.StoreOnly;
import org.tidewatch.runtime.live.Role;
import org.tidewatch.runtime.pipeline.Checkpoints;
import org.tidewatch.runtime.pipeline.KafkaTopics;
import org.tidewatch.runtime.pipeline.StoreBinding;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.dump.StoreDump;
import org.tidewatch.sink.dump.StoreLayout;

/** Makes backups. Kafka, the job's state and the store fit each other only while none of them moves. */
public final class Backup {
    private static final Setting RESULTS = new Setting("results");

    private static final String KAFKA = "kafka";
    /** The store is dumped, and the checkpoints may lie elsewhere. */
    private static final List<String> SAVED_APART = List.of(StateFolder.POSTGRES, "checkpoints");

    private Backup() {}

    /** The store without its posts and without any secret. Tidewatch may be running. */
    public static void ofResults(Store store, Origin origin, Path target) throws IOException {
        Draft.write(target, out -> {
            var writer = new BackupWriter(out, origin);
            writer.finish(false, dump(store, writer, false), null);
        });
    }

    /** The results as an earlier release stored them. It names no origin, which release 0.1.0 could not read. */
    public static void beforeUpgrade(StoreDump store, Path folder) {
        Path target = folder.resolve("tidewatch.before-upgrade." + Instant.now().getEpochSecond() + ".zip");
        try {
            Draft.write(target, out -> {
                var writer = new BackupWriter(out, null);
                writer.finish(false, store.writeTo(table -> writer.open(Contents.STORE + table), false), null);
            });
        } catch (IOException | UncheckedIOException e) {
            throw new TidewatchException(
                    "The store was not upgraded, as its results could not be saved in " + target + ": " + e, e);
        }
    }

    /** All that a live run needs to carry on, but for what an external Kafka holds. */
    public static void ofAll(StateFolder folder, Path target) throws IOException {
        ClusterSettings cluster = folder.cluster();
        try (var resources = new Resources()) {
            Store store = resources.hold(new StoreOnly(folder)).store();
            keepOthersOut(store, cluster, resources);
            if (store.dataSets().find(DataSet.LIVE.id()).isPresent()) {
                requireAllOfLive(store, folder);
            }
            Map<String, String> kafka = externalKafkaOf(cluster);
            Draft.write(target, out -> {
                var writer = new BackupWriter(out, Origin.of(folder.root(), cluster));
                StoreLayout layout = dump(store, writer, true);
                addFiles(store, folder, writer);
                if (!Objects.equals(kafka, externalKafkaOf(cluster))) {
                    throw stillRunning();
                }
                writer.finish(true, layout, kafka);
            });
        }
    }

    public static TidewatchException stillRunning() {
        return new TidewatchException("Tidewatch is running, or was killed in the last 30 seconds. Stop it for a full"
                + " backup, or save the results alone with " + RESULTS + ".");
    }

    static @Nullable Map<String, String> externalKafkaOf(ClusterSettings cluster) {
        if (cluster.kafka() == null) {
            return null;
        }
        try (var topics = new KafkaTopics(KafkaCluster.reach(cluster.kafka()))) {
            return topics.positions();
        }
    }

    private static StoreLayout dump(Store store, BackupWriter writer, boolean posts) {
        return store.dump().writeTo(table -> writer.open(Contents.STORE + table), posts);
    }

    /** For an embedded store, the folder's lock already keeps other processes out. */
    private static void keepOthersOut(Store store, ClusterSettings cluster, Resources holder) {
        for (Role role : Role.values()) {
            if (role.isSingle() && cluster.postgres() != null) {
                holder.hold(store.lease(role.toString(), UUID.randomUUID().toString())
                        .orElseThrow(Backup::stillRunning));
            }
        }
    }

    /** A backup from the wrong folder would look whole until the day when it is needed. */
    private static void requireAllOfLive(Store store, StateFolder folder) {
        ClusterSettings cluster = folder.cluster();
        if (cluster.kafka() == null && !Files.isDirectory(folder.resolve(KAFKA))) {
            throw new TidewatchException(folder.root() + " is not the folder that holds the live data's Kafka.");
        }
        StoreBinding.pseudonymsOf(store, DataSet.LIVE, folder.secret(StateFolder.PSEUDONYMS));
        var checkpoints = new Checkpoints(folder.root(), cluster, DataSet.LIVE.id());
        checkpoints.requireStateOf(store, DataSet.LIVE);
        if (cluster.checkpoints() != null) {
            checkpoints.requireIdle();
        }
    }

    private static void addFiles(Store store, StateFolder folder, BackupWriter writer) throws IOException {
        for (Path entry : folder.data()) {
            if (!SAVED_APART.contains(entry.getFileName().toString())
                    && !entry.equals(folder.cluster().checkpoints())) {
                writer.add(Contents.STATE, entry);
            }
        }
        for (var stored : store.dataSets().list()) {
            Path saved = new Checkpoints(
                            folder.root(), folder.cluster(), stored.dataSet().id())
                    .folder();
            if (Files.exists(saved)) {
                writer.add(Contents.CHECKPOINTS, saved);
            }
        }
        Secret secret = folder.cluster().secret();
        if (secret != null) {
            try (OutputStream out = writer.open(Contents.CLUSTER_SECRET)) {
                out.write(secret.value().getBytes(UTF_8));
            }
        }
    }
}
