package org.tidewatch.scorer.graph;

import java.util.List;
import java.util.Map;

/**
 * One layer's cached keys or values, as steering has shifted them: {@code cache + placesᵀ directions} in each head.
 *
 * <p>A single token reads the cache, so the gradient in it is one row of places times one direction. The shift is kept
 * in that form and is never added in, which would write the whole cache anew at every step.
 */
record ShiftedCache(Graph graph, int layer, DecoderValue cache, DecoderValue places, DecoderValue directions) {
    static ShiftedCache keys(Graph graph, int layer) {
        return new ShiftedCache(graph, layer, DecoderValue.KEYS, DecoderValue.KEY_PLACES, DecoderValue.KEY_DIRECTIONS);
    }

    static ShiftedCache values(Graph graph, int layer) {
        return new ShiftedCache(
                graph, layer, DecoderValue.VALUES, DecoderValue.VALUE_PLACES, DecoderValue.VALUE_DIRECTIONS);
    }

    /** A vector's dot product with each token's row. */
    String dotWith(String vector) {
        return graph.add(timesTransposed(vector, cache), times(timesTransposed(vector, directions), places));
    }

    /** The sum of the tokens' rows, each times its weight. */
    String mix(String weights) {
        return graph.add(times(weights, cache), times(timesTransposed(weights, places), directions));
    }

    /** Gives the shift with one more step. */
    void extend(String place, String direction) {
        places.give(graph, layer, graph.concat(2, List.of(places.read(graph, layer), place)));
        directions.give(graph, layer, graph.concat(2, List.of(directions.read(graph, layer), direction)));
    }

    private String times(String left, DecoderValue right) {
        return graph.op("MatMul", left, right.read(graph, layer));
    }

    private String timesTransposed(String left, DecoderValue right) {
        return graph.contribOp("FusedMatMul", Map.of("transB", 1), left, right.read(graph, layer));
    }
}
