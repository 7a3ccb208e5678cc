package org.tidewatch.research.evaluation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.signal.Task;
import org.tidewatch.research.ResearchSettings;
import org.tidewatch.research.evaluation.Omissions.Omission;
import org.tidewatch.research.labels.LabelledText;

/** From a table's header and cells, here parted by tabs, to true signals. */
class LabelsTest {
    private final Omissions omissions = new Omissions();
    private Map<String, String> mapping = Map.of();
    private Task task;
    private String labelColumn;

    @ParameterizedTest
    @ValueSource(strings = {"fear,anger", " Fear ; ANGER ", "emotion.fear|emotion_anger", "['fear', 'anger']"})
    void namesMayBeSpelledInManyWays(String cell) {
        assertThat(truths("labels", cell, "none", "[]")).containsExactly("emotion.anger,emotion.fear", "none", "none");
    }

    @Test
    void unknownAndEmptyLabelsAreCountedAndTheRestKept() {
        assertThat(truths("label", "fear", "joy", "", "fear,joy")).containsExactly("emotion.fear");
        assertThat(omissions.list())
                .containsExactly(new Omission("unknown label 'joy'", 2, 3), new Omission("empty label", 1, 4));
    }

    @Test
    void mappingRenamesAndItsStarTakesTheRest() {
        mapping = Map.of("Joy", "happiness", "*", "none");

        assertThat(truths("label", "joy", "fear,pride", "pride", ""))
                .containsExactly("emotion.happiness", "emotion.fear", "none");
    }

    @Test
    void zeroNeedsNoMappingOnlyInAColumnOfZerosAndOnes() {
        mapping = Map.of("1", "toxicity.toxic");

        assertThat(truths("label", "1", "0", "1.0")).containsExactly("toxicity.toxic", "none", "toxicity.toxic");
        assertThat(truths("label", "1", "0", "2", "-1")).containsExactly("toxicity.toxic");
    }

    @Test
    void columnForEachSignal() {
        mapping = Map.of("identity_hate", "identity_attack");
        String[] rows = {"1\t0\tTRUE\t7", "0\t0\tno\t7", "0.4\t0\t0\t7", "\t0\t0\t7"};
        String header = "toxic\ttoxicity_threat\tidentity_hate\tid";

        assertThat(truths(header, rows)).containsExactly("toxicity.identity_attack,toxicity.toxic", "none");
        assertThat(omissions.list())
                .extracting(Omission::reason)
                .containsExactly("empty label", "unknown label 'toxic: 0.4'");
        assertThat(read(header, rows).signals())
                .containsExactly("toxicity.toxic", "toxicity.threat", "toxicity.identity_attack");
    }

    @Test
    void labelsOfSeveralTasksNeedAChoice() {
        String[] rows = {"fear,sentiment.negative", "neutral"};
        assertThatThrownBy(() -> read("label", rows))
                .hasMessageContainingAll("sentiment.neutral", ResearchSettings.TASK.toString());

        task = Task.EMOTION;

        assertThat(truths("label", rows)).containsExactly("emotion.fear");
        assertThat(omissions.list()).extracting(Omission::reason).containsExactly("unknown label 'neutral'");
    }

    @Test
    void columnNamedAfterATaskIsChosenByTaskOrByName() {
        assertThatThrownBy(() -> read("emotion\tsentiment", "fear\tnegative"))
                .hasMessageContaining(ResearchSettings.LABEL_COLUMN.toString());

        labelColumn = "emotion";
        assertThat(truths("emotion\tsentiment", "fear\tnegative")).containsExactly("emotion.fear");

        labelColumn = null;
        task = Task.SENTIMENT;
        assertThat(truths("emotion\tsentiment", "fear\tnegative")).containsExactly("sentiment.negative");
    }

    @Test
    void exclusiveTaskTakesOneLabelARow() {
        assertThat(truths("label", "case", "case,coping", "related", "Off-topic"))
                .containsExactly("suicide.case,suicide.related", "suicide.related", "suicide.off_topic");
        assertThat(omissions.list()).containsExactly(new Omission("labels that exclude each other", 1, 3));
    }

    @Test
    void fileWithNoKnownLabelNamesThemAndTheFix() {
        assertThatThrownBy(() -> read("label", "OFF", "NOT", "none"))
                .hasMessageContainingAll("unknown label 'OFF'", "unknown label 'NOT'", ResearchSettings.MAP.toString());
    }

    @Test
    void mappingToAnUnknownSignalIsRefused() {
        assertThatThrownBy(() -> new LabelNames(Map.of("1", "toxicity.rude"), null))
                .hasMessageContainingAll(ResearchSettings.MAP + " 1=toxicity.rude", "toxicity.toxic");
    }

    private List<String> truths(String header, String... rows) {
        return read(header, rows).examples().stream()
                .map(example -> TextOutcome.spell(example.codings().get(0)))
                .toList();
    }

    private GoldStandard read(String header, String... rows) {
        var names = new LabelNames(mapping, task);
        LabelColumns columns = LabelColumns.find(List.of(header.split("\t")), labelColumn, names)
                .orElseThrow();
        var texts = new ArrayList<LabelledText>();
        for (String row : rows) {
            texts.add(new LabelledText(
                    texts.size() + 2, new Passage("a text", null), columns.labelsIn(List.of(row.split("\t", -1)))));
        }
        return GoldStandard.of(texts, columns.declaredSignals(), names, omissions);
    }
}
