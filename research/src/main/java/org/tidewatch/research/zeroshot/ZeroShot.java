package org.tidewatch.research.zeroshot;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.tidewatch.research.concepts.BaselinePosts;
import org.tidewatch.research.concepts.BaselineScores;
import org.tidewatch.research.concepts.BaselineScores.Spread;
import org.tidewatch.research.concepts.Dictionary;
import org.tidewatch.research.concepts.TextEncoder;
import org.tidewatch.scorer.chat.Question;
import org.tidewatch.scorer.custom.CustomSignal.Label;
import org.tidewatch.scorer.custom.CustomSignal.Output;
import org.tidewatch.scorer.custom.EncoderId;
import org.tidewatch.scorer.custom.Method;
import org.tidewatch.scorer.custom.Sampling;
import org.tidewatch.scorer.model.Activations;

/**
 * A way to score described labels, and the threshold that goes with it unless the user has another.
 *
 * @param everyday for each label, where its threshold depends on the language; otherwise empty
 */
public record ZeroShot(Output output, Method method, double threshold, List<BaselineScores> everyday) {
    /** The factor on cosines with which sentence encoders are usually trained. */
    private static final float SHARPNESS = 20;

    private static final double EVEN_ODDS = 0.5;

    /**
     * Of exclusive labels the nearest wins. An independent label's score is its cosine in standard deviations above
     * that of everyday posts, as cosines mean different things for each encoder and description.
     */
    public static ZeroShot byEmbedding(
            Descriptions labels, boolean exclusive, List<String> languages, TextEncoder encoding, EncoderId encoder) {
        float[][] weights = encoding.embed(labels.sentences());
        var biases = new float[weights.length];
        BaselinePosts posts = exclusive ? null : BaselinePosts.in(languages, encoding);
        var everyday = new ArrayList<BaselineScores>();
        for (int label = 0; label < weights.length; label++) {
            float[] direction = weights[label];
            float factor = SHARPNESS;
            if (posts != null) {
                Spread usual = BaselineScores.of(posts, post -> Activations.dot(direction, post))
                        .all();
                factor = (float) (1 / usual.deviation());
                biases[label] = (float) (-usual.mean() / usual.deviation());
                everyday.add(BaselineScores.of(
                        posts, post -> (Activations.dot(direction, post) - usual.mean()) / usual.deviation()));
            }
            for (int i = 0; i < direction.length; i++) {
                direction[i] *= factor;
            }
        }
        Method method = Method.Linear.of(encoder, weights, biases);
        return exclusive
                ? new ZeroShot(Output.SOFTMAX, method, EVEN_ODDS, List.of())
                : new ZeroShot(Output.PLAIN, method, Dictionary.USUAL_DEVIATIONS, everyday);
    }

    public List<Label> labels(List<String> names, double from) {
        return IntStream.range(0, names.size())
                .mapToObj(i -> everyday.isEmpty()
                        ? new Label(names.get(i), (float) from)
                        : everyday.get(i).label(names.get(i), from))
                .toList();
    }

    /** By a model that reads each post with the descriptions. */
    public static ZeroShot byAsking(
            Descriptions labels, boolean exclusive, String kind, String model, Map<String, String> options) {
        var method = new Method.Asked(kind, model, labels.sentences(), options);
        // Read now, so that no file is saved with a fault in them.
        Sampling.of(method);
        Question.changesIn(method);
        return new ZeroShot(exclusive ? Output.SOFTMAX : Output.SIGMOID, method, EVEN_ODDS, List.of());
    }
}
