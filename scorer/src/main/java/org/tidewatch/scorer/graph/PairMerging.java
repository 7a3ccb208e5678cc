package org.tidewatch.scorer.graph;

import org.tidewatch.scorer.model.Encoder.Merging;

/** Adds to a graph the step that {@link Merging} describes. It treats each pair alone, so it fits any layout. */
final class PairMerging {
    private PairMerging() {}

    /** From a row for each token to a row for each pair. */
    static String merge(Graph graph, Merging merging, String states) {
        float[] table = merging.importance().values();
        String importance = graph.op("Gather", graph.reals(table, table.length, 1), graph.input(Input.IDS));
        String laterShare = graph.op(
                "Sigmoid",
                graph.op("Sub", rows(graph, importance, Input.LATER), rows(graph, importance, Input.EARLIER)));
        String earlier = rows(graph, states, Input.EARLIER);
        String difference = graph.op("Sub", rows(graph, states, Input.LATER), earlier);
        return graph.op("Add", earlier, graph.op("Mul", difference, laterShare));
    }

    private static String rows(Graph graph, String table, Input index) {
        return graph.op("Gather", table, graph.input(index));
    }
}
