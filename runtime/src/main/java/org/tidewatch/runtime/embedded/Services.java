package org.tidewatch.runtime.embedded;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.KafkaAccess;
import org.tidewatch.core.settings.ClusterSettings;
import org.tidewatch.runtime.Resources;
import org.tidewatch.runtime.cluster.FlinkCluster;
import org.tidewatch.runtime.cluster.KafkaCluster;
import org.tidewatch.runtime.pipeline.Flink;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.database.Database;
import org.tidewatch.sink.database.Lease;
import org.tidewatch.sink.embedded.EmbeddedPostgres;

/** Starts or connects to Kafka, Flink and the store side by side. Each accessor waits for its own service only. */
public final class Services implements AutoCloseable {
    private final StateFolder folder;
    private final Resources resources = new Resources();
    private final CompletableFuture<Void> failure = new CompletableFuture<>();
    private final CompletableFuture<KafkaAccess> kafka;
    private final CompletableFuture<Store> store;
    private final CompletableFuture<? extends Flink> flink;

    public Services(StateFolder folder) {
        this(folder, true);
    }

    /** A process that runs no job is spared the embedded Flink. */
    public Services(StateFolder folder, boolean runsJob) {
        this.folder = folder;
        kafka = startKafka(folder.cluster().kafka());
        store = startStore(folder.cluster().postgres());
        flink = startFlink(folder.cluster().flink(), runsJob);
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
        return Resources.await(kafka);
    }

    public Store store() {
        return Resources.await(store);
    }

    public Flink flink() {
        return Resources.await(flink);
    }

    /** Empty if Flink is embedded. */
    public Optional<FlinkCluster> flinkCluster() {
        return cluster().flink() == null ? Optional.empty() : Optional.of((FlinkCluster) flink());
    }

    /** Empty while a process with another state folder has it. After a crash, this folder has its own back at once. */
    public Optional<Lease> lease(String name) {
        return store().lease(name, folder.identity());
    }

    /** Keeps other processes from a data set until these services close. False if one is at work on it. */
    public boolean claim(String dataSetId) {
        return claim(dataSetId, resources);
    }

    /** Keeps other processes from a data set until the holder closes. False if one is at work on it. */
    public boolean claim(String dataSetId, Resources holder) {
        return cluster().postgres() == null
                || lease("data set " + dataSetId).map(holder::hold).isPresent();
    }

    @Override
    public void close() {
        resources.close();
    }

    private CompletableFuture<KafkaAccess> startKafka(ClusterSettings.@Nullable Kafka external) {
        if (external != null) {
            return CompletableFuture.supplyAsync(() -> KafkaCluster.reach(external));
        }
        return resources
                .start("Kafka", () -> new EmbeddedKafka(folder.resolve("kafka"), folder.secret("kafka"), failure))
                .thenApply(EmbeddedKafka::access);
    }

    private CompletableFuture<Store> startStore(ClusterSettings.@Nullable Postgres external) {
        if (external != null) {
            return resources.start("the store", () -> Store.open(Database.of(external)));
        }
        var postgres =
                resources.start("PostgreSQL", () -> EmbeddedPostgres.start(folder.resolve(StateFolder.POSTGRES)));
        return resources.start(
                "the store", () -> Store.open(Resources.await(postgres).database()));
    }

    private CompletableFuture<? extends Flink> startFlink(ClusterSettings.@Nullable Flink external, boolean runsJob) {
        if (external != null) {
            return resources.start("Flink's client", () -> new FlinkCluster(folder.cluster()));
        }
        return runsJob
                ? resources.start("Flink", () -> new EmbeddedFlink(folder.scratch(), parallelism()))
                : CompletableFuture.failedFuture(new IllegalStateException("This process runs no job"));
    }
}
