package org.tidewatch.research.evaluation;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.signal.Fingerprints;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.core.validation.Interval;
import org.tidewatch.core.validation.LabelledCounts;
import org.tidewatch.research.Cancellation;
import org.tidewatch.research.ProgressListener;
import org.tidewatch.research.evaluation.GoldStandard.Example;
import org.tidewatch.research.labels.LabelSource;
import org.tidewatch.research.labels.LabelledText;
import org.tidewatch.research.labels.LabelledTexts;

/** Scores labelled texts and compares the results with their labels. */
public final class Evaluation {
    private static final int TEXTS_PER_CALL = 2048;
    private static final int MOST_COUNTED = 200_000;

    private final GoldStandard gold;
    private final EvaluationSettings settings;
    private final Omissions omissions;
    private final String model;

    /** Whether the texts come with this very model's decisions, which hold even for a text that has since expired. */
    private final boolean recorded;

    private final List<JudgedText> judged = new ArrayList<>();
    private final Map<String, Calibration.Builder> calibrations = new HashMap<>();

    private Evaluation(GoldStandard gold, String fingerprint, EvaluationSettings settings, Omissions omissions) {
        this.gold = gold;
        this.settings = settings;
        this.omissions = omissions;
        model = gold.task() instanceof CustomTask custom ? custom.version() : fingerprint;
        recorded = !settings.forcedChoice()
                && gold.examples().stream()
                        .map(example -> example.text().drawn())
                        .allMatch(drawn -> drawn != null && drawn.model().equals(model));
        if (!(gold.task() instanceof CustomTask custom && custom.plain())) {
            gold.signals().forEach(signal -> calibrations.put(signal, new Calibration.Builder()));
        }
    }

    /** The result also lists the texts that were left out, and why. */
    public static EvaluationResult run(
            EvaluationRequest request, LabelSource source, Scorer scorer, ProgressListener progress) {
        LabelNames names = request.labelNames(scorer.customTasks());
        var omissions = new Omissions();
        LabelledTexts texts = source.read(names, Integer.MAX_VALUE, omissions, progress);
        return judge(request, texts, names, scorer, omissions, progress).result(texts.flaggedShares());
    }

    /** What a correction needs: how many texts had each decision and label. At most 200,000 rows are taken. */
    public static LabelledCounts count(
            EvaluationRequest request,
            LabelSource source,
            Scorer scorer,
            Omissions omissions,
            ProgressListener progress) {
        LabelNames names = request.labelNames(scorer.customTasks());
        LabelledTexts texts = source.read(names, MOST_COUNTED, omissions, progress);
        return judge(request, texts, names, scorer, omissions, progress).counts();
    }

    private LabelledCounts counts() {
        if (judged.isEmpty()) {
            throw omissions.nothingLeft();
        }
        record Kind(List<String> decision, List<Set<String>> labels, double weight) {}
        var rows = new LinkedHashMap<Kind, Integer>();
        for (JudgedText text : judged) {
            List<String> decision =
                    text.outcomes().get(0).predicted().stream().sorted().toList();
            rows.merge(
                    new Kind(
                            decision,
                            text.outcomes().stream().map(TextOutcome::actual).toList(),
                            text.weight()),
                    1,
                    Integer::sum);
        }
        return new LabelledCounts(
                gold.task().id(),
                gold.task() instanceof CustomTask custom ? custom.version() : null,
                gold.signals(),
                rows.entrySet().stream()
                        .map(alike -> new LabelledCounts.Rows(
                                alike.getKey().decision(),
                                alike.getKey().labels(),
                                alike.getKey().weight(),
                                alike.getValue()))
                        .toList());
    }

    private static Evaluation judge(
            EvaluationRequest request,
            LabelledTexts texts,
            LabelNames names,
            Scorer scorer,
            Omissions omissions,
            ProgressListener progress) {
        GoldStandard gold = GoldStandard.of(
                texts.rows(),
                request.settings().forcedChoice() ? texts.declared() : withDecided(texts),
                names,
                omissions);
        requireMeasurable(gold, scorer, request.settings());
        var evaluation = new Evaluation(gold, scorer.fingerprint(), request.settings(), omissions);
        List<Example> examples = gold.examples();
        for (int start = 0; start < examples.size(); start += TEXTS_PER_CALL) {
            Cancellation.check();
            List<Example> part = examples.subList(start, Math.min(examples.size(), start + TEXTS_PER_CALL));
            List<Scores> scores = scorer.score(
                    part.stream().map(example -> example.text().passage()).toList());
            for (int i = 0; i < part.size(); i++) {
                evaluation.add(part.get(i), scores.get(i));
            }
            progress.show(start + part.size(), examples.size());
        }
        return evaluation;
    }

    /** The coders of a sample judged every signal of its task, so one that only the model gave is a false alarm. */
    private static List<String> withDecided(LabelledTexts texts) {
        Stream<String> decided = texts.rows().stream()
                .map(LabelledText::drawn)
                .filter(Objects::nonNull)
                .flatMap(drawn -> drawn.decision().stream());
        return Stream.concat(texts.declared().stream(), decided).distinct().toList();
    }

    private static void requireMeasurable(GoldStandard gold, Scorer scorer, EvaluationSettings settings) {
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
    }

    private void add(Example example, Scores scores) {
        LabelledText text = example.text();
        LabelledText.Drawn drawn = text.drawn();
        boolean scored = DecidedSignals.scored(gold.task(), scores);
        if (!scored && !recorded) {
            omissions.add("not scored: no text, or a language or topic that the model does not cover", text.line());
            return;
        }
        if (settings.forcedChoice() && example.codings().stream().anyMatch(signals -> signals.size() != 1)) {
            omissions.add("not exactly one label, as a forced choice needs", text.line());
            return;
        }
        Set<String> predicted = recorded && drawn != null ? among(drawn.decision()) : predict(scores);
        judged.add(new JudgedText(
                example.codings().stream()
                        .map(actual -> new TextOutcome(actual, predicted))
                        .toList(),
                text.weight(),
                drawn == null ? "" : drawn.stratum()));
        if (scored) {
            calibrations.forEach((signal, calibration) -> calibration.add(
                    DecidedSignals.probability(signal, scores),
                    (double) example.codings().stream()
                                    .filter(actual -> actual.contains(signal))
                                    .count()
                            / example.codings().size(),
                    text.weight()));
        }
    }

    private Set<String> predict(Scores scores) {
        if (settings.forcedChoice()) {
            return Set.of(Collections.max(
                    gold.signals(), Comparator.comparingDouble(signal -> DecidedSignals.probability(signal, scores))));
        }
        return among(scores.signals());
    }

    private Set<String> among(List<String> signals) {
        return gold.signals().stream().filter(signals::contains).collect(Collectors.toUnmodifiableSet());
    }

    private EvaluationResult result(Map<String, Interval> flaggedByLabel) {
        if (judged.isEmpty()) {
            throw omissions.nothingLeft();
        }
        var flagged = new HashMap<String, Interval>();
        if (recorded) {
            flaggedByLabel.forEach((label, share) -> flagged.put(gold.task().signal(label), share));
        }
        var figures = new EvaluationFigures(judged, gold.signals(), flagged, settings);
        return new EvaluationResult(
                gold.task().id(),
                model,
                settings,
                judged.size(),
                judged.stream().anyMatch(text -> text.weight() != 1),
                recorded,
                omissions.list(),
                figures.summary(),
                figures.baseline(),
                figures.labels(calibrations),
                figures.confusion(gold.signals()));
    }
}
