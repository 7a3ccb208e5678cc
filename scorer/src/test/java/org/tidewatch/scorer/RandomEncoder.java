package org.tidewatch.scorer;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tidewatch.scorer.model.Encoder;
import org.tidewatch.scorer.model.Encoder.Activation;
import org.tidewatch.scorer.model.Encoder.Layer;
import org.tidewatch.scorer.model.Encoder.Linear;
import org.tidewatch.scorer.model.Encoder.Norm;
import org.tidewatch.scorer.model.Encoder.Pooling;
import org.tidewatch.scorer.model.Tensor;

/** Seeded weights and token ids, with no files and no input ranges. */
public final class RandomEncoder {
    static final int WIDTH = 32;
    private static final int INNER = 64;
    private static final int WORDS = 300;
    private static final int POSITIONS = 24;

    private final Random random = new Random(1);

    public Encoder encoder(Activation activation, Pooling pooling) {
        return new Encoder(
                tensor(WORDS, WIDTH, 0, 1),
                tensor(POSITIONS, WIDTH, 0, 1),
                norm(),
                Stream.generate(this::layer).limit(3).toList(),
                4,
                activation,
                pooling,
                null);
    }

    /** Several of each length. */
    public List<long[]> posts() {
        return IntStream.range(0, 60)
                .mapToObj(
                        post -> random.longs(1 + post * 7 % POSITIONS, 0, WORDS).toArray())
                .toList();
    }

    public Linear linear(int outputs, int inputs) {
        return new Linear(
                tensor(outputs, inputs, 0, 1 / Math.sqrt(inputs)), tensor(1, outputs, 0, 0.25), Tensor.ABSENT);
    }

    private Layer layer() {
        return new Layer(
                linear(WIDTH, WIDTH),
                linear(WIDTH, WIDTH),
                linear(WIDTH, WIDTH),
                linear(WIDTH, WIDTH),
                norm(),
                linear(INNER, WIDTH),
                linear(WIDTH, INNER),
                norm());
    }

    private Norm norm() {
        return new Norm(tensor(1, WIDTH, 0.8, 0.2), tensor(1, WIDTH, 0, 0.25), 1e-12f);
    }

    private Tensor tensor(int rows, int columns, double mean, double spread) {
        var values = new float[rows * columns];
        for (int i = 0; i < values.length; i++) {
            values[i] = (float) random.nextGaussian(mean, spread);
        }
        return Tensor.computed(rows, columns, (row, into) -> System.arraycopy(values, row * columns, into, 0, columns));
    }
}
