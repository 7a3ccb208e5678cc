package org.tidewatch.research.heads;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.research.Cancellation;
import org.tidewatch.research.EncoderChoice;
import org.tidewatch.research.ProgressListener;
import org.tidewatch.research.evaluation.LabelNames;
import org.tidewatch.research.evaluation.Omissions;
import org.tidewatch.research.labels.LabelSource;
import org.tidewatch.research.labels.LabelledTexts;
import org.tidewatch.research.learning.LinearModel;
import org.tidewatch.scorer.Embedder;
import org.tidewatch.scorer.custom.CustomSignal;
import org.tidewatch.scorer.custom.CustomSignal.Output;
import org.tidewatch.scorer.custom.EncoderId;
import org.tidewatch.scorer.custom.Method;

/** Trains a new signal on labelled texts, and measures it beside a bag of words. */
public final class HeadTrainer {
    private static final int MOST_ROWS = 200_000;
    private static final int TEXTS_PER_CALL = 4096;

    public record Result(CustomSignal signal, TrainingReport report) {}

    private HeadTrainer() {}

    /** The test texts, if there are any, are a test part that was kept apart from the others. */
    public static Result run(
            TrainingRequest request,
            LabelSource texts,
            @Nullable LabelSource testTexts,
            EncoderChoice encoder,
            ProgressListener progress) {
        var omissions = new Omissions();
        var anyNames = new LabelNames(Map.of(), null);
        List<String> languages = request.signal().languagesGiven(encoder.languages());
        LabelledTexts table = texts.read(anyNames, MOST_ROWS, omissions, progress);
        requireRows("to train on", !table.rows().isEmpty(), omissions);
        LabelledTexts test = testTexts == null
                ? new LabelledTexts(List.of())
                : testTexts.read(anyNames, MOST_ROWS, omissions, progress);
        var examples = new TrainingExamples(table, test, request.mapping(), languages, omissions);
        requireRows("to train on", examples.list().stream().anyMatch(row -> !row.test()), omissions);
        requireRows(
                "to test on",
                request.testShare() != null || examples.list().stream().anyMatch(TrainingExample::test),
                omissions);
        var usable =
                LearnableLabels.of(examples.list(), request.multiLabel() || examples.independent(), request, omissions);

        var embeddings = new HashMap<String, float[]>();
        EncoderId id = embed(usable.corpus().texts(), encoder, embeddings, progress);
        Training training = Cancellation.onWorkers(
                encoder.settings().threads(),
                () -> Training.run(usable.corpus(), embeddings, request.folds(), request.seed()));
        LinearModel model = training.head().model();
        var report = new TrainingReport(training, id.name(), omissions, usable.notes());
        return new Result(
                request.signal()
                        .with(
                                training.corpus().exclusive() ? Output.SOFTMAX : Output.SIGMOID,
                                training.labels(),
                                encoder.languages(),
                                Method.Linear.of(id, model.weights(), model.biases()),
                                Map.of(),
                                TrainingReport.detailsOf(training)),
                report);
    }

    private static EncoderId embed(
            List<String> texts, EncoderChoice encoder, Map<String, float[]> into, ProgressListener progress) {
        try (Embedder embedder = encoder.open()) {
            while (into.size() < texts.size()) {
                Cancellation.check();
                List<String> part = texts.subList(into.size(), Math.min(texts.size(), into.size() + TEXTS_PER_CALL));
                float[][] rows = embedder.embed(part);
                IntStream.range(0, rows.length).forEach(i -> into.put(part.get(i), rows[i]));
                progress.show(into.size(), texts.size());
            }
            return embedder.id();
        }
    }

    private static void requireRows(String purpose, boolean found, Omissions omissions) {
        if (!found) {
            var lines = new ArrayList<>(List.of("There is no row " + purpose + "."));
            lines.addAll(Omissions.describe(omissions.list()));
            throw new TidewatchException(String.join("\n", lines));
        }
    }
}
