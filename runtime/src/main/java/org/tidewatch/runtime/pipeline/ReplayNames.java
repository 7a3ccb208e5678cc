package org.tidewatch.runtime.pipeline;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.Digests;
import org.tidewatch.core.SettingFault;
import org.tidewatch.core.work.PostFile;
import org.tidewatch.core.work.ReplayRequest;
import org.tidewatch.runtime.Resources;
import org.tidewatch.runtime.embedded.Services;
import org.tidewatch.runtime.provenance.InputFile;
import org.tidewatch.sink.series.DataSetState;
import org.tidewatch.sink.series.StoredDataSet;

/** Names and claims a replay's data set, so that the same command finds it again. */
final class ReplayNames {
    private final Replay replay;
    private final Services services;
    private final Resources claims;
    /** Equal for the same arguments and unchanged files, at any speed. A pipe is never the same twice. */
    private final String idPrefix;

    ReplayNames(Replay replay, Services services, Resources claims) {
        this.claims = claims;
        this.replay = replay;
        this.services = services;
        String files =
                replay.files().list().stream().map(InputFile::stamp).toList().toString();
        this.idPrefix = "replay-"
                + Digests.shortId(
                        String.valueOf(replay.name()),
                        replay.recipe().plan().id(),
                        replay.settings().sha256(),
                        files
                                + (replay.recipe().themes() ? " with themes" : "")
                                + (replay.sampleLife() == null ? "" : " and a sample"))
                + "-";
    }

    /** The same replay, if it was stopped after all of its posts had reached Kafka. */
    Optional<DataSet> interrupted() {
        return Checkpoints.dataSetsIn(services.folder())
                .filter(id -> id.startsWith(idPrefix))
                .flatMap(id -> services.store().dataSets().find(id).stream())
                .filter(stored -> stored.state() == DataSetState.RUNNING && stored.expectedInputs() != null)
                .map(StoredDataSet::dataSet)
                .filter(dataSet -> services.claim(dataSet.id(), claims))
                .findFirst();
    }

    DataSet newDataSet() {
        String name = replay.name();
        if (name != null) {
            services.store().dataSets().findByName(name).ifPresent(this::requireAbandoned);
        }
        var dataSet = new DataSet(
                idPrefix + UUID.randomUUID().toString().substring(0, 6),
                Objects.requireNonNullElseGet(name, this::freeName),
                DataSet.Kind.REPLAY);
        DataSetCleanup.claim(services, dataSet, claims);
        return dataSet;
    }

    private void requireAbandoned(StoredDataSet namesake) {
        boolean done = namesake.state() == DataSetState.DONE;
        if (done
                || services.store()
                        .work("")
                        .dataSetsInUse()
                        .contains(namesake.dataSet().id())) {
            throw new SettingFault(
                    ReplayRequest.NAME,
                    "A data set named '%s' exists%s. Choose another %s."
                            .formatted(
                                    namesake.dataSet().name(),
                                    done ? "" : ", and waits to be finished or deleted",
                                    ReplayRequest.NAME));
        }
    }

    /** Two replays of one file may begin in the same second. */
    private String freeName() {
        String usual =
                PostFile.titleOf(replay.files().named()) + ", " + Instant.now().truncatedTo(ChronoUnit.SECONDS);
        for (int number = 1; ; number++) {
            String name = number == 1 ? usual : usual + " (" + number + ")";
            if (services.claim("named " + name, claims)
                    && services.store().dataSets().findByName(name).isEmpty()) {
                return name;
            }
        }
    }
}
