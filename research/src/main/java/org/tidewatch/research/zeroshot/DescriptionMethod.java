package org.tidewatch.research.zeroshot;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.tidewatch.research.concepts.BaselinePosts;
import org.tidewatch.research.concepts.BaselineScores;
import org.tidewatch.research.concepts.TextEncoder;
import org.tidewatch.research.users.algebra.Vectors;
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
 * @param baselines for each label, where its threshold depends on the language; otherwise empty
 */
record DescriptionMethod(Output output, Method method, double threshold, List<BaselineScores> baselines) {
    /** The factor on cosines with which sentence encoders are usually trained. */
    private static final float SHARPNESS = 20;

    private static final double EVEN_ODDS = 0.5;

    /** Standard deviations above everyday posts, from which a label that is judged by itself counts. */
    private static final double USUAL_DEVIATIONS = 3.5;

    /**
     * Beside a label for the rest: how much of the other descriptions is taken from each, and from how many standard
     * deviations it then counts. Both were chosen on GoEmotions' training comments and CrisisLex's local tweets.
     */
    private static final float CONTRAST = 0.75f;

    private static final double DEVIATIONS_ABOVE_THE_REST = 2.5;

    /** Cosines mean different things for each encoder and description, so thresholds are set on everyday posts. */
    static DescriptionMethod byEmbedding(
            Descriptions labels, boolean exclusive, List<String> languages, TextEncoder encoder, EncoderId id) {
        float[][] weights = encoder.embed(labels.sentences());
        var biases = new float[weights.length];
        if (exclusive && labels.rest() < 0) {
            Arrays.setAll(weights, label -> Vectors.scaled(weights[label], SHARPNESS));
            return new DescriptionMethod(Output.SOFTMAX, Method.Linear.of(id, weights, biases), EVEN_ODDS, List.of());
        }
        BaselinePosts posts = BaselinePosts.in(languages, encoder);
        if (exclusive) {
            return new DescriptionMethod(
                    Output.SOFTMAX, withRest(weights, labels.rest(), posts, id), EVEN_ODDS, List.of());
        }
        var baselines = new ArrayList<BaselineScores>();
        for (int label = 0; label < weights.length; label++) {
            float[] direction = weights[label];
            BaselineScores.Spread usual = spreadOf(direction, posts);
            baselines.add(BaselineScores.of(
                    posts, post -> (Activations.dot(direction, post) - usual.mean()) / usual.deviation()));
            weights[label] = Vectors.scaled(direction, 1 / usual.deviation());
            biases[label] = (float) (-usual.mean() / usual.deviation());
        }
        return new DescriptionMethod(Output.PLAIN, Method.Linear.of(id, weights, biases), USUAL_DEVIATIONS, baselines);
    }

    /** By a model that reads each post with the descriptions. */
    static DescriptionMethod byAsking(
            Descriptions labels, boolean exclusive, String kind, String model, Map<String, String> options) {
        var method = new Method.Asked(kind, model, labels.sentences(), options);
        // Read now, so that no file is saved with a fault in them.
        Sampling.of(method);
        Question.changesIn(method);
        return new DescriptionMethod(exclusive ? Output.SOFTMAX : Output.SIGMOID, method, EVEN_ODDS, List.of());
    }

    /** A rise of the label for the rest means nothing, so it raises no alert. */
    List<Label> labels(Descriptions described, double from) {
        List<String> names = described.names();
        return IntStream.range(0, names.size())
                .mapToObj(i -> baselines.isEmpty()
                        ? new Label(names.get(i), (float) from, output != Output.SOFTMAX || i != described.rest())
                        : baselines.get(i).label(names.get(i), from))
                .toList();
    }

    /**
     * No sentence is near to "anything else", so that label gets a logit of 0, which another must beat. Descriptions often
     * share a subject, which alone must not earn a label, so most of what they share is taken out of each.
     */
    private static Method withRest(float[][] descriptions, int rest, BaselinePosts posts, EncoderId id) {
        var weights = new float[descriptions.length][descriptions[0].length];
        var biases = new float[descriptions.length];
        int[] described = IntStream.range(0, descriptions.length)
                .filter(label -> label != rest)
                .toArray();
        for (int label : described) {
            var direction = new float[descriptions[label].length];
            for (int other : described) {
                Vectors.add(direction, other == label ? 1 : -CONTRAST / (described.length - 1), descriptions[other]);
            }
            BaselineScores.Spread usual = spreadOf(direction, posts);
            weights[label] = Vectors.scaled(direction, 1 / usual.deviation());
            biases[label] = (float) (-usual.mean() / usual.deviation() - DEVIATIONS_ABOVE_THE_REST);
        }
        return Method.Linear.of(id, weights, biases);
    }

    private static BaselineScores.Spread spreadOf(float[] direction, BaselinePosts posts) {
        return BaselineScores.of(posts, post -> Activations.dot(direction, post))
                .all();
    }
}
