package org.tidewatch.scorer.graph;

import java.util.List;
import java.util.Map;
import org.tidewatch.scorer.model.Encoder.Layer;

/** For posts of any lengths, on CUDA. */
record PackedMixing(Graph graph, Kernels kernels, int heads) implements Mixing {
    /** Given three inputs and no bias, the fused kernels read them where they lie. */
    @Override
    public String attend(Layer layer, String states) {
        List<String> projections = kernels.linears(states, List.of(layer.query(), layer.key(), layer.value()));
        return graph.contribOp(
                "PackedMultiHeadAttention",
                Map.of("num_heads", heads),
                projections.get(0),
                projections.get(1),
                projections.get(2),
                Graph.NONE,
                graph.input(Input.CELLS),
                graph.input(Input.BOUNDS));
    }

    /** The operator takes as many queries as keys. */
    @Override
    public String attendFromFirst(Layer layer, String first, String states) {
        return graph.op("Gather", attend(layer, states), graph.input(Input.STARTS));
    }

    @Override
    public String mean(String states) {
        String members = graph.toReal(graph.op("Equal", graph.input(Input.POSTS), graph.input(Input.OWNERS)));
        return graph.op("Div", graph.op("MatMul", members, states), graph.toReal(graph.input(Input.LENGTHS)));
    }
}
