package org.tidewatch.research.evaluation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.signal.Task;
import org.tidewatch.research.ProgressListener;
import org.tidewatch.research.evaluation.Omissions.Omission;
import org.tidewatch.research.labels.LabelledText;
import org.tidewatch.research.labels.LabelledTexts;

/** Expected figures for emotion-scores.tsv, which is random, are those of scikit-learn 1.9 and SciPy. */
class EvaluationTest {
    private static final Offset<Double> CLOSE = within(1e-6);
    private static final EvaluationSettings THRESHOLDS = new EvaluationSettings(false, 2000, 1);
    private static final EvaluationSettings FORCED = new EvaluationSettings(true, 200, 1);

    private final List<String> rows;

    EvaluationTest() throws IOException {
        try (InputStream in = getClass().getResourceAsStream("emotion-scores.tsv")) {
            rows = new String(in.readAllBytes(), UTF_8).lines().toList();
        }
    }

    @Test
    void severalLabelsAText() {
        EvaluationResult report = evaluate(rows, Map.of(), THRESHOLDS);

        assertThat(report.labels())
                .extracting(EvaluationResult.Label::label)
                .containsExactly("emotion.sadness", "emotion.anger", "emotion.fear");
        assertSummary(report.summary(), 0.705128, 0.794444, 0.583333);
        EvaluationResult.Label sadness = report.labels().get(0);
        assertThat(sadness.counts()).isEqualTo(new Counts(15, 7, 3, 35));
        assertThat(sadness.precision().value()).isCloseTo(0.681818, CLOSE);
        assertThat(sadness.recall().value()).isCloseTo(0.833333, CLOSE);
        assertThat(report.labels().get(2).f1().value()).isCloseTo(0.615385, CLOSE);
        assertThat(sadness.prevalence().actual()).isCloseTo(0.3, CLOSE);
        assertThat(sadness.prevalence().predicted()).isCloseTo(0.366667, CLOSE);
        assertThat(sadness.prevalence().error().value()).isCloseTo(0.066667, CLOSE);
        assertThat(report.confusion().classes()).endsWith("none", "several");
        assertThat(report.confusion().counts().stream()
                        .flatMap(List::stream)
                        .mapToInt(count -> count)
                        .sum())
                .isEqualTo(60);
    }

    @Test
    void aWeightCountsAsThatManyRowsAndADisputeByHalves() {
        var weighted = new ArrayList<LabelledText>();
        var repeated = new ArrayList<String>();
        for (String row : rows) {
            String[] cells = row.split("\t");
            int weight = 2 + 6 * (weighted.size() % 3);
            weighted.add(new LabelledText(
                    1,
                    new Passage(cells[1], null),
                    List.of(List.of(cells[0].split(",")), List.of("anger")),
                    weight,
                    false,
                    null));
            repeated.addAll(Collections.nCopies(weight / 2, row));
            repeated.addAll(Collections.nCopies(weight / 2, "anger\t" + cells[1]));
        }

        EvaluationResult result = Evaluation.run(
                new EvaluationRequest(null, Map.of(), THRESHOLDS),
                new LabelledTexts(weighted),
                new ScriptedScorer(Task.EMOTION),
                ProgressListener.NONE);

        EvaluationResult expected = evaluate(repeated, Map.of(), THRESHOLDS);
        assertSummary(
                result.summary(),
                expected.summary().macroF1().value(),
                expected.summary().macroRecall().value(),
                expected.summary().accuracy().value());
        assertThat(result.labels().get(0).calibration().brier())
                .isCloseTo(expected.labels().get(0).calibration().brier(), CLOSE);
        assertThat(result.summary().accuracy().low())
                .isLessThan(expected.summary().accuracy().low());
    }

    @Test
    void calibration() {
        Calibration sadness =
                evaluate(rows, Map.of(), THRESHOLDS).labels().get(0).calibration();

        assertThat(sadness.ece()).isCloseTo(0.1582, CLOSE);
        assertThat(sadness.brier()).isCloseTo(0.137397, CLOSE);
        assertThat(sadness.baselineBrier()).isCloseTo(0.21, CLOSE);
        assertThat(sadness.bins()).extracting(Calibration.Bin::rows).containsExactly(8, 13, 4, 6, 7, 4, 7, 4, 6, 1);
        assertThat(sadness.bins().get(6).meanProbability()).isCloseTo(0.665429, CLOSE);
        assertThat(sadness.bins().get(6).frequency()).isCloseTo(0.714286, CLOSE);
    }

    @Test
    void intervalIsThePercentileBootstrap() {
        Estimate f1 = evaluate(rows, Map.of(), new EvaluationSettings(false, 10_000, 1))
                .labels()
                .get(0)
                .f1();

        assertThat(f1.low()).isCloseTo(0.5776, within(0.012));
        assertThat(f1.high()).isCloseTo(0.8837, within(0.008));
    }

