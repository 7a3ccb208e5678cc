package org.tidewatch.runtime.tables;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.Digests;
import org.tidewatch.core.InvalidRequest;
import org.tidewatch.core.Json;
import org.tidewatch.core.Setting;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.validation.Correction;
import org.tidewatch.core.validation.LabelledCounts;
import org.tidewatch.core.work.LabelTableRequest;
import org.tidewatch.core.work.PostFile;
import org.tidewatch.core.work.ScoringChoices;
import org.tidewatch.ingest.table.TextTableFile;
import org.tidewatch.research.ProgressListener;
import org.tidewatch.research.evaluation.Evaluation;
import org.tidewatch.research.evaluation.EvaluationRequest;
import org.tidewatch.research.evaluation.EvaluationSettings;
import org.tidewatch.research.evaluation.Omissions;
import org.tidewatch.research.labels.LabelledFile;
import org.tidewatch.runtime.live.LastRecipe;
import org.tidewatch.runtime.provenance.InputFile;
import org.tidewatch.runtime.provenance.InputFiles;
import org.tidewatch.runtime.provenance.Manifest;
import org.tidewatch.runtime.provenance.ManifestJson;
import org.tidewatch.runtime.replay.Choices;
import org.tidewatch.runtime.work.WorkContext;
import org.tidewatch.scorer.ScorerSettings;
import org.tidewatch.scorer.Scorers;
import org.tidewatch.scorer.custom.CustomSignal;
import org.tidewatch.scorer.custom.SignalFile;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.series.StoredDataSet;

/** Carries out a {@link LabelTableRequest}. It needs only the store. */
public final class LabelImport {
    private LabelImport() {}

    public static LabelTableRequest.Result run(LabelTableRequest request, WorkContext context) {
        InputFile file = fileOf(request);
        ProgressListener progress = new ProgressListener() {
            @Override
            public void show(long done, long total) {
                context.progress(done, total);
            }

            @Override
            public void note(String note) {
                context.notice(file.named(note));
            }
        };
        return of(
                request, context.services().store(), context.services().folder().root(), context.cores(), progress);
    }

    /** {@code folder}: the state folder, which says how a live run opens its model. */
    public static LabelTableRequest.Result of(
            LabelTableRequest request, Store store, Path folder, int cores, ProgressListener progress) {
        SeriesVersion version = versionOf(request, store);
        LabelTableRequest.Reading reading = request.reading();
        InputFile file = fileOf(request);
        var texts = new LabelledFile(
                new TextTableFile(file.path(), reading.textColumn(), reading.encoding()),
                Stream.ofNullable(reading.labelColumn()).toList(),
                reading.weightColumn(),
                null);
        var omissions = new Omissions();
        ScorerSettings settings = scoringOf(request, version, store, folder);
        LabelledCounts counts;
        try (Scorer scorer = Scorers.open(settings.withThreads(Math.min(cores, ScoringChoices.USUAL.threads())))) {
            var asked = new EvaluationRequest(reading.task(), reading.mapping(), new EvaluationSettings(false, 0, 0));
            counts = Evaluation.count(asked, texts, scorer, omissions, progress);
        } catch (TidewatchException e) {
            throw NamedFaults.of(e, file);
        }
        requireCounted(counts, store.dataSets().plansOf(request.dataSetId()));
        requireUsable(counts, omissions);
        long id = store.labelTables()
                .add(
                        request.dataSetId(),
                        new SeriesKey(version.id(), request.slice()),
                        PostFile.titleOf(List.of(request.file())),
                        counts,
                        request.author(),
                        Digests.shortId(version.id(), request.slice().toString(), Json.text(counts)));
        return new LabelTableRequest.Result(id, counts.rows(), leftOut(omissions));
    }

    private static InputFile fileOf(LabelTableRequest request) {
        return new InputFiles(List.of(request.file())).list().get(0);
    }

