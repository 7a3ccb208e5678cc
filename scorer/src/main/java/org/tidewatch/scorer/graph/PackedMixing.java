package org.tidewatch.scorer.graph;

import java.util.List;
import java.util.Map;
import org.tidewatch.scorer.model.Encoder.Layer;

/** For posts of any lengths, on CUDA. */
record PackedMixing(Graph graph, Kernels kernels, int heads, boolean merged) implements Mixing {
    /** Given three inputs and no bias, the fused kernels read them where they lie. */
    @Override
    public String attend(Layer layer, String states) {
        List<String> projections = kernels.linears(states, List.of(layer.query(), layer.key(), layer.value()));
        return attention(projections.get(0), projections.get(1), projections.get(2));
    }

    /** The operator takes as many queries as keys, so both tokens of a pair ask with its query. */
    @Override
    public String attendFromPairs(Layer layer, String pairs, String states) {
        String queries = kernels.linears(pairs, List.of(layer.query())).get(0);
        List<String> read = kernels.linears(states, List.of(layer.key(), layer.value()));
        String attended = attention(graph.op("Gather", queries, graph.input(Input.PAIRS)), read.get(0), read.get(1));
        return graph.op("Gather", attended, graph.input(Input.EARLIER));
    }

    private String attention(String queries, String keys, String values) {
        return graph.contribOp(
                "PackedMultiHeadAttention",
                Map.of("num_heads", heads),
                queries,
                keys,
                values,
                Graph.NONE,
                graph.input(Input.CELLS.ofRows(merged)),
                graph.input(Input.BOUNDS.ofRows(merged)));
    }

    /** The operator takes as many queries as keys. */
    @Override
    public String attendFromFirst(Layer layer, String first, String states) {
        return graph.op("Gather", attend(layer, states), graph.input(Input.STARTS.ofRows(merged)));
    }

    @Override
    public String mean(String states) {
        String members = graph.toReal(graph.op("Equal", graph.input(Input.POSTS), graph.input(Input.OWNERS)));
        return graph.op("Div", graph.op("MatMul", members, states), graph.toReal(graph.input(Input.LENGTHS)));
    }
}
