package org.tidewatch.runtime.replay;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.work.ReplayRequest;
import org.tidewatch.core.work.ReplayResult;
import org.tidewatch.runtime.embedded.Services;
import org.tidewatch.runtime.pipeline.Replay;
import org.tidewatch.runtime.provenance.InputFiles;
import org.tidewatch.runtime.work.WorkContext;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.series.DataSetState;
import org.tidewatch.sink.series.StoredDataSet;

/** Carries out a {@link ReplayRequest}. */
public final class ReplayWork {
    private ReplayWork() {}

    public static ReplayResult run(ReplayRequest request, WorkContext context) {
        Services services = context.services();
        services.startEngines();
        Replay replay = Replay.of(
                        request.name(),
                        Choices.settingsOf(request.choices()),
                        request.scoring() == null ? null : Choices.settingsOf(request.scoring(), context.cores()),
                        new InputFiles(request.files()),
                        request.speed())
                .keepingSample(request.sampleDays() == 0 ? null : Duration.ofDays(request.sampleDays()))
                .findingThemes(request.themes() || request.sampleDays() > 0);
        var report = new ReplayReport(context, request.drill());
        // The last attempt may have died between the end of the replay and the storing of its result.
        Optional<DataSet> finished = context.dataSetSoFar()
                .flatMap(services.store().dataSets()::find)
                .filter(stored -> stored.state() == DataSetState.DONE)
                .map(StoredDataSet::dataSet)
                .or(() -> request.reopen() ? reopened(replay, request.themes(), context) : Optional.empty());
        finished.ifPresent(context::fills);
        Replay.Result result = finished.map(dataSet -> replay.recall(services, dataSet, report))
                .orElseGet(() -> replay.run(services, report));
        return ReplayResults.of(services.store(), result, report.rejects());
    }

    private static Optional<DataSet> reopened(Replay replay, boolean needsThemes, WorkContext context) {
        Store store = context.services().store();
        Optional<DataSet> earlier = new EarlierReplay(replay, store)
                .find()
                .filter(dataSet -> !needsThemes || store.themes().wereFound(dataSet.id()));
        earlier.ifPresent(dataSet -> {
            context.notice("Reopening '" + dataSet.name() + "', which has the same files and settings. To count them"
                    + " afresh, choose another " + ReplayRequest.NAME + ".");
            if (replay.sampleLife() != null
                    && store.evidence().sampleExpiry(dataSet.id()).orElseThrow().isBefore(Instant.now())) {
                context.notice("Its sample of posts has expired. Its labels are kept.");
            }
        });
        return earlier;
    }
}
