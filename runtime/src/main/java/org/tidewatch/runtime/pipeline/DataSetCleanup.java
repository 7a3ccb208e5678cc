package org.tidewatch.runtime.pipeline;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.io.FileUtils;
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
        try (var claims = new Resources()) {
            claim(services, dataSet, claims);
            services.store().dataSets().delete(dataSet.id());
            discardWork(services, dataSet);
        }
    }

    /** For work that was cancelled. If its replay finished first, the data set stays. */
    public static void discardUnlessFinished(Services services, String id) {
        try (var claims = new Resources()) {
            DataSets dataSets = services.store().dataSets();
            if (services.claim(id, claims) && unfinished(dataSets).contains(id)) {
                dataSets.delete(id);
                discardWork(services, Set.of(id));
            }
        }
    }

    static void claim(Services services, DataSet dataSet, Resources holder) {
        if (!services.claim(dataSet.id(), holder)) {
            throw new TidewatchException(
                    "'" + dataSet.name() + "' has not finished, and is being counted. Stop that first.");
        }
    }

    /**
     * Removes the unfinished replays that nobody is at work on, and that no work in a queue will go on with. Live data,
     * the demo and finished results stay.
     */
    public static void discardAbandoned(Services services) {
        DataSets dataSets = services.store().dataSets();
        Set<String> ids = withWork(services);
        ids.addAll(unfinished(dataSets));
        ids.remove(DataSet.LIVE.id());
        ids.remove(Demo.DATA_SET.id());
        services.store().work("").dataSetsInUse().forEach(ids::remove);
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
        ids.forEach(id ->
                FileUtils.deleteQuietly(Pipeline.detectionFolder(services, id).toFile()));
        try (var topics = new KafkaTopics(services.kafka())) {
            topics.delete(ids::contains);
        }
        if (services.cluster().isShared()) {
            ids.forEach(services.store().anchors()::forget);
        }
    }
}
