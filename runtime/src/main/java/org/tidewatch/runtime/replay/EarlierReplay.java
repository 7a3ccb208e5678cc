package org.tidewatch.runtime.replay;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.tidewatch.core.DataSet;
import org.tidewatch.runtime.pipeline.Replay;
import org.tidewatch.runtime.provenance.Manifest;
import org.tidewatch.runtime.provenance.ManifestJson;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.series.StoredDataSet;

/** Finds the newest finished data set that a replay would only make again. */
record EarlierReplay(Replay replay, Store store) {
    Optional<DataSet> find() {
        var candidates = new LinkedHashMap<DataSet, Manifest>();
        for (StoredDataSet stored : store.dataSets().list()) {
            DataSet dataSet = stored.dataSet();
            if (dataSet.kind() == DataSet.Kind.REPLAY
                    && (replay.name() == null || replay.name().equals(dataSet.name()))
                    && store.dataSets().plansOf(dataSet.id()).stream()
                            .anyMatch(plan ->
                                    plan.id().equals(replay.recipe().plan().id()))) {
                store.dataSets()
                        .manifestOf(dataSet.id())
                        .map(ManifestJson::parse)
                        .filter(manifest -> manifest.settingsSha256()
                                .equals(replay.settings().sha256()))
                        .filter(manifest -> replay.sampleLife() == null || keptSample(dataSet, manifest))
                        .ifPresent(manifest -> candidates.put(dataSet, manifest));
            }
        }
        if (candidates.isEmpty()) {
            return Optional.empty();
        }
        List<String> files =
                contentsOf(replay.files().finishHashing(replay.files().startHashing()));
        return candidates.entrySet().stream()
                .filter(candidate -> contentsOf(candidate.getValue().inputs()).equals(files))
                .map(Map.Entry::getKey)
                .findFirst();
    }

    /** A sample is kept for a day at least. */
    private boolean keptSample(DataSet dataSet, Manifest manifest) {
        return store.evidence()
                .sampleExpiry(dataSet.id())
                .filter(expiry -> expiry.isAfter(manifest.finished().plus(Duration.ofHours(12))))
                .isPresent();
    }

    /** A file that changed while it was read is the same as no other. */
    private static List<String> contentsOf(List<Manifest.Input> inputs) {
        return inputs.stream()
                .map(input -> Objects.requireNonNullElseGet(
                        input.sha256(), () -> UUID.randomUUID().toString()))
                .sorted()
                .toList();
    }
}
