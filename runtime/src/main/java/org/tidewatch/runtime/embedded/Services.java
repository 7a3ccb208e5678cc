package org.tidewatch.runtime.embedded;

import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.KafkaAccess;
import org.tidewatch.core.settings.ClusterSettings;
import org.tidewatch.runtime.Resources;
import org.tidewatch.runtime.cluster.FlinkCluster;
import org.tidewatch.runtime.cluster.KafkaCluster;
import org.tidewatch.runtime.pipeline.Flink;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.database.Lease;

/**
 * Starts or connects to Kafka, Flink and the store side by side. Each accessor starts its own service if need be, and
 * waits for that one only. Safe to use from several threads.
 */
public final class Services implements AutoCloseable {
    private final StateFolder folder;
    private final Resources resources = new Resources();
    private final CompletableFuture<Void> failure = new CompletableFuture<>();
    private final Set<String> claimed = ConcurrentHashMap.newKeySet();
    private final CompletableFuture<Store> store;
    private @Nullable CompletableFuture<KafkaAccess> kafka;
    private @Nullable CompletableFuture<? extends Flink> flink;
    private boolean closed;

    public Services(StateFolder folder) {
        this(folder, true);
    }

    /** A process that runs no job is spared the embedded Flink, until work needs it. */
    @SuppressWarnings("FutureReturnValueIgnored") // The accessors report a failure.
    public Services(StateFolder folder, boolean runsJob) {
        this.folder = folder;
        store = resources.start("the store", () -> new StoreOnly(folder)).thenApply(StoreOnly::store);
        startKafka();
        if (runsJob) {
            startFlink();
        }
    }

    /** With a store that outlives them. Nothing starts before it is needed. */
    public Services(StateFolder folder, CompletableFuture<Store> store) {
        this.folder = folder;
        this.store = store;
    }

    /** Has Kafka and Flink start side by side, and waits for neither. */
    @SuppressWarnings("FutureReturnValueIgnored") // The accessors report a failure.
    public void startEngines() {
        startKafka();
        startFlink();
    }

    /** Whether a service has given up, or could not start. */
    public synchronized boolean areBroken() {
        return Stream.of(failure, kafka, flink)
                .anyMatch(service -> service != null && service.isCompletedExceptionally());
    }

    /** Scoring has its own pool of cores; the job's subtasks only have to keep it fed. */
    public static int parallelism() {
        return Math.max(2, Math.min(8, Runtime.getRuntime().availableProcessors() / 4));
    }

    /** Completes, exceptionally, only if a service gives up. */
    public CompletableFuture<Void> failure() {
        return failure;
    }

    public StateFolder folder() {
        return folder;
    }

    public ClusterSettings cluster() {
        return folder.cluster();
    }

    public KafkaAccess kafka() {
        return Resources.await(startKafka());
    }

    public Store store() {
        return Resources.await(store);
    }

    public Flink flink() {
        return Resources.await(startFlink());
    }

    /** Empty if Flink is embedded. */
    public Optional<FlinkCluster> flinkCluster() {
        return cluster().flink() == null ? Optional.empty() : Optional.of((FlinkCluster) flink());
    }

    /** Empty while a process with another state folder has it. After a crash, this folder has its own back at once. */
    public Optional<Lease> lease(String name) {
        return store().lease(name, folder.identity());
    }

    /** Keeps all other work from a data set until the holder closes. False if some is under way, here or elsewhere. */
    public boolean claim(String dataSetId, Resources holder) {
        if (!claimed.add(dataSetId)) {
            return false;
        }
        holder.hold(() -> claimed.remove(dataSetId));
        return cluster().postgres() == null
                || lease("data set " + dataSetId).map(holder::hold).isPresent();
    }

    @Override
    public void close() {
        synchronized (this) {
            closed = true;
        }
        resources.close();
    }

    private synchronized CompletableFuture<KafkaAccess> startKafka() {
        if (kafka == null) {
            requireOpen();
            var external = cluster().kafka();
            kafka = external != null
                    ? CompletableFuture.supplyAsync(() -> KafkaCluster.reach(external))
                    : resources
                            .start(
                                    "Kafka",
                                    () -> new EmbeddedKafka(folder.resolve("kafka"), folder.secret("kafka"), failure))
                            .thenApply(EmbeddedKafka::access);
        }
        return kafka;
    }

    private synchronized CompletableFuture<? extends Flink> startFlink() {
        if (flink == null) {
            requireOpen();
            var external = cluster().flink();
            flink = external != null
                    ? resources.start("Flink's client", () -> new FlinkCluster(cluster()))
                    : resources.start("Flink", () -> new EmbeddedFlink(folder.scratch(), parallelism()));
        }
        return flink;
    }

    private void requireOpen() {
        if (closed) {
            throw new CancellationException();
        }
    }
}
