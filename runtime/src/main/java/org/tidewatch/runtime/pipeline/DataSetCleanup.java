package org.tidewatch.runtime.pipeline;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.runtime.Resources;
import org.tidewatch.runtime.embedded.Services;
import org.tidewatch.sink.series.DataSetState;
import org.tidewatch.sink.series.DataSets;

/** Deletes data sets' jobs, topics and checkpoints, and with them all text and everything per author. */
public final class DataSetCleanup {
    private DataSetCleanup() {}

    static void discardWork(Services services, DataSet dataSet) {
        discardWork(services, Set.of(dataSet.id()));
    }

    /** Removes one unfinished data set altogether. */
    public static void discard(Services services, DataSet dataSet) {
        claim(services, dataSet);
        services.store().dataSets().delete(dataSet.id());
        discardWork(services, dataSet);
    }

    static void claim(Services services, DataSet dataSet) {
        if (!services.claim(dataSet.id())) {
            throw new TidewatchException("Another process is at work on '" + dataSet.name() + "'. Stop that first.");
        }
    }

    /**
     * Removes the unfinished data sets of replays and the demo, except {@code kept}. Live data, finished results and
     * data sets that another process has claimed stay.
     */
    public static void discardAllBut(Services services, @Nullable DataSet kept) {
        DataSets dataSets = services.store().dataSets();
        Set<String> ids = withWork(services);
        ids.addAll(unfinished(dataSets));
        ids.remove(DataSet.LIVE.id());
        if (kept != null) {
            ids.remove(kept.id());
        }
        try (var claims = new Resources()) {
            ids.removeIf(id -> !services.claim(id, claims));
            // Delete the row first, since a replay with a row looks resumable. List the rows again, since a replay may
            // have finished before it was claimed.
            unfinished(dataSets).stream().filter(ids::contains).forEach(dataSets::delete);
            discardWork(services, ids);
        }
    }

    private static List<String> unfinished(DataSets dataSets) {
        return dataSets.list().stream()
                .filter(stored -> stored.state() == DataSetState.RUNNING)
                .map(stored -> stored.dataSet().id())
                .toList();
    }

    /** The ids of data sets with topics or checkpoints. External services may be shared, so there only ours count. */
    private static Set<String> withWork(Services services) {
        var ids = new HashSet<>(services.store().anchors().dataSets());
        if (services.cluster().checkpoints() == null) {
            Checkpoints.dataSetsIn(services.folder()).forEach(ids::add);
        }
        if (services.cluster().kafka() == null) {
            try (var topics = new KafkaTopics(services.kafka())) {
                topics.dataSets().forEach(ids::add);
            }
        }
        return ids;
    }

    private static void discardWork(Services services, Set<String> ids) {
        if (ids.isEmpty()) {
            return;
        }
        services.flinkCluster().ifPresent(cluster -> ids.forEach(cluster::cancel));
        ids.forEach(id -> new Checkpoints(services.folder(), id).deleteAll());
        try (var topics = new KafkaTopics(services.kafka())) {
            topics.delete(ids::contains);
        }
        if (services.cluster().isShared()) {
            ids.forEach(services.store().anchors()::forget);
        }
    }
}
