package org.tidewatch.scorer.engine;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.tidewatch.scorer.graph.DecoderValue;

/** Named tensors in native memory, which pass from one graph to the next without a copy. Closing frees them. */
public final class Tensors implements AutoCloseable {
    private final OrtEnvironment environment = NativeLibraries.onnxRuntime();
    private final Map<String, OnnxTensor> byName = new HashMap<>();
    private final List<Runnable> releases = new ArrayList<>();

    public Tensors() {}

    /** Takes over a graph's outputs, each under the name by which the next graph reads it. */
    Tensors(OrtSession.Result result) {
        result.forEach(output -> byName.put(DecoderValue.asInput(output.getKey()), (OnnxTensor) output.getValue()));
        releases.add(result::close);
    }

    public Tensors with(String name, float[] values, long... shape) {
        try {
            return with(name, OnnxTensor.createTensor(environment, FloatBuffer.wrap(values), shape));
        } catch (OrtException e) {
            throw new IllegalStateException(e);
        }
    }

    /** A matrix, of at least one row. */
    public Tensors with(String name, float[][] rows) {
        int width = rows[0].length;
        var values = new float[rows.length * width];
        for (int i = 0; i < rows.length; i++) {
            System.arraycopy(rows[i], 0, values, i * width, width);
        }
        return with(name, values, rows.length, width);
    }

    public Tensors with(String name, int[] values) {
        try {
            return with(name, OnnxTensor.createTensor(environment, IntBuffer.wrap(values), new long[] {values.length}));
        } catch (OrtException e) {
            throw new IllegalStateException(e);
        }
    }

    /** A copy in Java, with a row for each index of the first axis. */
    public float[][] rows(String name) {
        OnnxTensor tensor = Objects.requireNonNull(find(name), name);
        FloatBuffer values = tensor.getFloatBuffer();
        int count = (int) tensor.getInfo().getShape()[0];
        var rows = new float[count][values.remaining() / count];
        for (float[] row : rows) {
            values.get(row);
        }
        return rows;
    }

    @Nullable
    OnnxTensor find(String name) {
        return byName.get(name);
    }

    private Tensors with(String name, OnnxTensor tensor) {
        byName.put(name, tensor);
        releases.add(tensor::close);
        return this;
    }

    @Override
    public void close() {
        releases.forEach(Runnable::run);
        releases.clear();
        byName.clear();
    }
}
