package org.tidewatch.research.concepts;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One post's score on one concept, and the decision that a replay would give it.
 *
 * @param score null for a post that the signal does not read
 * @param text masked
 */
public record ConceptScore(
        String id, String concept, @Nullable Double score, List<String> signals, String text) {}
