package org.tidewatch.app.cli.research;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.app.cli.io.TidyCsv;
import org.tidewatch.research.evaluation.Estimate;
import org.tidewatch.research.heads.Training;
import org.tidewatch.research.heads.Trial;

/** The tables that {@code train} writes. */
record TrainingTables(Training training) {
    static final List<String> FIGURES = List.of("part", "model", "label", "metric", "value", "low", "high");
    static final List<String> PREDICTIONS =
            List.of("part", "line", "text", "weight", "label", "actual", "probability", "predicted");

    void figures(TidyCsv csv) {
        for (Trial trial : training.trials()) {
            for (Trial.Figure figure : trial.figures()) {
                boolean ofTheTexts = figure.metric().equals("share");
                row(csv, trial, ofTheTexts ? "" : "head", figure, figure.head());
                if (!ofTheTexts) {
                    row(csv, trial, "bag_of_words", figure, figure.baseline());
                    row(csv, trial, "difference", figure, figure.gain());
                }
            }
        }
    }

    void predictions(TidyCsv csv) {
        training.trials().stream()
                .flatMap(Trial::predictions)
                .forEach(row -> csv.row(
                        row.part(),
                        row.judgement().line(),
                        row.judgement().text(),
                        row.judgement().weight(),
                        row.label(),
                        row.actual(),
                        row.probability(),
                        row.predicted()));
    }

    private static void row(TidyCsv csv, Trial trial, String model, Trial.Figure figure, @Nullable Estimate estimate) {
        if (estimate == null) {
            csv.row(trial.name(), model, figure.label(), figure.metric(), null, null, null);
        } else {
            csv.row(
                    trial.name(),
                    model,
                    figure.label(),
                    figure.metric(),
                    estimate.value(),
                    estimate.low(),
                    estimate.high());
        }
    }
}
