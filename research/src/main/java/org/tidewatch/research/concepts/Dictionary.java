package org.tidewatch.research.concepts;

import java.util.List;
import org.apache.commons.math3.util.MathArrays;

/** A distributed dictionary (Garten et al. 2018): a text's score is its cosine with the mean of the seeds. */
public record Dictionary(List<String> seeds, Scale scale) {
    /** Standard deviations above everyday posts. On GoEmotions' training comments it gave the best F1. */
    public static final double USUAL_DEVIATIONS = 3.5;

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
