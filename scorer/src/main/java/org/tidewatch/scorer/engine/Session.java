package org.tidewatch.scorer.engine;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.tidewatch.scorer.Device;
import org.tidewatch.scorer.graph.GraphFiles;
import org.tidewatch.scorer.graph.Input;

/** A graph loaded into ONNX Runtime, and the way to batch posts for it. Thread-safe. */
public final class Session implements AutoCloseable {
    /** Enough to spread the cost of fetching the weights. Larger batches are no faster, and hold more memory. */
    private static final int CPU_BATCH_TOKENS = 1024;

    private static final int GPU_BATCH_TOKENS = Integer.getInteger("tidewatch.cuda.tokens", 32_768);

    /** Mean pooling takes memory for each pair of a post and a token. */
    private static final int GPU_BATCH_POSTS = 2048;

    /** While one batch is being copied or scored, the GPU has others to work on. */
    private static final int GPU_STREAMS = Integer.getInteger("tidewatch.cuda.streams", 3);

    private final OrtEnvironment environment = NativeLibraries.onnxRuntime();
    private final Processor processor;
    private final OrtSession session;
    private final List<Input> inputs;

    /** A GPU is fed by threads of its own, so that a ready batch never waits behind tokenizing. */
    private final @Nullable Workers streams;

    public Session(GraphFiles graph, Processor processor) {
        this.processor = processor;
        session = processor.load(graph);
        inputs = session.getInputNames().stream().map(Input::valueOf).toList();
        streams = processor.device() == Device.CUDA ? new Workers(GPU_STREAMS) : null;
    }

    /** Runs posts of any number and length, and hands each its row, on several threads at once. */
    <T> void forEach(List<T> posts, Function<T, long[]> ids, Workers workers, BiConsumer<T, float[]> action) {
        List<List<T>> batches = streams == null
                ? Batches.byLength(posts, post -> ids.apply(post).length, CPU_BATCH_TOKENS)
                : Batches.packed(posts, post -> ids.apply(post).length, GPU_BATCH_TOKENS, GPU_BATCH_POSTS);
        (streams == null ? workers : streams).forEach(batches, batch -> {
            FloatBuffer output = run(batch.stream().map(ids).toArray(long[][]::new));
            int width = output.remaining() / batch.size();
            for (T post : batch) {
                var row = new float[width];
                output.get(row);
                action.accept(post, row);
            }
        });
    }

    /** The whole output for one batch, computed on this thread. On a CPU the posts must be of one length. */
    public FloatBuffer run(long[][] posts) {
        var tensors = new HashMap<String, OnnxTensor>();
        try {
            for (Input input : inputs) {
                int[] values = input.values(posts);
                long[] shape = input.shape(posts, values.length);
                tensors.put(input.name(), OnnxTensor.createTensor(environment, IntBuffer.wrap(values), shape));
            }
            try (OrtSession.Result result = session.run(tensors)) {
                return ((OnnxTensor) result.get(0)).getFloatBuffer();
            }
        } catch (OrtException e) {
            throw processor.failure("ONNX Runtime failed while scoring", e);
        } finally {
            tensors.values().forEach(OnnxTensor::close);
        }
    }

    @Override
    public void close() {
        if (streams != null) {
            streams.close();
        }
        try {
            session.close();
        } catch (OrtException e) {
            throw new IllegalStateException(e);
        }
    }
}
