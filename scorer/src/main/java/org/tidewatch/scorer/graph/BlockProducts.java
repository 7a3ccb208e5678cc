package org.tidewatch.scorer.graph;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import java.util.Map;
import org.tidewatch.scorer.model.Decoder.Dense;
import org.tidewatch.scorer.model.Tensor;

/**
 * A decoder's matrix products. In int8, weights and inputs have a scale for each block of 128 numbers. That needs no
 * calibration, bears GPT-2's few huge activations, serves gradients too, and keeps a row independent of its batch.
 */
record BlockProducts(Graph graph, boolean inBytes) {
    private static final int BLOCK = 128;
    private static final int ZERO_POINT = 128;
    private static final int LARGEST = 127;

    /** Makes ONNX Runtime multiply in integers. */
    private static final int INT8_INPUTS = 4;

    String forward(String input, Dense layer) {
        Tensor weight = layer.weight();
        String product = of(input, weight.columns(), weight.rows(), new Columns(weight));
        return graph.add(product, graph.vector(layer.bias().values()));
    }

    /** From the gradient of a layer's output to that of its input. */
    String backward(String gradient, Dense layer) {
        Tensor weight = layer.weight();
        return of(gradient, weight.rows(), weight.columns(), weight::readRow);
    }

    /** The input's product with each row of weights. They are read once, in order. */
    String of(String input, int outputs, int inputs, Tensor.Rows weights) {
        if (!inBytes) {
            return graph.op(
                    "Gemm", Map.of("transB", 1), input, graph.matrix(Tensor.computed(outputs, inputs, weights)));
        }
        int blocks = (inputs + BLOCK - 1) / BLOCK;
        var bytes = new byte[outputs * blocks * BLOCK];
        var scales = new float[outputs * blocks];
        var row = new float[blocks * BLOCK];
        for (int output = 0; output < outputs; output++) {
            weights.read(output, row);
            for (int block = 0; block < blocks; block++) {
                int index = output * blocks + block;
                scales[index] = round(row, block * BLOCK, bytes, index * BLOCK);
            }
        }
        return graph.contribOp(
                "MatMulNBits",
                Map.of("K", inputs, "N", outputs, "bits", 8, "block_size", BLOCK, "accuracy_level", INT8_INPUTS),
                input,
                graph.constants.of(DataType.UINT8, bytes, outputs, blocks, BLOCK),
                graph.reals(scales, outputs, blocks));
    }

    /** Writes one block, and returns its scale. */
    private static float round(float[] row, int from, byte[] bytes, int to) {
        float range = 1e-20f;
        for (int i = from; i < from + BLOCK; i++) {
            float size = Math.abs(row[i]);
            if (size > range) {
                range = size;
            }
        }
        float inverse = LARGEST / range;
        for (int i = 0; i < BLOCK; i++) {
            bytes[to + i] = (byte) (int) (row[from + i] * inverse + (ZERO_POINT + 0.5f));
        }
        return range / LARGEST;
    }

    /** A matrix's columns, in order. Several are gathered at once, as each would otherwise miss the processor's cache. */
    private static final class Columns implements Tensor.Rows {
        private static final int AT_ONCE = 16;

        private final float[] values;
        private final int width;
        private final float[][] gathered;

        Columns(Tensor matrix) {
            values = matrix.values();
            width = matrix.columns();
            gathered = new float[AT_ONCE][matrix.rows()];
        }

        @Override
        public void read(int column, float[] into) {
            int height = gathered[0].length;
            if (column % AT_ONCE == 0) {
                int count = Math.min(AT_ONCE, width - column);
                for (int row = 0; row < height; row++) {
                    for (int i = 0; i < count; i++) {
                        gathered[i][row] = values[row * width + column + i];
                    }
                }
            }
            System.arraycopy(gathered[column % AT_ONCE], 0, into, 0, height);
        }
    }
}
