package org.tidewatch.research.concepts;

import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.math3.util.MathArrays;
import org.tidewatch.core.table.TextSource;
import org.tidewatch.research.EncoderChoice;
import org.tidewatch.research.ProgressListener;
import org.tidewatch.scorer.Embedder;

/** A distributed dictionary (Garten et al. 2018): a text's score is its cosine with the mean of the seeds. A post counts if it has a seed, or scores high without one. */
public record Dictionary(List<String> seeds, Scale scale) {
    /** Standard deviations above everyday posts. Over 14 emotions in GoEmotions' training comments it gave the best F1. */
    public static final double USUAL_DEVIATIONS = 6;

    /** Makes the signal, and hands on each post's score as it is made. */
    public static ConceptResult run(
            DictionaryRequest request,
            TextSource posts,
            EncoderChoice encoder,
            Consumer<ConceptScore> rows,
            ProgressListener progress) {
        ConceptSettings settings = request.settings();
        try (Embedder embedder = encoder.open()) {
            var concept = Concept.of(
                    settings.signal().name(),
                    of(request.seeds(), embedder::embed),
                    ConceptScoring.baselineFor(settings, encoder, embedder, progress));
            return ConceptScoring.run(List.of(concept), settings, USUAL_DEVIATIONS, encoder, embedder, posts, rows);
        }
    }

    public static Dictionary of(List<String> seeds, TextEncoder encoding) {
        float[][] embeddings = encoding.embed(seeds);
        var sum = new double[embeddings[0].length];
        for (float[] seed : embeddings) {
            for (int i = 0; i < sum.length; i++) {
                sum[i] += seed[i];
            }
        }
        double length = MathArrays.safeNorm(sum);
        return new Dictionary(seeds, new Scale(MathArrays.scale(1 / length, sum), 0));
    }
}
