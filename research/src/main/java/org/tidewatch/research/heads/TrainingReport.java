package org.tidewatch.research.heads;

import static org.tidewatch.research.evaluation.ReportText.interval;
import static org.tidewatch.research.evaluation.ReportText.ratio;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.tidewatch.research.evaluation.Estimate;
import org.tidewatch.research.evaluation.Omissions;
import org.tidewatch.research.evaluation.TextTable;
import org.tidewatch.research.heads.Trial.Figure;
import org.tidewatch.research.plot.Panel;
import org.tidewatch.research.plot.Plot;

/** A training's results for people: as text, and as a plot. */
public record TrainingReport(Training training, String encoder, Omissions omissions) {
    public String text() {
        var sections = new ArrayList<String>();
        var heading = new ArrayList<>(notes());
        heading.addAll(Omissions.describe(omissions.list()));
        sections.add(String.join("\n", heading));
        training.trials().forEach(trial -> sections.add(summaryOf(trial)));
        sections.add(labelsOf(last()));
        sections.add(choices());
        return String.join("\n\n", sections);
    }

    public Plot plot(String name) {
        var panels = new ArrayList<Panel>();
        for (Trial trial : training.trials()) {
            panels.add(panel(trial, "F1", List.of("macro_f1", "f1")));
        }
        panels.add(panel(last(), "Counted share less true share", List.of("share_error")));
        return new Plot("The head " + name + " beside a bag of words", notes(), panels);
    }

    /** What a signal file keeps of it. */
    public static Map<String, String> detailsOf(Training training) {
        var details = new LinkedHashMap<String, String>();
        details.put("training rows", String.valueOf(training.corpus().training().size()));
        details.put("test rows", String.valueOf(training.corpus().test().size()));
        training.trials()
                .forEach(trial -> details.put(
                        trial.name() + " macro-F1",
                        ratio(trial.figure("", "macro_f1").head())));
        return details;
    }

    private Trial last() {
        return training.trials().get(training.trials().size() - 1);
    }

    private List<String> notes() {
        Corpus corpus = training.corpus();
        return List.of(
                "Encoder %s, %s labels. In brackets: 95%% intervals from resampling the texts, seed %s."
                        .formatted(encoder, corpus.exclusive() ? "exclusive" : "independent", training.seed()),
                "Training part: %s rows in %s folds. Test part: %s rows. Left out: %s."
                        .formatted(
                                corpus.training().size(),
                                training.folds(),
                                corpus.test().size(),
                                Omissions.total(omissions.list())),
                "The folds chose the penalty and thresholds, so they flatter a little, and their counts match by design.");
    }

    private static String summaryOf(Trial trial) {
        var table = new TextTable().row(titleOf(trial), "head", "bag of words", "difference");
        row(table, "Macro-F1", trial.figure("", "macro_f1"));
        row(table, "Macro recall", trial.figure("", "macro_recall"));
        row(table, "Accuracy", trial.figure("", "accuracy"));
        return table.toString();
    }

    private static void row(TextTable table, String name, Figure figure) {
        table.row(name, ratio(figure.head()), ratio(figure.baseline()), interval(figure.gain(), number("%+.3f", 1)));
    }

    private static String labelsOf(Trial trial) {
        var table = new TextTable()
                .row(titleOf(trial) + ", head", "share", "precision", "recall", "F1", "count's error in points");
        for (Figure share : trial.figures()) {
            if (share.metric().equals("share") && share.head() != null) {
                table.row(
                        share.label(),
                        number("%.1f%%", 100).apply(share.head().value()),
                        ratio(trial.figure(share.label(), "precision").head()),
                        ratio(trial.figure(share.label(), "recall").head()),
                        ratio(trial.figure(share.label(), "f1").head()),
                        interval(trial.figure(share.label(), "share_error").head(), number("%+.1f", 100)));
            }
        }
        return table.toString();
    }

    private String choices() {
        var table = new TextTable().row("Chosen by cross-validation", "threshold", "penalty");
        List<String> labels = training.corpus().labels();
        for (int label = 0; label < labels.size(); label++) {
            table.row(
                    labels.get(label),
                    number("%.3f", 1).apply(training.head().thresholds().values()[label]),
                    number("%.2g", 1).apply(training.head().penaltyOf(label)));
        }
        return table.toString();
    }

    private static Panel panel(Trial trial, String axis, List<String> metrics) {
        var rows = new ArrayList<Panel.Row>();
        for (Figure figure : trial.figures()) {
            if (metrics.contains(figure.metric())) {
                String label = figure.label().isEmpty() ? "all labels" : figure.label();
                add(rows, "head", label, figure.head());
                add(rows, "bag of words", label, figure.baseline());
            }
        }
        return new Panel.Intervals(titleOf(trial) + ": " + axis, axis, rows, 0);
    }

    private static void add(List<Panel.Row> rows, String model, String label, @Nullable Estimate estimate) {
        if (estimate != null) {
            rows.add(new Panel.Row(model, label, estimate.value(), estimate.low(), estimate.high()));
        }
    }

    private static String titleOf(Trial trial) {
        return Character.toUpperCase(trial.name().charAt(0)) + trial.name().substring(1);
    }

    private static Function<Double, String> number(String pattern, double factor) {
        return value -> String.format(Locale.ROOT, pattern, factor * value);
    }
}
