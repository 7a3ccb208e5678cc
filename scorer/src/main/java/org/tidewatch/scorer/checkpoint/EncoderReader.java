package org.tidewatch.scorer.checkpoint;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.scorer.files.JsonObject;
import org.tidewatch.scorer.model.Encoder;
import org.tidewatch.scorer.model.Encoder.Activation;
import org.tidewatch.scorer.model.Encoder.Layer;
import org.tidewatch.scorer.model.Encoder.Linear;
import org.tidewatch.scorer.model.Encoder.Norm;
import org.tidewatch.scorer.model.Encoder.Pooler;
import org.tidewatch.scorer.model.Encoder.Pooling;
import org.tidewatch.scorer.model.Tensor;
import org.tidewatch.scorer.weights.Weights;

/** Finds an encoder and the layers on top of it among a checkpoint's tensors. */
final class EncoderReader {
    private static final float USUAL_EPSILON = 1e-12f;
    private static final String RANGE = ".input_range";

    private final JsonObject config;
    private final Weights weights;
    private final Architecture architecture;
    private final Architecture.Names names;
    private final int width;
    private final boolean calibrated;

    EncoderReader(JsonObject config, Weights weights, Architecture architecture) {
        this.config = config;
        this.weights = weights;
        this.architecture = architecture;
        this.names = architecture.names();
        this.width = config.positive(names.width());
        this.calibrated = weights.has(names.layer() + "0." + names.parts().get(0) + RANGE);
    }

    Encoder encoder(Pooling pooling, @Nullable Pooler pooler) {
        String positions = config.text("position_embedding_type", "absolute");
        if (!positions.equals("absolute") || config.flag("is_decoder", false)) {
            throw config.problem().apply("describes a decoder or relative positions; export the model to ONNX");
        }
        int heads = config.positive(names.heads());
        if (width % heads != 0) {
            throw config.problem().apply("has a %s that %s does not divide".formatted(names.width(), names.heads()));
        }
        var layers = new ArrayList<Layer>();
        for (int i = 0; i < config.positive(names.layers()); i++) {
            layers.add(layer(names.layer() + i + "."));
        }
        return new Encoder(
                embeddings("word", "vocab_size"),
                positions(),
                norm("embeddings.LayerNorm"),
                List.copyOf(layers),
                heads,
                activation(),
                pooling,
                pooler);
    }

    /** Models of tokens and of multiple choice name their last layer alike, and old files misname their class. */
    boolean classifiesTexts() {
        boolean other = config.has("architectures")
                && config.texts("architectures").stream()
                        .anyMatch(name -> name.endsWith("TokenClassification") || name.endsWith("MultipleChoice"));
        return !other && weights.has(architecture.outputLayer() + ".weight");
    }

    Pooler hiddenLayer() {
        return new Pooler(readout(architecture.hiddenLayer(), width), architecture.squash());
    }

    Linear outputLayer() {
        return readout(architecture.outputLayer());
    }

    Linear readout(String name) {
        return readout(name, weights.rowsOf(name + ".weight"));
    }

    /** A layer that reads a post's state. */
    Linear readout(String name, int outputs) {
        return linear(name, outputs, width, false);
    }

    private Activation activation() {
        String name = config.text(names.activation(), "gelu");
        return switch (name) {
            case "gelu" -> Activation.GELU;
            case "relu" -> Activation.RELU;
            default ->
                throw config.problem()
                        .apply("has %s '%s'; use gelu or relu, or export the model to ONNX"
                                .formatted(names.activation(), name));
        };
    }

    /** A post is one segment, so the first token type is added at every position. */
    private Tensor positions() {
        Tensor table = embeddings("position", "max_position_embeddings");
        int padding = config.has("pad_token_id") ? config.index("pad_token_id") : 1;
        int first = architecture.positionsFollowPadding() ? Math.min(padding, table.rows() - 1) + 1 : 0;
        float[] types =
                names.tokenTypes() ? embeddings("token_type", "type_vocab_size").values() : new float[width];
        return Tensor.computed(table.rows() - first, width, (row, into) -> {
            table.readRow(first + row, into);
            for (int i = 0; i < width; i++) {
                into[i] += types[i];
            }
        });
    }

    private Tensor embeddings(String kind, String sizeField) {
        return weights.matrix("embeddings." + kind + "_embeddings.weight", config.positive(sizeField), width);
    }

    private Layer layer(String prefix) {
        int inner = config.positive(names.innerWidth());
        List<String> parts = names.parts().stream().map(prefix::concat).toList();
        return new Layer(
                linear(parts.get(0), width, width, calibrated),
                linear(parts.get(1), width, width, calibrated),
                linear(parts.get(2), width, width, calibrated),
                linear(parts.get(3), width, width, calibrated),
                norm(parts.get(4)),
                linear(parts.get(5), inner, width, calibrated),
                linear(parts.get(6), width, inner, calibrated),
                norm(parts.get(7)));
    }

    private Linear linear(String name, int outputs, int inputs, boolean withRange) {
        return new Linear(
                weights.matrix(name + ".weight", outputs, inputs),
                weights.vector(name + ".bias", outputs),
                withRange ? weights.vector(name + RANGE, inputs) : Tensor.ABSENT);
    }

    private Norm norm(String name) {
        return new Norm(
                weights.vector(name + ".weight", width),
                weights.vector(name + ".bias", width),
                config.has("layer_norm_eps") ? config.number("layer_norm_eps") : USUAL_EPSILON);
    }
}
