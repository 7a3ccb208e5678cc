package org.tidewatch.research.evaluation;

import java.util.List;
import java.util.Set;
import org.tidewatch.core.validation.Coded;

/**
 * A text's true signals beside a model's.
 *
 * @param outcomes one, or one for each coder where they did not agree
 * @param stratum empty unless the texts are a stratified sample
 */
record JudgedText(List<TextOutcome> outcomes, double weight, String stratum) {
    /** The text as the Validate page counts it for one label. The label may be {@code none}. */
    Coded codedFor(String label, String signal) {
        return new Coded(
                stratum,
                1 / weight,
                TextOutcome.has(outcomes.get(0).predicted(), label) ? List.of(signal) : List.of(),
                outcomes.stream()
                        .map(outcome -> TextOutcome.has(outcome.actual(), label) ? Set.of(signal) : Set.<String>of())
                        .toList(),
                null);
    }
}
