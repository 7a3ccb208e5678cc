package org.tidewatch.research.concepts;

import static org.tidewatch.research.ResearchSettings.DEVIATIONS;
import static org.tidewatch.research.ResearchSettings.EXAMPLES;

import org.jspecify.annotations.Nullable;
import org.tidewatch.research.Checks;
import org.tidewatch.research.NewSignal;

/**
 * How a dictionary or an axis becomes a signal. Null takes the usual value.
 *
 * @param deviations how many standard deviations from everyday posts a post must score to count
 * @param examples how many posts to show from each side of the threshold
 */
public record ConceptSettings(
        NewSignal signal,
        @Nullable Double deviations,
        @Nullable Integer examples) {
    public ConceptSettings {
        Checks.within(DEVIATIONS, deviations, 0, 20);
        Checks.within(EXAMPLES, examples, 0, 100);
    }
}
