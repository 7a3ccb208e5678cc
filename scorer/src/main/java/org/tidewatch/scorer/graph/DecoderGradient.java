package org.tidewatch.scorer.graph;

import static org.tidewatch.scorer.graph.DecoderValue.AFTER_ATTENTION;
import static org.tidewatch.scorer.graph.DecoderValue.AFTER_LAYER;
import static org.tidewatch.scorer.graph.DecoderValue.ATTENDED;
import static org.tidewatch.scorer.graph.DecoderValue.BEFORE_ACTIVATION;
import static org.tidewatch.scorer.graph.DecoderValue.GRADIENT_LENGTH;
import static org.tidewatch.scorer.graph.DecoderValue.HIDDEN_GRADIENT;
import static org.tidewatch.scorer.graph.DecoderValue.KEY;
import static org.tidewatch.scorer.graph.DecoderValue.OWN_ATTENTION;
import static org.tidewatch.scorer.graph.DecoderValue.PAST_ATTENTION;
import static org.tidewatch.scorer.graph.DecoderValue.QUERY;
import static org.tidewatch.scorer.graph.DecoderValue.STEP;
import static org.tidewatch.scorer.graph.DecoderValue.VALUE;

import java.util.List;
import org.tidewatch.scorer.model.Decoder;
import org.tidewatch.scorer.model.Decoder.Layer;
import org.tidewatch.scorer.model.Encoder.Norm;

/**
 * The backward pass of {@link DecoderGraph#forward}, which ONNX Runtime cannot derive. It takes a gradient from the
 * last hidden state back into each layer's cached keys and values, and shifts them one step against it.
 *
 * <p>A name that begins with {@code to} holds the loss's gradient with respect to that value.
 */
public final class DecoderGradient {
    /** GELU is {@code x sigmoid(x (LINEAR + CUBIC x²))}. */
    private static final float LINEAR = (float) (2 * Math.sqrt(2 / Math.PI));

    private static final float CUBIC = LINEAR * 0.044715f;

    /** Keeps a gradient of zero from being divided by zero. */
    private static final float LEAST_LENGTH = 1e-12f;

    private final Graph graph;
    private final Decoder decoder;
    private final BlockProducts products;

    private DecoderGradient(Graph graph, Decoder decoder, boolean inBytes) {
        this.graph = graph;
        this.decoder = decoder;
        this.products = new BlockProducts(graph, inBytes);
    }

    public static GraphFiles of(Decoder decoder, boolean inBytes) {
        return Graph.writeNamed(graph -> new DecoderGradient(graph, decoder, inBytes).addLayers());
    }

    private void addLayers() {
        int last = decoder.layers().size() - 1;
        String toStates = throughNorm(HIDDEN_GRADIENT.read(graph), AFTER_LAYER.read(graph, last), decoder.lastNorm());
        for (int i = last; i >= 0; i--) {
            Layer layer = decoder.layers().get(i);
            toStates = graph.add(toStates, throughFeedForward(i, toStates));
            String toAttended = graph.reshape(
                    products.backward(toStates, layer.attentionOutput()), 0, decoder.heads(), 1, decoder.headWidth());
            // Softmax takes off the attention-weighted mean of its gradients, which is this dot product.
            String mean = dot(toAttended, ATTENDED.read(graph, i));
            String toPastScores = graph.multiply(
                    PAST_ATTENTION.read(graph, i),
                    graph.subtract(ShiftedCache.values(graph, i).dotWith(toAttended), mean));
            step(i, toPastScores, toAttended);
            if (i > 0) {
                String toNormalized =
                        products.backward(toProjections(i, toPastScores, toAttended, mean), layer.attentionInput());
                toStates = graph.add(
                        toStates, throughNorm(toNormalized, AFTER_LAYER.read(graph, i - 1), layer.attentionNorm()));
            }
        }
    }

