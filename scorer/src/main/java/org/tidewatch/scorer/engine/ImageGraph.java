package org.tidewatch.scorer.engine;

import ai.onnxruntime.NodeInfo;
import ai.onnxruntime.OnnxJavaType;
import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import ai.onnxruntime.TensorInfo;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.signal.ModelChoice;
import org.tidewatch.scorer.ModelAccess;
import org.tidewatch.scorer.files.JsonObject;
import org.tidewatch.scorer.files.ModelFile;
import org.tidewatch.scorer.files.ModelFolder;

/** A ready ONNX file that takes one image and gives its features, loaded on the CPU. Thread-safe. */
public final class ImageGraph implements AutoCloseable {
    private static final List<String> FILES = List.of("onnx/vision_model.onnx", "onnx/model.onnx", "model.onnx");
    /** Of a graph with none of these outputs, the first is taken. */
    private static final List<String> OUTPUTS = List.of("image_embeds", "pooler_output");

    private static final String CHOSEN = "graph";

    private final ModelFile file;
    private final JsonObject preprocessing;
    private final OrtSession session;
    private final String input;
    private final long side;

    /** Loads an ONNX file, or a folder or Hub id that has one. */
    public ImageGraph(String model, ModelAccess access) {
        Path path = Path.of(model).toAbsolutePath();
        ModelFolder folder;
        if (Files.isRegularFile(path)) {
            folder = ModelFolder.of(
                    "the model " + model,
                    name -> Optional.of(name.equals(CHOSEN) ? path : path.resolveSibling(name))
                            .filter(Files::exists));
            file = folder.require(CHOSEN);
        } else if (Files.isDirectory(path)) {
            folder = ModelFolder.at(path);
            file = graphIn(folder);
        } else if (ModelChoice.isHubId(model) && !model.endsWith(".onnx")) {
            folder = ModelSource.snapshot(model, null, access).folder();
            file = graphIn(folder);
            ModelSource.checksums(folder.used().stream(), true, access);
        } else {
            throw new TidewatchException("Image encoder '" + model + "' is no file, no folder and no Hub id.");
        }
        preprocessing = folder.findForCertain("preprocessor_config.json")
                .map(ModelFile::json)
                .orElseGet(() -> new JsonObject(JsonNodeFactory.instance.objectNode(), file::problem));
        session = load(file);
        try {
            Collection<NodeInfo> inputs = session.getInputInfo().values();
            if (inputs.size() != 1
                    || !(inputs.iterator().next().getInfo() instanceof TensorInfo info)
                    || !isImage(info)) {
                close();
                throw file.problem(
                        "must take one input of 32-bit floats, shaped as batch, 3 colours, height and width");
            }
            input = inputs.iterator().next().getName();
            side = info.getShape()[2];
        } catch (OrtException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The model's {@code preprocessor_config.json}, or an empty object. */
    public JsonObject preprocessing() {
        return preprocessing;
    }

    /** The height of its images, if the graph fixes it. */
    public OptionalInt side() {
        return side > 0 ? OptionalInt.of((int) Math.min(side, Integer.MAX_VALUE)) : OptionalInt.empty();
    }

    /** The features of a square image. Those of tokens, or of places in a map, are averaged. */
    public float[] run(float[] planes, int size) {
        long[] shape = {1, 3, size, size};
        try (var image = OnnxTensor.createTensor(NativeLibraries.onnxRuntime(), FloatBuffer.wrap(planes), shape);
                OrtSession.Result result = session.run(Map.of(input, image))) {
            var chosen =
                    OUTPUTS.stream().flatMap(name -> result.get(name).stream()).findFirst();
            if (chosen.orElse(result.get(0)) instanceof OnnxTensor output
                    && output.getFloatBuffer() != null
                    && output.getInfo().getShape().length >= 2) {
                return pooled(output.getFloatBuffer(), output.getInfo().getShape());
            }
            throw file.problem("gives no row of real numbers for an image");
        } catch (OrtException e) {
            throw file.problem(
                    "fails on an image: " + String.valueOf(e.getMessage()).strip());
        }
    }

    @Override
    public void close() {
        try {
            session.close();
        } catch (OrtException e) {
            throw new IllegalStateException(e);
        }
    }

    private float[] pooled(FloatBuffer values, long[] shape) {
        boolean ofTokens = shape.length == 3;
        var features = new float[(int) shape[ofTokens ? 2 : 1]];
        int places = values.limit() / Math.max(1, features.length);
        for (int i = 0; i < values.limit(); i++) {
            if (!Float.isFinite(values.get(i))) {
                throw file.problem("gives a value that is not a finite number");
            }
            features[ofTokens ? i % features.length : i / places] += values.get(i) / places;
        }
        return features;
    }

    private static boolean isImage(TensorInfo info) {
        long[] shape = info.getShape();
        return info.type == OnnxJavaType.FLOAT && shape.length == 4 && (shape[1] == 3 || shape[1] < 0);
    }

    private static ModelFile graphIn(ModelFolder folder) {
        return FILES.stream()
                .map(folder::find)
                .filter(Optional::isPresent)
                .map(Optional::get)
                .findFirst()
                .orElseThrow(() -> folder.problem("it has none of " + FILES + "; export it to ONNX"));
    }

    private static OrtSession load(ModelFile file) {
        try {
            return Processor.CPU.load(file.path(), options -> {});
        } catch (TidewatchException e) {
            throw file.problem(
                    "does not load. " + String.valueOf(e.getMessage()).strip().replaceFirst("\\.$", ""));
        }
    }
}
