package org.tidewatch.scorer.graph;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import java.util.List;
import java.util.Map;
import org.tidewatch.scorer.model.Encoder.Layer;
import org.tidewatch.scorer.model.Tensor;

/** For posts of one length. Each product is of one post alone, so its rounding cannot depend on the batch. */
final class EqualLengthMixing implements Mixing {
    private final Graph graph;
    private final Kernels kernels;
    private final int heads;
    private final int width;
    private final String postsTokensWidth;

    EqualLengthMixing(Graph graph, Kernels kernels, int heads, int width) {
        this.graph = graph;
        this.kernels = kernels;
        this.heads = heads;
        this.width = width;
        this.postsTokensWidth = graph.concat(
                0, List.of(graph.cast(graph.input(Input.GRID), DataType.INT64), graph.constants.longs(width)));
    }

    @Override
    public String attend(Layer layer, String states) {
        String[] projections = kernels.linears(states, List.of(layer.query(), layer.key(), layer.value())).stream()
                .map(this::byPost)
                .toArray(String[]::new);
        return graph.reshape(
                graph.op("Attention", Map.of("q_num_heads", heads, "kv_num_heads", heads), projections), -1, width);
    }

    /**
     * With a single query, keys and values need not be computed for each token: {@code q·(Kx) = (Kᵀq)·x}, and
     * {@code Σ p(Vx) = V(Σ px)}. The key's bias shifts all scores alike, which softmax ignores.
     */
    @Override
    public String attendFromFirst(Layer layer, String first, String states) {
        int headWidth = width / heads;
        String key = graph.reals(layer.key().weight().values(), heads, headWidth, width);
        String value = graph.reals(transposeBlocks(layer.value().weight(), headWidth), heads, width, headWidth);
        String tokens = byPost(states);

        String query = kernels.linears(first, List.of(layer.query())).get(0);
        String probes = graph.op("MatMul", graph.reshape(query, 0, heads, 1, headWidth), key);
        String scores = graph.contribOp(
                "FusedMatMul",
                Map.of("transB", 1, "alpha", (float) (1 / Math.sqrt(headWidth))),
                graph.reshape(probes, 0, heads, width),
                tokens);
        String mixed = graph.reshape(graph.op("MatMul", graph.op("Softmax", scores), tokens), 0, heads, 1, width);
        return graph.op(
                "Add",
                graph.reshape(graph.op("MatMul", mixed, value), 0, width),
                graph.vector(layer.value().bias().values()));
    }

    /** Softmax of equal scores gives each token its share. ReduceMean would add in another order for a lone post. */
    @Override
    public String mean(String states) {
        String zeros = graph.op("Mul", graph.toReal(graph.input(Input.POSITIONS)), graph.scalar(0));
        String rows = graph.op("Reshape", zeros, graph.cast(graph.input(Input.GRID), DataType.INT64));
        String shares = graph.op("Softmax", graph.reshape(rows, 0, 1, -1));
        return graph.reshape(graph.op("MatMul", shares, byPost(states)), 0, width);
    }

    private String byPost(String states) {
        return graph.op("Reshape", states, postsTokensWidth);
    }

    /** The matrix cut into blocks of so many rows, each transposed. */
    private static float[] transposeBlocks(Tensor matrix, int blockRows) {
        var result = new float[matrix.rows() * matrix.columns()];
        var values = new float[matrix.columns()];
        for (int row = 0; row < matrix.rows(); row++) {
            matrix.readRow(row, values);
            int start = row / blockRows * blockRows * values.length + row % blockRows;
            for (int column = 0; column < values.length; column++) {
                result[start + column * blockRows] = values[column];
            }
        }
        return result;
    }
}
