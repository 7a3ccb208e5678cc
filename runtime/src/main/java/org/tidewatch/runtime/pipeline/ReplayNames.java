package org.tidewatch.runtime.pipeline;

import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.Digests;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.runtime.embedded.Services;
import org.tidewatch.runtime.provenance.InputFile;
import org.tidewatch.sink.series.DataSetState;
import org.tidewatch.sink.series.StoredDataSet;

/** Names a replay's data set, so that the same command finds it again. It waits for the store only when it must. */
final class ReplayNames {
    private final Replay replay;
    private final Services services;
    /** Equal for the same arguments and unchanged files, at any speed. A pipe is never the same twice. */
    private final String idPrefix;

    ReplayNames(Replay replay, Services services) {
        this.replay = replay;
        this.services = services;
        String files =
                replay.files().list().stream().map(InputFile::stamp).toList().toString();
        this.idPrefix = "replay-"
                + Digests.shortId(
                        String.valueOf(replay.name()),
                        replay.recipe().plan().id(),
                        replay.settings().sha256(),
                        files)
                + "-";
    }

    /** The same replay, if it was stopped after all of its posts had reached Kafka. */
    Optional<DataSet> interrupted() {
        return Checkpoints.dataSetsIn(services.folder())
                .filter(id -> id.startsWith(idPrefix))
                .flatMap(id -> services.store().dataSets().find(id).stream())
                .filter(stored -> stored.state() == DataSetState.RUNNING && stored.expectedInputs() != null)
                .map(StoredDataSet::dataSet)
                .filter(dataSet -> services.claim(dataSet.id()))
                .findFirst();
    }

    DataSet newDataSet() {
        String name = replay.name();
        if (name != null
                && services.store()
                        .dataSets()
                        .findByName(name)
                        .filter(stored -> stored.state() == DataSetState.DONE)
                        .isPresent()) {
            throw new TidewatchException("A data set named '" + name + "' exists. Choose another --name.");
        }
        List<InputFile> files = replay.files().list();
        String source = Path.of(files.get(0).name()).getFileName()
                + (files.size() > 1 ? " and " + (files.size() - 1) + " more" : "");
        return new DataSet(
                idPrefix + UUID.randomUUID().toString().substring(0, 6),
                Objects.requireNonNullElse(name, source + ", " + Instant.now().truncatedTo(ChronoUnit.SECONDS)),
                DataSet.Kind.REPLAY);
    }
}