    private static SeriesVersion versionOf(LabelTableRequest request, Store store) {
        StoredDataSet stored = store.dataSets()
                .find(request.dataSetId())
                .orElseThrow(() -> new TidewatchException("The data set has been deleted."));
        var topic = new Setting("topic");
        if (!stored.topics().contains(request.topic())) {
            throw new InvalidRequest(
                    topic, topic + " '" + request.topic() + "' is none of: " + String.join(", ", stored.topics()));
        }
        if (!store.signals().slicesOf(request.dataSetId()).contains(request.slice())) {
            throw new TidewatchException("'%s' has no series for the source %s and the language %s."
                    .formatted(
                            stored.dataSet().name(),
                            request.slice().source(),
                            request.slice().language()));
        }
        List<SeriesVersion> versions = stored.versionsOf(request.topic());
        SeriesVersion newest = versions.get(versions.size() - 1);
        if (newest.model().equals(Scorer.OFF.fingerprint())) {
            throw new TidewatchException(
                    "'" + stored.dataSet().name() + "' was not scored, so it has nothing to correct.");
        }
        return newest;
    }

    /** Another model makes other errors, so only the one that scored the series will do. */
    private static ScorerSettings scoringOf(
            LabelTableRequest request, SeriesVersion version, Store store, Path folder) {
        var candidates = new ArrayList<ScorerSettings>();
        Optional<Manifest.Model> replayed = store.dataSets()
                .manifestOf(request.dataSetId())
                .map(ManifestJson::parse)
                .map(Manifest::model);
        replayed.ifPresent(model -> candidates.add(
                new ScorerSettings(model.choices(), model.precision(), model.device(), 1, model.signals())));
        if (request.dataSetId().equals(DataSet.LIVE.id())) {
            LastRecipe.scoringIn(folder).ifPresent(candidates::add);
        }
        candidates.add(Choices.settingsOf(Objects.requireNonNullElse(request.scoring(), ScoringChoices.USUAL), 1));
        Stream<CustomSignal> added = store.addedSignals().idsOf(request.dataSetId()).stream()
                .flatMap(id -> store.addedSignals().fileOf(id).stream())
                .map(text -> SignalFile.parse(text.getBytes(StandardCharsets.UTF_8), "the store"));
        // An evaluation takes a scorer's only custom task to be meant, so it gets none that was not named.
        List<CustomSignal> named = Stream.concat(
                        added, candidates.stream().flatMap(settings -> settings.signals().stream()))
                .filter(signal ->
                        signal.name().equalsIgnoreCase(request.reading().task()))
                .limit(1)
                .toList();
        var causes = new LinkedHashSet<String>();
        for (ScorerSettings candidate : candidates) {
            ScorerSettings settings = candidate.withSignals(named);
            try {
                if (Scorers.fingerprint(settings).equals(version.model())) {
                    return settings;
                }
            } catch (TidewatchException e) {
                causes.add(" " + e.getMessage());
            }
        }
        throw new TidewatchException(
                "The model that scored this series (%s) is not at hand, and another one makes other errors.%s"
                        .formatted(version.model(), String.join("", causes)));
    }

    private static void requireCounted(LabelledCounts counts, List<Plan> plans) {
        String version = counts.taskVersion();
        if (version != null
                && plans.stream().noneMatch(plan -> plan.customVersions().contains(version))) {
            throw new TidewatchException(
                    "The data set has not counted this version of the signal " + counts.task() + ".");
        }
    }

    private static void requireUsable(LabelledCounts counts, Omissions omissions) {
        Map<String, Correction> corrections = counts.corrections();
        if (corrections.values().stream().allMatch(one -> one.status() == Correction.Status.UNCORRECTED)) {
            var lines = new ArrayList<>(List.of("These labels correct no signal, and were not kept."));
            corrections.forEach((signal, one) -> lines.add(signal + ": " + one.reason()));
            lines.addAll(leftOut(omissions));
            throw new TidewatchException(String.join("\n", lines));
        }
    }

    private static List<String> leftOut(Omissions omissions) {
        return Omissions.describe(omissions.list()).stream()
                .map(line -> "Rows left out: " + line.strip())
                .toList();
    }
}
