package org.tidewatch.scorer.graph;

import org.tidewatch.scorer.model.Encoder.Linear;
import org.tidewatch.scorer.model.Tensor;

/** A linear layer in signed bytes, with a scale for each output, for an input that was scaled in the given way. */
final class Int8Weights {
    private static final int MAX_WEIGHT = 127;

    /** A bias may be added to the 32-bit sums, so it must fit them even where the weights are all but zero. */
    private static final float MAX_BIAS = 1 << 30;

    final int inputs;
    final int outputs;
    /** A row for each input. */
    final byte[] transposed;

    final float[] scales;
    final float[] bias;

    Int8Weights(Linear layer, InputScaling scaling) {
        Tensor weight = layer.weight();
        inputs = weight.columns();
        outputs = weight.rows();
        transposed = new byte[inputs * outputs];
        scales = new float[outputs];
        bias = layer.bias().values();
        var row = new float[inputs];
        for (int output = 0; output < outputs; output++) {
            weight.readRow(output, row);
            for (int i = 0; i < row.length; i++) {
                row[i] *= scaling.divisors[i];
            }
            scales[output] = Math.max(scaleOf(row), Math.abs(bias[output]) / scaling.step / MAX_BIAS);
            round(row, output);
        }
    }

    /**
     * An x86 without VNNI adds the products of two neighbouring weights in 16 bits. Those cannot overflow while the two
     * weights together fit a byte, so every processor gets the same integers from its fastest kernel.
     */
    static float scaleOf(float[] weights) {
        float range = 1e-20f;
        for (int i = 0; i < weights.length; i++) {
            // This runs at every start, before the compiler would make Math.max and Math.abs cheap.
            float alone = weights[i];
            float pair = (i & 1) == 0 ? alone : weights[i - 1] + alone;
            if (!(alone <= range && -alone <= range && pair <= range && -pair <= range)) {
                range = Math.max(range, Math.max(Math.abs(pair), Math.abs(alone)));
            }
        }
        return range / MAX_WEIGHT;
    }

    private void round(float[] row, int output) {
        float inverse = 1 / scales[output];
        for (int i = 0; i < row.length; i++) {
            transposed[i * outputs + output] = (byte) Math.rint(row[i] * inverse);
        }
    }
}
