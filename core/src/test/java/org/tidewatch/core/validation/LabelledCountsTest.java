package org.tidewatch.core.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.Json;
import org.tidewatch.core.signal.Measures;

class LabelledCountsTest {
    private static final String FEAR = "emotion.fear";

    /** A model with a recall of 0.8 that flags 0.1 of the other posts, in a table with this many of each. */
    private static Correction correctionOf(String signal, int truths, int others, int weightOfUnflagged) {
        List<Set<String>> yes = List.of(Set.of(signal));
        List<Set<String>> no = List.of(Set.of());
        var counts = new LabelledCounts(
                "task",
                null,
                List.of(signal),
                List.of(
                        new LabelledCounts.Rows(List.of(signal), yes, 1, truths * 8 / 10),
                        new LabelledCounts.Rows(List.of(), yes, weightOfUnflagged, truths * 2 / 10 / weightOfUnflagged),
                        new LabelledCounts.Rows(List.of(signal), no, 1, others / 10),
                        new LabelledCounts.Rows(
                                List.of(), no, weightOfUnflagged, others * 9 / 10 / weightOfUnflagged)));
        return Objects.requireNonNull(
                Json.read(Json.text(counts), LabelledCounts.class).corrections().get(signal));
    }

    @Test
    void theRateDoesNotDependOnTheTablesOwnPrevalenceAndWeightsUndoOversampling() {
        for (Correction correction : List.of(
                correctionOf(FEAR, 200, 800, 1),
                correctionOf(FEAR, 500, 500, 1),
                correctionOf(FEAR, 200, 800, 4),
                correctionOf(Measures.SUICIDE_RELATED, 200, 800, 1))) {
            // With a true rate of 0.3, the model flags 0.3 * 0.8 + 0.7 * 0.1.
            assertThat(correction.rate(310, 1000).orElseThrow().value()).isCloseTo(0.3, within(1e-9));
        }
    }

    @Test
    void aSmallTableCorrectsNothing() {
        Correction correction = correctionOf(FEAR, 10, 50, 1);

        assertThat(correction.rate(310, 1000)).isEmpty();
        assertThat(correction.reason()).startsWith("The model flags 13 of the table's 60 posts.");
    }
}
