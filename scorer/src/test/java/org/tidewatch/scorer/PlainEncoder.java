package org.tidewatch.scorer;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.tidewatch.scorer.model.Encoder;
import org.tidewatch.scorer.model.Encoder.Layer;
import org.tidewatch.scorer.model.Encoder.Linear;
import org.tidewatch.scorer.model.Encoder.Norm;
import org.tidewatch.scorer.model.Tensor;

/** A ReLU encoder by its definition, with none of the graph's shortcuts. */
public record PlainEncoder(Encoder encoder) {
    public double[] pooled(long[] ids) {
        double[][] states = embed(ids);
        for (Layer layer : encoder.layers()) {
            double[][] attended = attend(layer, states);
            for (int token = 0; token < ids.length; token++) {
                double[] mixed = normalize(
                        apply(layer.attentionOutput(), attended[token]), states[token], layer.attentionNorm());
                double[] inner = Arrays.stream(apply(layer.intermediate(), mixed))
                        .map(value -> Math.max(0, value))
                        .toArray();
                states[token] = normalize(apply(layer.output(), inner), mixed, layer.outputNorm());
            }
        }
        int pooled = encoder.pooling() == Encoder.Pooling.MEAN ? ids.length : 1;
        return IntStream.range(0, encoder.width())
                .mapToDouble(i -> Arrays.stream(states, 0, pooled)
                        .mapToDouble(state -> state[i] / pooled)
                        .sum())
                .toArray();
    }

    public double[][] embed(long[] ids) {
        return IntStream.range(0, ids.length)
                .mapToObj(i -> normalize(
                        row(encoder.words(), (int) ids[i]), row(encoder.positions(), i), encoder.embeddingNorm()))
                .toArray(double[][]::new);
    }

    public static double[] apply(Linear layer, double[] input) {
        double[] output = row(layer.bias(), 0);
        Arrays.setAll(output, i -> output[i] + dot(row(layer.weight(), i), input, 0, input.length));
        return output;
    }

    private double[][] attend(Layer layer, double[][] states) {
        int size = encoder.width() / encoder.attentionHeads();
        double[][] keys = applyToAll(layer.key(), states);
        double[][] values = applyToAll(layer.value(), states);
        var attended = new double[states.length][encoder.width()];
        for (int token = 0; token < states.length; token++) {
            double[] query = apply(layer.query(), states[token]);
            for (int channel = 0; channel < query.length; channel++) {
                int head = channel / size * size;
                double total = 0;
                for (int other = 0; other < states.length; other++) {
                    double weight = Math.exp(dot(query, keys[other], head, head + size) / Math.sqrt(size));
                    attended[token][channel] += weight * values[other][channel];
                    total += weight;
                }
                attended[token][channel] /= total;
            }
        }
        return attended;
    }

    private static double[][] applyToAll(Linear layer, double[][] states) {
        return Arrays.stream(states).map(state -> apply(layer, state)).toArray(double[][]::new);
    }

    private static double[] normalize(double[] value, double[] residual, Norm norm) {
        var sum = new double[value.length];
        Arrays.setAll(sum, i -> value[i] + residual[i]);
        double mean = Arrays.stream(sum).sum() / sum.length;
        Arrays.setAll(sum, i -> sum[i] - mean);
        double deviation = Math.sqrt(dot(sum, sum, 0, sum.length) / sum.length + norm.epsilon());
        double[] weight = row(norm.weight(), 0);
        double[] bias = row(norm.bias(), 0);
        Arrays.setAll(sum, i -> sum[i] / deviation * weight[i] + bias[i]);
        return sum;
    }

    private static double dot(double[] left, double[] right, int from, int to) {
        double sum = 0;
        for (int i = from; i < to; i++) {
            sum += left[i] * right[i];
        }
        return sum;
    }

    static double[] row(Tensor matrix, int row) {
        var values = new float[matrix.columns()];
        matrix.readRow(row, values);
        return IntStream.range(0, values.length).mapToDouble(i -> values[i]).toArray();
    }
}
