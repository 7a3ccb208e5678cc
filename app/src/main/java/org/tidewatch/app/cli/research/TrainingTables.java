package org.tidewatch.app.cli.research;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.app.cli.io.TidyCsv;
import org.tidewatch.research.evaluation.Estimate;
import org.tidewatch.research.heads.HeldOutResults;
import org.tidewatch.research.heads.Training;

/** The tables that {@code train} writes. */
record TrainingTables(Training training) {
    static final List<String> FIGURES = List.of("part", "model", "label", "metric", "value", "low", "high");
    static final List<String> PREDICTIONS =
            List.of("part", "line", "text", "weight", "label", "actual", "probability", "predicted");

    void figures(TidyCsv csv) {
        for (HeldOutResults results : training.heldOutResults()) {
            for (HeldOutResults.Figure figure : results.figures()) {
                boolean ofTheTexts = figure.metric().equals("share");
                row(csv, results, ofTheTexts ? "" : "head", figure, figure.head());
                if (!ofTheTexts) {
                    row(csv, results, "bag_of_words", figure, figure.baseline());
                    row(csv, results, "difference", figure, figure.gain());
                }
            }
        }
    }

    void predictions(TidyCsv csv) {
        training.heldOutResults().stream()
                .flatMap(HeldOutResults::predictions)
                .forEach(row -> csv.row(
                        row.part(),
                        row.example().line(),
                        row.example().text(),
                        row.example().weight(),
                        row.label(),
                        row.actual(),
                        row.probability(),
                        row.predicted()));
    }

    private static void row(
            TidyCsv csv,
            HeldOutResults results,
            String model,
            HeldOutResults.Figure figure,
            @Nullable Estimate estimate) {
        if (estimate == null) {
            csv.row(results.name(), model, figure.label(), figure.metric(), null, null, null);
        } else {
            csv.row(
                    results.name(),
                    model,
                    figure.label(),
                    figure.metric(),
                    estimate.value(),
                    estimate.low(),
                    estimate.high());
        }
    }
}
