package org.tidewatch.scorer;

import ai.onnxruntime.platform.Fp16Conversions;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.DoubleSupplier;
import org.tidewatch.core.signal.Task;

/** A small random model for a test to alter and write as a folder. It borrows the bundled tokenizer. */
public final class TinyModel {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int WIDTH = 16;
    private static final int INNER = 32;
    private static final int LAYERS = 2;
    private static final int POSITIONS = 32;

    @SuppressWarnings("ArrayRecordComponent") // Tests alter the values in place.
    public record Values(List<Integer> shape, float[] data) {}

    public final ObjectNode config = JSON.createObjectNode();
    final ObjectNode settings = config.putObject("tidewatch");
    public final Map<String, Values> tensors = new LinkedHashMap<>();
    String dtype = "F32";

    private final Map<Task, ObjectNode> heads = new EnumMap<>(Task.class);
    private final Random random = new Random(1);

    public TinyModel() throws IOException {
        this(JSON.readTree(TinyModel.class.getResourceAsStream("bundled/tidewatch-minilm/config.json"))
                .get("vocab_size")
                .intValue());
    }

    TinyModel(int vocabulary) {
        config.put("hidden_size", WIDTH)
                .put("intermediate_size", INNER)
                .put("num_hidden_layers", LAYERS)
                .put("num_attention_heads", 2)
                .put("hidden_act", "gelu")
                .put("layer_norm_eps", 1e-12)
                .put("vocab_size", vocabulary)
                .put("max_position_embeddings", POSITIONS)
                .put("type_vocab_size", 2);
        settings.put("format", 1).put("max_tokens", POSITIONS).putPOJO("languages", List.of("en", "de"));
        put("embeddings.word_embeddings.weight", random::nextGaussian, vocabulary, WIDTH);
        put("embeddings.position_embeddings.weight", random::nextGaussian, POSITIONS, WIDTH);
        put("embeddings.token_type_embeddings.weight", random::nextGaussian, 2, WIDTH);
        norm("embeddings.LayerNorm");
        for (int layer = 0; layer < LAYERS; layer++) {
            layer("encoder.layer." + layer + ".");
        }
        for (Task task : Task.values()) {
            heads.put(task, settings.withArrayProperty("heads").addObject());
            head(task)
                    .put("task", task.id())
                    .put("activation", task.exclusive() ? "softmax" : "sigmoid")
                    .putPOJO("labels", task.labels())
                    .putPOJO("thresholds", Collections.nCopies(task.labels().size(), 0.5));
            linear("heads." + task.id(), task.labels().size(), WIDTH);
        }
    }

    ObjectNode head(Task task) {
        return heads.get(task);
    }

    public Path write(Path folder) throws IOException {
        Files.createDirectories(folder);
        JSON.writeValue(folder.resolve("config.json").toFile(), config);
        try (InputStream tokenizer = TinyModel.class.getResourceAsStream("bundled/tidewatch-minilm/tokenizer.json")) {
            Files.copy(tokenizer, folder.resolve("tokenizer.json"), StandardCopyOption.REPLACE_EXISTING);
        }
        Files.write(folder.resolve("model.safetensors"), safetensors());
        return folder;
    }

    private byte[] safetensors() throws IOException {
        int width = dtype.equals("F16") ? Short.BYTES : Float.BYTES;
        ObjectNode header = JSON.createObjectNode();
        int end = 0;
        for (var tensor : tensors.entrySet()) {
            int start = end;
            end += tensor.getValue().data().length * width;
            header.putObject(tensor.getKey())
                    .put("dtype", dtype)
                    .putPOJO("shape", tensor.getValue().shape())
                    .putPOJO("data_offsets", List.of(start, end));
        }
        byte[] json = JSON.writeValueAsBytes(header);
        ByteBuffer file = ByteBuffer.allocate(Long.BYTES + json.length + end).order(ByteOrder.LITTLE_ENDIAN);
        file.putLong(json.length).put(json);
        for (Values tensor : tensors.values()) {
            for (float value : tensor.data()) {
                if (width == Short.BYTES) {
                    file.putShort(Fp16Conversions.floatToFp16(value));
                } else {
                    file.putFloat(value);
                }
            }
        }
        return file.array();
    }

    private void layer(String prefix) {
        for (String name : List.of("self.query", "self.key", "self.value", "output.dense")) {
            linear(prefix + "attention." + name, WIDTH, WIDTH);
        }
        norm(prefix + "attention.output.LayerNorm");
        linear(prefix + "intermediate.dense", INNER, WIDTH);
        linear(prefix + "output.dense", WIDTH, INNER);
        norm(prefix + "output.LayerNorm");
    }

    private void linear(String name, int outputs, int inputs) {
        put(name + ".weight", () -> random.nextGaussian() / Math.sqrt(inputs), outputs, inputs);
        put(name + ".bias", () -> random.nextGaussian() / 4, outputs);
        put(name + ".input_range", () -> 4 + random.nextDouble(), inputs);
    }

    private void norm(String name) {
        put(name + ".weight", () -> 0.5 + random.nextDouble() / 2, WIDTH);
        put(name + ".bias", () -> random.nextGaussian() / 4, WIDTH);
    }

    private void put(String name, DoubleSupplier source, Integer... shape) {
        var data = new float[shape.length == 1 ? shape[0] : shape[0] * shape[1]];
        for (int i = 0; i < data.length; i++) {
            data[i] = (float) source.getAsDouble();
        }
        tensors.put(name, new Values(List.of(shape), data));
    }
}
