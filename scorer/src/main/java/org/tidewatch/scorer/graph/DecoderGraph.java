package org.tidewatch.scorer.graph;

import static org.tidewatch.scorer.graph.DecoderValue.AFTER_ATTENTION;
import static org.tidewatch.scorer.graph.DecoderValue.AFTER_LAYER;
import static org.tidewatch.scorer.graph.DecoderValue.ATTENDED;
import static org.tidewatch.scorer.graph.DecoderValue.BEFORE_ACTIVATION;
import static org.tidewatch.scorer.graph.DecoderValue.CHOSEN;
import static org.tidewatch.scorer.graph.DecoderValue.EMBEDDING;
import static org.tidewatch.scorer.graph.DecoderValue.HIDDEN;
import static org.tidewatch.scorer.graph.DecoderValue.KEY;
import static org.tidewatch.scorer.graph.DecoderValue.KEYS;
import static org.tidewatch.scorer.graph.DecoderValue.LOG_PROBABILITIES;
import static org.tidewatch.scorer.graph.DecoderValue.OWN_ATTENTION;
import static org.tidewatch.scorer.graph.DecoderValue.PAST_ATTENTION;
import static org.tidewatch.scorer.graph.DecoderValue.QUERY;
import static org.tidewatch.scorer.graph.DecoderValue.VALUE;
import static org.tidewatch.scorer.graph.DecoderValue.VALUES;

import java.util.List;
import java.util.Map;
import org.tidewatch.scorer.model.Decoder;
import org.tidewatch.scorer.model.Decoder.Layer;
import org.tidewatch.scorer.model.Encoder.Norm;
import org.tidewatch.scorer.model.Tensor;

/** The graphs that take a batch of texts one token forward. All texts of a batch are at the same position. */
public final class DecoderGraph {
    private final Graph graph;
    private final Decoder decoder;
    private final BlockProducts products;

    private DecoderGraph(Graph graph, Decoder decoder, boolean inBytes) {
        this.graph = graph;
        this.decoder = decoder;
        this.products = new BlockProducts(graph, inBytes);
    }

    /** From a token, the cache and its shift to the last hidden state, and all that {@link DecoderGradient} reads. */
    public static GraphFiles forward(Decoder decoder, boolean inBytes) {
        return Graph.writeNamed(graph -> new DecoderGraph(graph, decoder, inBytes).addLayers());
    }

    /** From the last hidden state to the next token's distribution. */
    public static GraphFiles prediction(Decoder decoder, boolean inBytes) {
        return Graph.writeNamed(graph -> new DecoderGraph(graph, decoder, inBytes).addPrediction());
    }

    /** Adds the newest token's key and value to the cache. */
    public static GraphFiles appending(Decoder decoder) {
        return Graph.writeNamed(graph -> {
            for (int i = 0; i < decoder.layers().size(); i++) {
                KEYS.give(graph, i, graph.concat(2, List.of(KEYS.read(graph, i), KEY.read(graph, i))));
                VALUES.give(graph, i, graph.concat(2, List.of(VALUES.read(graph, i), VALUE.read(graph, i))));
            }
        });
    }

    /** Drops texts from the cache, or repeats them. */
    public static GraphFiles choosing(Decoder decoder) {
        return Graph.writeNamed(graph -> {
            for (int i = 0; i < decoder.layers().size(); i++) {
                for (DecoderValue cache : List.of(KEYS, VALUES)) {
                    cache.give(graph, i, graph.op("Gather", cache.read(graph, i), CHOSEN.read(graph)));
                }
            }
        });
    }

    static float queryScale(Decoder decoder) {
        return (float) (1 / Math.sqrt(decoder.headWidth()));
    }

    private void addLayers() {
        String states = EMBEDDING.read(graph);
        for (int i = 0; i < decoder.layers().size(); i++) {
            Layer layer = decoder.layers().get(i);
            String attended =
                    attend(i, products.forward(normalize(states, layer.attentionNorm()), layer.attentionInput()));
            states = AFTER_ATTENTION.give(
                    graph, i, graph.add(states, products.forward(attended, layer.attentionOutput())));
            String inner = products.forward(normalize(states, layer.feedForwardNorm()), layer.intermediate());
            String activated = graph.contribOp("FastGelu", Map.of(), BEFORE_ACTIVATION.give(graph, i, inner));
            states = AFTER_LAYER.give(graph, i, graph.add(states, products.forward(activated, layer.output())));
        }
        HIDDEN.give(graph, normalize(states, decoder.lastNorm()));
    }

    /** The token's own key and value stand apart from the cache, so that several passes can read one cache. */
    private String attend(int layer, String projections) {
        String query =
                QUERY.give(graph, layer, graph.multiply(part(projections, 0), graph.scalar(queryScale(decoder))));
        String key = KEY.give(graph, layer, part(projections, 1));
        String value = VALUE.give(graph, layer, part(projections, 2));
        String scores = graph.concat(
                3, List.of(ShiftedCache.keys(graph, layer).dotWith(query), graph.sum(graph.multiply(query, key), 3)));
        String attention = graph.op("Softmax", scores);
        String past = PAST_ATTENTION.give(graph, layer, graph.slice(attention, 3, 0, -1));
        String own = OWN_ATTENTION.give(graph, layer, graph.slice(attention, 3, -1, Long.MAX_VALUE));
        String attended = graph.add(ShiftedCache.values(graph, layer).mix(past), graph.multiply(own, value));
        return graph.reshape(ATTENDED.give(graph, layer, attended), 0, decoder.width());
    }

    private String part(String projections, long index) {
        String part = graph.slice(projections, 1, index * decoder.width(), (index + 1) * decoder.width());
        return graph.reshape(part, 0, decoder.heads(), 1, decoder.headWidth());
    }

    private String normalize(String states, Norm norm) {
        return graph.op(
                "LayerNormalization",
                Map.of("epsilon", norm.epsilon()),
                states,
                graph.vector(norm.weight().values()),
                graph.vector(norm.bias().values()));
    }

    /**
     * The last norm magnifies a few numbers of the state, which would drown their blocks in int8. So its gain moves to
     * the weights. Those lose their mean over the vocabulary first, which softmax ignores.
     */
    private void addPrediction() {
        Tensor words = decoder.predictions();
        int width = decoder.width();
        float[] mean = meanRowOf(words);
        float[] gain = decoder.lastNorm().weight().values();
        var inverse = new float[width];
        for (int i = 0; i < width; i++) {
            gain[i] = Math.max(1, Math.abs(gain[i]));
            inverse[i] = 1 / gain[i];
        }
        String input = graph.multiply(HIDDEN.read(graph), graph.vector(inverse));
        String logits = products.of(input, words.rows(), width, (token, row) -> {
            words.readRow(token, row);
            for (int i = 0; i < width; i++) {
                row[i] = (row[i] - mean[i]) * gain[i];
            }
        });
        LOG_PROBABILITIES.give(graph, graph.op("LogSoftmax", logits));
    }

    private static float[] meanRowOf(Tensor matrix) {
        var mean = new float[matrix.columns()];
        var row = new float[mean.length];
        float share = 1f / matrix.rows();
        for (int index = 0; index < matrix.rows(); index++) {
            matrix.readRow(index, row);
            for (int i = 0; i < row.length; i++) {
                mean[i] += row[i] * share;
            }
        }
        return mean;
    }
}
