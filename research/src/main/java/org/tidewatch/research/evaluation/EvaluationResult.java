package org.tidewatch.research.evaluation;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.research.evaluation.Omissions.Omission;

/**
 * The result of an evaluation, in the shape of its JSON. An undefined figure, such as the precision of a label that
 * was never predicted, is null.
 *
 * @param model the scorer's fingerprint
 * @param rows those that were evaluated
 * @param weighted whether rows have sampling weights, which every figure uses except the counts of rows
 * @param recordedDecisions whether the decisions are those that the Validate page recorded for this same model
 */
public record EvaluationResult(
        String task,
        String model,
        EvaluationSettings settings,
        int rows,
        boolean weighted,
        boolean recordedDecisions,
        List<Omission> omitted,
        Summary summary,
        Baseline baseline,
        List<Label> labels,
        Confusion confusion) {

    public record Summary(
            @Nullable Estimate accuracy,
            @Nullable Estimate macroF1,
            @Nullable Estimate macroRecall) {}

    /** The figures of always predicting the commonest labelling. */
    public record Baseline(String predicts, Summary summary) {}

    /** One signal, or {@code none}, which has no probability to calibrate. */
    public record Label(
            String label,
            Counts counts,
            @Nullable Estimate precision,
            @Nullable Estimate recall,
            @Nullable Estimate f1,
            Prevalence prevalence,
            @Nullable Calibration calibration) {}

    /** Shares of the rows: the error is predicted less actual. */
    public record Prevalence(
            double actual, double predicted, @Nullable Estimate error) {}
}