    /**
     * The keys' gradient is {@code toPastScoresᵀ query}, and the values' is {@code attentionᵀ toAttended}. As in
     * PPLM, the step has the same length in every layer.
     */
    private void step(int layer, String toPastScores, String toAttended) {
        String query = QUERY.read(graph, layer);
        String attention = PAST_ATTENTION.read(graph, layer);
        String squares = graph.add(
                graph.multiply(dot(toPastScores, toPastScores), dot(query, query)),
                graph.multiply(dot(attention, attention), dot(toAttended, toAttended)));
        String length = GRADIENT_LENGTH.give(graph, layer, graph.op("Sqrt", graph.sum(squares, 1)));
        String factor =
                graph.op("Div", graph.op("Neg", STEP.read(graph)), graph.add(length, graph.scalar(LEAST_LENGTH)));
        ShiftedCache.keys(graph, layer).extend(graph.multiply(toPastScores, factor), query);
        ShiftedCache.values(graph, layer).extend(graph.multiply(attention, factor), toAttended);
    }

    /** The gradients of the token's own query, key and value, side by side. */
    private String toProjections(int layer, String toPastScores, String toAttended, String mean) {
        String attention = OWN_ATTENTION.read(graph, layer);
        String toScore = graph.multiply(attention, graph.subtract(dot(toAttended, VALUE.read(graph, layer)), mean));
        String toQuery = graph.add(
                ShiftedCache.keys(graph, layer).mix(toPastScores), graph.multiply(toScore, KEY.read(graph, layer)));
        List<String> parts = List.of(
                graph.multiply(toQuery, graph.scalar(DecoderGraph.queryScale(decoder))),
                graph.multiply(toScore, QUERY.read(graph, layer)),
                graph.multiply(attention, toAttended));
        return graph.reshape(graph.concat(1, parts), 0, 3L * decoder.width());
    }

    private String throughFeedForward(int index, String toOutput) {
        Layer layer = decoder.layers().get(index);
        String toInner = graph.multiply(
                products.backward(toOutput, layer.output()), slopeOfGelu(BEFORE_ACTIVATION.read(graph, index)));
        return throughNorm(
                products.backward(toInner, layer.intermediate()),
                AFTER_ATTENTION.read(graph, index),
                layer.feedForwardNorm());
    }

    /** {@code s + s (1 - s) x (LINEAR + 3 CUBIC x²)}, where {@code s} is the sigmoid. */
    private String slopeOfGelu(String x) {
        String square = graph.multiply(x, x);
        String sigmoid = graph.op("Sigmoid", cubic(x, square, CUBIC));
        String spread = graph.subtract(sigmoid, graph.multiply(sigmoid, sigmoid));
        return graph.add(sigmoid, graph.multiply(spread, cubic(x, square, 3 * CUBIC)));
    }

    private String cubic(String x, String square, float factor) {
        return graph.multiply(x, graph.add(graph.multiply(square, graph.scalar(factor)), graph.scalar(LINEAR)));
    }

    /** {@code (g - mean(g) - z mean(g z)) / sd}, where {@code z} is the standardised input and {@code g} its gradient. */
    private String throughNorm(String toOutput, String input, Norm norm) {
        String centred = graph.subtract(input, mean(input));
        String variance = graph.add(mean(graph.multiply(centred, centred)), graph.scalar(norm.epsilon()));
        String inverse = graph.op("Reciprocal", graph.op("Sqrt", variance));
        String standard = graph.multiply(centred, inverse);
        String toStandard = graph.multiply(toOutput, graph.vector(norm.weight().values()));
        String along = graph.multiply(standard, mean(graph.multiply(toStandard, standard)));
        return graph.multiply(graph.subtract(graph.subtract(toStandard, mean(toStandard)), along), inverse);
    }

    private String mean(String rows) {
        return graph.op("ReduceMean", rows, graph.constants.longs(1));
    }

    /** Within each head. */
    private String dot(String left, String right) {
        return graph.sum(graph.multiply(left, right), 3);
    }
}