    @Test
    void intervalsFollowTheSeedAndNotTheOrderOfRows() {
        var shuffled = new ArrayList<>(rows);
        Collections.shuffle(shuffled, new Random(1));
        EvaluationResult.Summary summary = evaluate(rows, Map.of(), THRESHOLDS).summary();

        assertThat(evaluate(shuffled, Map.of(), THRESHOLDS).summary()).isEqualTo(summary);
        assertThat(evaluate(rows, Map.of(), new EvaluationSettings(false, 2000, 2))
                        .summary())
                .isNotEqualTo(summary);
    }

    @Test
    void forcedChoiceBesideTheMajority() {
        EvaluationResult report = evaluate(rows, Map.of(), FORCED);

        assertThat(report.rows()).isEqualTo(30);
        assertThat(report.omitted()).singleElement().extracting(Omission::rows).isEqualTo(30);
        assertThat(report.confusion().counts()).containsExactly(List.of(11, 1, 1), List.of(2, 7, 2), List.of(0, 0, 6));
        assertSummary(report.summary(), 0.794332, 0.827506, 0.8);
        assertThat(report.baseline().predicts()).isEqualTo("emotion.sadness");
        assertSummary(report.baseline().summary(), 0.201550, 0.333333, 0.433333);
    }

    @Test
    void forcedChoiceIgnoresSignalsThatTheFileDoesNotUse() {
        EvaluationResult report = evaluate(List.of("sadness\t0.2 0.1 0.9", "anger\t0.1 0.2 0.9"), Map.of(), FORCED);

        assertThat(report.summary().accuracy().value()).isEqualTo(1);
        assertThatThrownBy(() -> evaluate(List.of("fear\t0.1"), Map.of(), FORCED))
                .hasMessageContaining("needs two labels");
    }

    @Test
    void yesOrNoFileAveragesOverBothClasses() {
        EvaluationResult report = evaluate(rows, Map.of("anger", "none", "fear", "none"), THRESHOLDS);

        assertThat(report.labels())
                .extracting(EvaluationResult.Label::label)
                .containsExactly("emotion.sadness", "none");
        assertSummary(report.summary(), 0.8125, 0.833333, 0.833333);
    }

    @Test
    void suicideRelatedIsAllButOffTopic() {
        List<String> texts = List.of("related\t0.8 0 0 0 0 0 0.2", "none\t0.4 0 0 0 0 0 0.6");

        EvaluationResult.Label related =
                evaluate(Task.SUICIDE, texts, Map.of(), THRESHOLDS).labels().get(0);

        assertThat(related.counts()).isEqualTo(new Counts(1, 0, 0, 1));
        assertThat(related.calibration().brier()).isCloseTo((0.2 * 0.2 + 0.4 * 0.4) / 2, CLOSE);
    }

    @Test
    void reportsShowOmittedRowsAndUndefinedFigures() throws IOException {
        EvaluationResult report = evaluate(
                List.of("sadness\t0.9", "anger\t0.1", "fear\t ", "joy\t0.1", "joy\t0.2"), Map.of(), THRESHOLDS);

        assertThat(EvaluationText.of(report))
                .contains("Rows evaluated: 2. Left out: 3.")
                .contains("2 (first on line 4): unknown label 'joy'", "1 (first on line 3): not scored")
                .containsPattern("anger +1 +1 +0 +- +0.000 \\[0.000, 0.000]");
        JsonNode json = new ObjectMapper().readTree(EvaluationJson.of(report));
        assertThat(json.at("/summary/macro_f1/value").doubleValue()).isEqualTo(0.5);
        assertThat(json.at("/labels/1/precision").isNull()).isTrue();
        assertThat(json.at("/omitted/0/first_line").intValue()).isEqualTo(4);
    }

    private static void assertSummary(
            EvaluationResult.Summary summary, double macroF1, double macroRecall, double accuracy) {
        assertThat(summary.macroF1().value()).isCloseTo(macroF1, CLOSE);
        assertThat(summary.macroRecall().value()).isCloseTo(macroRecall, CLOSE);
        assertThat(summary.accuracy().value()).isCloseTo(accuracy, CLOSE);
    }

    private static EvaluationResult evaluate(
            List<String> rows, Map<String, String> mapping, EvaluationSettings settings) {
        return evaluate(Task.EMOTION, rows, mapping, settings);
    }

    private static EvaluationResult evaluate(
            Task task, List<String> rows, Map<String, String> mapping, EvaluationSettings settings) {
        var texts = new ArrayList<LabelledText>();
        for (String row : rows) {
            String[] cells = row.split("\t");
            texts.add(new LabelledText(texts.size() + 1, new Passage(cells[1], null), List.of(cells[0].split(","))));
        }
        return Evaluation.run(
                new EvaluationRequest(null, mapping, settings),
                new LabelledTexts(texts),
                new ScriptedScorer(task),
                ProgressListener.NONE);
    }
}
