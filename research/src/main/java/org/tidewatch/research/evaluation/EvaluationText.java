package org.tidewatch.research.evaluation;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.tidewatch.research.evaluation.EvaluationResult.Label;
import org.tidewatch.research.evaluation.EvaluationResult.Summary;

/** A report for people to read. */
public final class EvaluationText {
    private static final String UNDEFINED = "-";

    private final EvaluationResult report;

    private EvaluationText(EvaluationResult report) {
        this.report = report;
    }

    public static String of(EvaluationResult report) {
        var text = new EvaluationText(report);
        var parts = new ArrayList<>(
                List.of(text.heading(), text.summary(), text.labels(), text.confusion(), text.prevalence()));
        // Plain scores are no probabilities.
        if (report.labels().stream().anyMatch(label -> label.calibration() != null)) {
            parts.addAll(List.of(text.calibration(), text.reliability()));
        }
        return String.join("\n\n", parts);
    }

    private String heading() {
        EvaluationSettings settings = report.settings();
        var lines = new ArrayList<String>();
        lines.add(format(
                "Task %s, model %s, %s. In brackets: 95%% intervals from %d resamples, seed %d.",
                report.task(),
                report.model(),
                settings.forcedChoice() ? "forced choice" : "its own thresholds",
                settings.resamples(),
                settings.seed()));
        lines.add(format("Rows evaluated: %d. Left out: %d.", report.rows(), Omissions.total(report.omitted())));
        lines.addAll(Omissions.describe(report.omitted()));
        if (report.weighted()) {
            lines.add("Every figure uses the sampling weights, except the counts of rows.");
        }
        if (report.recordedDecisions()) {
            lines.add(
                    "The decisions are those in the file, which this model made. Precision and recall are estimated as on the Validate page.");
        }
        return String.join("\n", lines);
    }

    private String summary() {
        Summary model = report.summary();
        Summary baseline = report.baseline().summary();
        return new TextTable()
                .row("", "model", "always " + report.baseline().predicts())
                .row("Macro-F1", ratio(model.macroF1()), ratio(baseline.macroF1()))
                .row("Macro recall", ratio(model.macroRecall()), ratio(baseline.macroRecall()))
                .row("Accuracy", ratio(model.accuracy()), ratio(baseline.accuracy()))
                .toString();
    }

    private String labels() {
        var table = new TextTable().row("Label", "rows", "missed", "false", "precision", "recall", "F1");
        for (Label label : report.labels()) {
            table.row(
                    name(label),
                    String.valueOf(label.counts().actual()),
                    String.valueOf(label.counts().falseNegatives()),
                    String.valueOf(label.counts().falsePositives()),
                    ratio(label.precision()),
                    ratio(label.recall()),
                    ratio(label.f1()));
        }
        return table.toString();
    }

    private String confusion() {
        List<String> classes = report.confusion().classes().stream()
                .map(DecidedSignals::labelOf)
                .toList();
        var table = new TextTable().row("Actual \\ predicted", classes);
        for (int i = 0; i < classes.size(); i++) {
            table.row(
                    classes.get(i),
                    report.confusion().counts().get(i).stream()
                            .map(String::valueOf)
                            .toList());
        }
        return table.toString();
    }

    private String prevalence() {
        var table = new TextTable().row("Prevalence", "actual", "predicted", "error in points");
        for (Label label : report.labels()) {
            table.row(
                    name(label),
                    format("%.2f%%", 100 * label.prevalence().actual()),
                    format("%.2f%%", 100 * label.prevalence().predicted()),
                    interval(label.prevalence().error(), value -> format("%+.2f", 100 * value)));
        }
        return table.toString();
    }

    private String calibration() {
        var table = new TextTable().row("Calibration", "ECE", "Brier", "Brier of the base rate");
        for (Label label : report.labels()) {
            Calibration calibration = label.calibration();
            if (calibration != null) {
                table.row(
                        name(label),
                        format("%.3f", calibration.ece()),
                        format("%.3f", calibration.brier()),
                        format("%.3f", calibration.baselineBrier()));
            }
        }
        return table.toString();
    }

    private String reliability() {
        List<Label> labels = report.labels().stream()
                .filter(label -> label.calibration() != null)
                .toList();
        var table = new TextTable()
                .row("Probability", labels.stream().map(EvaluationText::name).toList());
        for (int i = 0; i < Calibration.BINS; i++) {
            double from = (double) i / Calibration.BINS;
            table.row(
                    format("%.1f to %.1f", from, from + 1.0 / Calibration.BINS),
                    labels.stream().map(label -> bin(label, from)).toList());
        }
        return "Of the rows given each probability, the share that have the label:\n" + table;
    }

    private static String bin(Label label, double from) {
        return Objects.requireNonNull(label.calibration()).bins().stream()
                .filter(bin -> bin.from() == from)
                .map(bin -> format("%.2f of %d", bin.frequency(), bin.rows()))
                .findFirst()
                .orElse(UNDEFINED);
    }

    private static String name(Label label) {
        return DecidedSignals.labelOf(label.label());
    }

    public static String ratio(@Nullable Estimate estimate) {
        return interval(estimate, value -> format("%.3f", value));
    }

    public static String interval(@Nullable Estimate estimate, Function<Double, String> number) {
        return estimate == null
                ? UNDEFINED
                : "%s [%s, %s]"
                        .formatted(
                                number.apply(estimate.value()),
                                number.apply(estimate.low()),
                                number.apply(estimate.high()));
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
