package org.tidewatch.research.evaluation;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.validation.Accuracy;
import org.tidewatch.core.validation.Interval;

/** Works out the figures of an evaluation from its judged texts. */
final class EvaluationFigures {
    private static final String ANY_SIGNAL = "signal";

    private final List<JudgedText> texts;
    private final Map<String, Interval> flaggedShares;
    private final List<String> labels;
    private final OutcomeCounts whole;

    /** Every text counts once here, whatever its weight. */
    private final OutcomeCounts rows;

    private final Bootstrap bootstrap;

    /** The flagged shares are by signal, and only those that are known for all posts. */
    EvaluationFigures(
            List<JudgedText> texts,
            List<String> signals,
            Map<String, Interval> flaggedShares,
            EvaluationSettings settings) {
        this.texts = texts;
        this.flaggedShares = flaggedShares;
        whole = OutcomeCounts.of(
                texts,
                flaggedShares.entrySet().stream()
                        .collect(Collectors.toMap(
                                Map.Entry::getKey, share -> share.getValue().value())));
        rows = OutcomeCounts.of(
                texts.stream()
                        .map(text -> new JudgedText(text.outcomes(), 1, ""))
                        .toList(),
                Map.of());
        bootstrap = new Bootstrap(whole, whole.resample(texts, settings.resamples(), settings.seed()));
        labels = new ArrayList<>(signals);
        // Where each text has one class, "none" is a class like the rest, as in the benchmarks of offensive speech.
        if (whole.count(outcome -> outcome.actual().size() > 1) == 0
                && whole.counts(DecidedSignals.NONE).actual() > 0) {
            labels.add(DecidedSignals.NONE);
        }
    }

    EvaluationResult.Summary summary() {
        return summarize(bootstrap);
    }

    EvaluationResult.Baseline baseline() {
        Set<String> majority = whole.majority();
        return new EvaluationResult.Baseline(
                TextOutcome.spell(majority), summarize(bootstrap.map(sample -> sample.alwaysPredicting(majority))));
    }

    List<EvaluationResult.Label> labels(Map<String, Calibration.Builder> calibrations) {
        return labels.stream()
                .map(label -> describe(label, calibrations.get(label)))
                .toList();
    }

    Confusion confusion(List<String> signals) {
        return Confusion.of(rows, signals);
    }

    private EvaluationResult.Summary summarize(Bootstrap samples) {
        return new EvaluationResult.Summary(
                samples.estimate(OutcomeCounts::accuracy),
                samples.estimate(sample -> sample.macro(labels, WeightedCounts::f1)),
                samples.estimate(sample -> sample.macro(labels, WeightedCounts::recall)));
    }

    private EvaluationResult.Label describe(String label, Calibration.@Nullable Builder calibration) {
        WeightedCounts counts = whole.counts(label);
        Accuracy validated = texts.get(0).stratum().isEmpty()
                ? new Accuracy(null, null)
                : Accuracy.of(
                        texts.stream()
                                .map(text -> text.codedFor(label, ANY_SIGNAL))
                                .toList(),
                        ANY_SIGNAL,
                        flaggedShares.get(label));
        return new EvaluationResult.Label(
                label,
                rows.counts(label).rounded(),
                estimate(validated.precision(), label, WeightedCounts::precision),
                estimate(validated.recall(), label, WeightedCounts::recall),
                estimate(null, label, WeightedCounts::f1),
                new EvaluationResult.Prevalence(
                        counts.actualShare(),
                        counts.predictedShare(),
                        estimate(null, label, WeightedCounts::prevalenceError)),
                calibration == null ? null : calibration.build());
    }

    /** The Validate page's interval comes first, since a bootstrap cannot see what a large stratum may hold unseen. */
    private @Nullable Estimate estimate(
            @Nullable Interval validated, String label, ToDoubleFunction<WeightedCounts> metric) {
        return validated == null
                ? bootstrap.estimate(sample -> metric.applyAsDouble(sample.counts(label)))
                : new Estimate(validated.value(), validated.low(), validated.high());
    }
}
