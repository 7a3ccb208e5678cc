package org.tidewatch.scorer.routing;

import java.util.List;
import org.tidewatch.core.signal.Passage;

/**
 * Where a scorer finds the embedding that it gives with each post's scores.
 *
 * @param encoder the name of a bundled model
 * @param model its place in the scoring plan
 * @param first where the embedding starts in that model's row
 */
public record EmbeddingRoute(String encoder, int model, int first, int width, List<String> languages) {
    /** Like a score, an embedding of a language that the encoder never learned would mean nothing. */
    public boolean reads(Passage passage) {
        return !passage.text().isBlank() && (passage.language() == null || languages.contains(passage.language()));
    }
}
