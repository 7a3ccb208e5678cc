package org.tidewatch.research.zeroshot;

import java.util.Arrays;
import java.util.Map;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;
import org.tidewatch.research.concepts.Dictionary;
import org.tidewatch.research.concepts.Encoding;
import org.tidewatch.research.concepts.Everyday;
import org.tidewatch.scorer.chat.Question;
import org.tidewatch.scorer.custom.CustomSignal.Output;
import org.tidewatch.scorer.custom.EncoderId;
import org.tidewatch.scorer.custom.Method;
import org.tidewatch.scorer.custom.Sampling;
import org.tidewatch.scorer.model.Activations;

/** A way to score described labels, and the threshold that goes with it unless the user has another. */
public record ZeroShot(Output output, Method method, double threshold) {
    /** The factor on cosines with which sentence encoders are usually trained. */
    private static final float SHARPNESS = 20;

    private static final double EVEN_ODDS = 0.5;

    /**
     * Of exclusive labels the nearest wins. An independent label's score is its cosine in standard deviations above
     * that of everyday posts, as cosines mean different things for each encoder and description.
     */
    public static ZeroShot byEmbedding(Descriptions labels, boolean exclusive, Encoding encoding, EncoderId encoder) {
        float[][] weights = encoding.embed(labels.sentences());
        var biases = new float[weights.length];
        float[][] everyday = exclusive ? new float[0][] : Everyday.posts(encoding);
        for (int label = 0; label < weights.length; label++) {
            float[] direction = weights[label];
            var usual = new SummaryStatistics();
            Arrays.stream(everyday).forEach(post -> usual.addValue(Activations.dot(direction, post)));
            float factor = exclusive ? SHARPNESS : (float) (1 / usual.getStandardDeviation());
            for (int i = 0; i < direction.length; i++) {
                direction[i] *= factor;
            }
            biases[label] = exclusive ? 0 : (float) (-factor * usual.getMean());
        }
        Method method = Method.Linear.of(encoder, weights, biases);
        return exclusive
                ? new ZeroShot(Output.SOFTMAX, method, EVEN_ODDS)
                : new ZeroShot(Output.PLAIN, method, Dictionary.USUAL_DEVIATIONS);
    }

    /** By a model that reads each post with the descriptions. */
    public static ZeroShot byAsking(
            Descriptions labels, boolean exclusive, String kind, String model, Map<String, String> options) {
        var method = new Method.Asked(kind, model, labels.sentences(), options);
        // Read now, so that no file is saved with a fault in them.
        Sampling.of(method);
        Question.changesIn(method);
        return new ZeroShot(exclusive ? Output.SOFTMAX : Output.SIGMOID, method, EVEN_ODDS);
    }
}
