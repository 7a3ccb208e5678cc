package org.tidewatch.research.evaluation;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.signal.Fingerprints;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.research.evaluation.GoldStandard.Example;

/** Scores labelled texts and compares the results with their labels. */
public final class Evaluation {
    private static final int TEXTS_PER_CALL = 2048;

    private final GoldStandard gold;
    private final EvaluationSettings settings;
    private final Omissions omissions;
    private final List<Outcome> outcomes = new ArrayList<>();
    private final Map<String, Calibration.Builder> calibrations = new HashMap<>();

    private Evaluation(GoldStandard gold, EvaluationSettings settings, Omissions omissions) {
        this.gold = gold;
        this.settings = settings;
        this.omissions = omissions;
        if (!(gold.task() instanceof CustomTask custom && custom.plain())) {
            gold.signals().forEach(signal -> calibrations.put(signal, new Calibration.Builder()));
        }
    }

    /** The report lists the omissions so far, and the texts that this leaves out. */
    public static EvaluationResult run(
            GoldStandard gold, Scorer scorer, EvaluationSettings settings, Omissions omissions) {
        if (settings.forcedChoice() && gold.signals().size() < 2) {
            throw new TidewatchException("A forced choice needs two labels or more, and the file uses only "
                    + gold.signals().get(0) + ".");
        }
        List<String> absent = gold.signals().stream()
                .filter(signal -> Measures.isBuiltIn(signal) && !Fingerprints.measures(scorer.fingerprint(), signal))
                .toList();
        if (!absent.isEmpty()) {
            throw new TidewatchException("The file is labelled for " + String.join(", ", absent)
                    + ", which the model does not measure. Leave those out of the file, or choose another model.");
        }
        var evaluation = new Evaluation(gold, settings, omissions);
        List<Example> examples = gold.examples();
        for (int start = 0; start < examples.size(); start += TEXTS_PER_CALL) {
            List<Example> part = examples.subList(start, Math.min(examples.size(), start + TEXTS_PER_CALL));
            List<Scores> scores =
                    scorer.score(part.stream().map(Example::passage).toList());
            for (int i = 0; i < part.size(); i++) {
                evaluation.add(part.get(i), scores.get(i));
            }
        }
        return evaluation.report(gold.task() instanceof CustomTask custom ? custom.version() : scorer.fingerprint());
    }

    private void add(Example example, Scores scores) {
        if (!Signals.scored(gold.task(), scores)) {
            omissions.add("not scored: no text, or a language or topic that the model does not cover", example.line());
        } else if (settings.forcedChoice() && example.signals().size() != 1) {
            omissions.add("not exactly one label, as a forced choice needs", example.line());
        } else {
            outcomes.add(new Outcome(example.signals(), predict(scores)));
            calibrations.forEach((signal, calibration) -> calibration.add(
                    Signals.probability(signal, scores), example.signals().contains(signal)));
        }
    }

    private Set<String> predict(Scores scores) {
        if (settings.forcedChoice()) {
            return Set.of(Collections.max(
                    gold.signals(), Comparator.comparingDouble(signal -> Signals.probability(signal, scores))));
        }
        return gold.signals().stream().filter(scores.signals()::contains).collect(Collectors.toUnmodifiableSet());
    }

    private EvaluationResult report(String model) {
        if (outcomes.isEmpty()) {
            throw omissions.nothingLeft();
        }
        OutcomeCounts sample = OutcomeCounts.of(outcomes);
        List<String> labels = labels(sample);
        Bootstrap bootstrap = bootstrap(sample);
        Set<String> majority = sample.majority();
        return new EvaluationResult(
                gold.task().id(),
                model,
                settings,
                outcomes.size(),
                omissions.list(),
                summarize(bootstrap, labels),
                new EvaluationResult.Baseline(
                        Outcome.spell(majority), summarize(bootstrap(sample.alwaysPredicting(majority)), labels)),
                labels.stream().map(label -> describe(label, sample, bootstrap)).toList(),
                Confusion.of(sample, gold.signals()));
    }

    /** Where each text has one class, "none" is a class like the rest: so the benchmarks of offensive speech count. */
    private List<String> labels(OutcomeCounts sample) {
        var labels = new ArrayList<>(gold.signals());
        if (sample.count(outcome -> outcome.actual().size() > 1) == 0
                && sample.counts(Signals.NONE).actual() > 0) {
            labels.add(Signals.NONE);
        }
        return labels;
    }

    private Bootstrap bootstrap(OutcomeCounts sample) {
        return new Bootstrap(sample, settings.resamples(), settings.seed());
    }

    private static EvaluationResult.Summary summarize(Bootstrap bootstrap, List<String> labels) {
        return new EvaluationResult.Summary(
                bootstrap.estimate(OutcomeCounts::accuracy),
                bootstrap.estimate(sample -> sample.macro(labels, Counts::f1)),
                bootstrap.estimate(sample -> sample.macro(labels, Counts::recall)));
    }

    private EvaluationResult.Label describe(String label, OutcomeCounts whole, Bootstrap bootstrap) {
        Counts counts = whole.counts(label);
        Calibration.Builder calibration = calibrations.get(label);
        return new EvaluationResult.Label(
                label,
                counts,
                bootstrap.estimate(sample -> sample.counts(label).precision()),
                bootstrap.estimate(sample -> sample.counts(label).recall()),
                bootstrap.estimate(sample -> sample.counts(label).f1()),
                new EvaluationResult.Prevalence(
                        (double) counts.actual() / counts.rows(),
                        (double) counts.predicted() / counts.rows(),
                        bootstrap.estimate(sample -> sample.counts(label).prevalenceError())),
                calibration == null ? null : calibration.build());
    }
}
