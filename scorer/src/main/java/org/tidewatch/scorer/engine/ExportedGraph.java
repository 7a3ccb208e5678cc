package org.tidewatch.scorer.engine;

import ai.onnxruntime.NodeInfo;
import ai.onnxruntime.OnnxJavaType;
import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import ai.onnxruntime.TensorInfo;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.scorer.checkpoint.Network;
import org.tidewatch.scorer.model.Encoder.Pooling;

/** A ready ONNX file. It gets one post at a time, since it may scale its numbers by the whole batch. Thread-safe. */
final class ExportedGraph implements AutoCloseable {
    private final OrtEnvironment environment = NativeLibraries.onnxRuntime();
    private final Network.Onnx network;
    private final OrtSession session;

    ExportedGraph(Network.Onnx network, Processor processor) {
        this.network = network;
        try {
            session = processor.load(network.file().path(), options -> {});
        } catch (TidewatchException e) {
            throw network.file()
                    .problem("does not load. "
                            + String.valueOf(e.getMessage()).strip().replaceFirst("\\.$", ""));
        }
    }

    float[] run(long[] ids) {
        var inputs = new HashMap<String, OnnxTensor>();
        try {
            for (Map.Entry<String, NodeInfo> input : session.getInputInfo().entrySet()) {
                inputs.put(input.getKey(), tensor(valuesOf(input.getKey(), ids), input.getValue()));
            }
            try (OrtSession.Result result = session.run(inputs)) {
                if (result.get("logits").orElse(result.get(0)) instanceof OnnxTensor output
                        && output.getFloatBuffer() != null) {
                    return rowOf(output.getFloatBuffer(), output.getInfo().getShape());
                }
                throw network.file().problem("gives something other than real numbers");
            }
        } catch (OrtException e) {
            throw network.file()
                    .problem(
                            "fails on a post: " + String.valueOf(e.getMessage()).strip());
        } finally {
            inputs.values().forEach(OnnxTensor::close);
        }
    }

    private long[] valuesOf(String input, long[] ids) {
        return switch (input) {
            case "input_ids" -> ids;
            case "attention_mask" -> Arrays.stream(ids).map(id -> 1).toArray();
            case "token_type_ids" -> new long[ids.length];
            default ->
                throw network.file()
                        .problem("asks for '" + input + "'; it can have input_ids, attention_mask and token_type_ids");
        };
    }

    private OnnxTensor tensor(long[] values, NodeInfo input) throws OrtException {
        Object batch = input.getInfo() instanceof TensorInfo info && info.type == OnnxJavaType.INT32
                ? new int[][] {Arrays.stream(values).mapToInt(Math::toIntExact).toArray()}
                : new long[][] {values};
        return OnnxTensor.createTensor(environment, batch);
    }

    private float[] rowOf(FloatBuffer output, long[] shape) {
        int logits = network.logits();
        if (logits > 0 ? !Arrays.equals(shape, new long[] {1, logits}) : shape.length != 3) {
            throw network.file()
                    .problem("gives an output of shape %s, not %s"
                            .formatted(
                                    Arrays.toString(shape),
                                    logits > 0
                                            ? "the " + logits + " logits that config.json implies"
                                            : "a state for each token"));
        }
        var row = new float[(int) shape[shape.length - 1]];
        int tokens = network.pooling() == Pooling.MEAN ? (int) shape[1] : 1;
        for (int i = 0; i < tokens * row.length; i++) {
            row[i % row.length] += output.get(i) / tokens;
        }
        return row;
    }

    @Override
    public void close() {
        try {
            session.close();
        } catch (OrtException e) {
            throw new IllegalStateException(e);
        }
    }
}
