package org.tidewatch.scorer.calibration;

import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.List;
import org.tidewatch.scorer.engine.Batches;
import org.tidewatch.scorer.engine.Processor;
import org.tidewatch.scorer.engine.Session;
import org.tidewatch.scorer.engine.Workers;
import org.tidewatch.scorer.graph.EncoderGraph;
import org.tidewatch.scorer.model.Encoder;
import org.tidewatch.scorer.model.Encoder.Layer;
import org.tidewatch.scorer.model.Encoder.Linear;
import org.tidewatch.scorer.model.Tensor;

/** Calibration for int8: how large the inputs of an encoder's linear layers get. */
public final class InputRanges {
    private static final int BATCH_TOKENS = 256;

    private InputRanges() {}

    /** The greatest magnitudes on these posts in fp32, for {@link #apply}. Their order and batching do not matter. */
    public static float[] measure(Encoder encoder, List<long[]> posts, Workers workers) {
        int channels = encoder.layers().stream()
                .mapToInt(layer -> 3 * encoder.width() + layer.output().weight().columns())
                .sum();
        var ranges = new float[channels];
        try (var session = new Session(EncoderGraph.ranges(encoder), Processor.CPU)) {
            workers.forEach(Batches.byLength(posts, post -> post.length, BATCH_TOKENS), batch -> {
                FloatBuffer peaks = session.run(batch.toArray(long[][]::new));
                synchronized (ranges) {
                    for (int i = 0; i < ranges.length; i++) {
                        ranges[i] = Math.max(ranges[i], peaks.get(i));
                    }
                }
            });
        }
        return ranges;
    }

    public static Encoder apply(Encoder encoder, float[] measured) {
        FloatBuffer ranges = FloatBuffer.wrap(measured);
        var layers = new ArrayList<Layer>();
        for (Layer layer : encoder.layers()) {
            layers.add(layer.withRanges(
                    next(ranges, layer.query()),
                    next(ranges, layer.attentionOutput()),
                    next(ranges, layer.intermediate()),
                    next(ranges, layer.output())));
        }
        return encoder.with(encoder.embeddingNorm(), layers);
    }

    private static Tensor next(FloatBuffer ranges, Linear linear) {
        var values = new float[linear.weight().columns()];
        ranges.get(values);
        return Tensor.vector(values);
    }
}
