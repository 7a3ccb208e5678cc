package org.tidewatch.research.heads;

import static org.tidewatch.research.evaluation.EvaluationText.interval;
import static org.tidewatch.research.evaluation.EvaluationText.ratio;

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
import org.tidewatch.research.heads.HeldOutResults.Figure;
import org.tidewatch.research.plot.Panel;
import org.tidewatch.research.plot.Plot;

/** A training's results for people: as text, and as a plot. */
public record TrainingReport(Training training, String encoder, Omissions omissions, List<String> lackingLabels) {
    public String text() {
        var sections = new ArrayList<String>();
        var heading = new ArrayList<>(notes());
        heading.addAll(Omissions.describe(omissions.list()));
        sections.add(String.join("\n", heading));
        training.heldOutResults().forEach(results -> sections.add(summaryOf(results)));
        sections.add(labelsOf(last()));
        sections.add(choices());
        return String.join("\n\n", sections);
    }

    public Plot plot(String name) {
        var panels = new ArrayList<Panel>();
        for (HeldOutResults results : training.heldOutResults()) {
            panels.add(panel(results, "F1", List.of("macro_f1", "f1")));
        }
        panels.add(panel(last(), "Counted share less true share", List.of("share_error")));
        return new Plot("The head " + name + " beside a bag of words", notes(), panels);
    }

    /** What a signal file keeps of it. */
    public static Map<String, String> detailsOf(Training training) {
        var details = new LinkedHashMap<String, String>();
        details.put("training rows", String.valueOf(training.corpus().training().size()));
        details.put("test rows", String.valueOf(training.corpus().test().size()));
        training.heldOutResults()
                .forEach(results -> details.put(
                        results.name() + " macro-F1",
                        ratio(results.figure("", "macro_f1").head())));
        return details;
    }

    private HeldOutResults last() {
        return training.heldOutResults().get(training.heldOutResults().size() - 1);
    }

    private List<String> notes() {
        Corpus corpus = training.corpus();
        var notes = new ArrayList<>(
                List.of(
                        "Encoder %s, %s labels. In brackets: 95%% intervals from resampling the texts, seed %s."
                                .formatted(encoder, corpus.exclusive() ? "exclusive" : "independent", training.seed()),
                        "Training part: %s rows in %s folds. Test part: %s rows. Left out: %s."
                                .formatted(
                                        corpus.training().size(),
                                        training.folds(),
                                        corpus.test().size(),
                                        Omissions.total(omissions.list())),
                        "The folds chose the penalty and thresholds, so they flatter a little, and their counts match by design."));
        notes.addAll(lackingLabels);
        return notes;
    }

    private static String summaryOf(HeldOutResults results) {
        var table = new TextTable().row(titleOf(results), "head", "bag of words", "difference");
        row(table, "Macro-F1", results.figure("", "macro_f1"));
        row(table, "Macro recall", results.figure("", "macro_recall"));
        row(table, "Accuracy", results.figure("", "accuracy"));
        return table.toString();
    }

    private static void row(TextTable table, String name, Figure figure) {
        table.row(name, ratio(figure.head()), ratio(figure.baseline()), interval(figure.gain(), number("%+.3f", 1)));
    }

    private static String labelsOf(HeldOutResults results) {
        var table = new TextTable()
                .row(titleOf(results) + ", head", "share", "precision", "recall", "F1", "count's error in points");
        for (Figure share : results.figures()) {
            if (share.metric().equals("share") && share.head() != null) {
                table.row(
                        share.label(),
                        number("%.1f%%", 100).apply(share.head().value()),
                        ratio(results.figure(share.label(), "precision").head()),
                        ratio(results.figure(share.label(), "recall").head()),
                        ratio(results.figure(share.label(), "f1").head()),
                        interval(results.figure(share.label(), "share_error").head(), number("%+.1f", 100)));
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

    private static Panel panel(HeldOutResults results, String axis, List<String> metrics) {
        var rows = new ArrayList<Panel.Row>();
        for (Figure figure : results.figures()) {
            if (metrics.contains(figure.metric())) {
                String label = figure.label().isEmpty() ? "all labels" : figure.label();
                add(rows, "head", label, figure.head());
                add(rows, "bag of words", label, figure.baseline());
            }
        }
        return new Panel.Intervals(titleOf(results) + ": " + axis, axis, rows, 0);
    }

    private static void add(List<Panel.Row> rows, String model, String label, @Nullable Estimate estimate) {
        if (estimate != null) {
            rows.add(new Panel.Row(model, label, estimate.value(), estimate.low(), estimate.high()));
        }
    }

    private static String titleOf(HeldOutResults results) {
        return Character.toUpperCase(results.name().charAt(0)) + results.name().substring(1);
    }

    private static Function<Double, String> number(String pattern, double factor) {
        return value -> String.format(Locale.ROOT, pattern, factor * value);
    }
}
