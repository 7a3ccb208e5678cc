package org.tidewatch.scorer.checkpoint;

import java.util.Set;
import java.util.stream.IntStream;
import org.tidewatch.scorer.files.JsonObject;
import org.tidewatch.scorer.files.ModelFolder;
import org.tidewatch.scorer.model.Decoder;
import org.tidewatch.scorer.model.Decoder.Dense;
import org.tidewatch.scorer.model.Decoder.Layer;
import org.tidewatch.scorer.model.Encoder.Norm;
import org.tidewatch.scorer.model.Tensor;
import org.tidewatch.scorer.weights.Weights;

/** Reads a GPT-2 as {@code transformers} saves it. */
public final class DecoderReader {
    private static final String MODEL_TYPE = "gpt2";
    private static final Set<String> TANH_GELU = Set.of("gelu_new", "gelu_fast", "gelu_pytorch_tanh");

    private final JsonObject config;
    private final Weights weights;
    private final String prefix;
    private final int width;

    private DecoderReader(JsonObject config, Weights weights) {
        this.config = config;
        this.weights = weights;
        prefix = weights.has("transformer.wte.weight") ? "transformer." : "";
        width = config.positive("n_embd");
    }

    public static boolean isDecoder(ModelFolder folder) {
        return folder.require(ModelFolder.CONFIG).json().text("model_type", "").equals(MODEL_TYPE);
    }

    /** Refuses another architecture before any weights are fetched. Returns how many tokens the model knows. */
    public static int requireDecoder(ModelFolder folder) {
        JsonObject config = folder.require(ModelFolder.CONFIG).json();
        if (!isDecoder(folder)) {
            throw folder.problem("its model_type is '%s', and only %s can be steered"
                    .formatted(config.text("model_type", ""), MODEL_TYPE));
        }
        if (!TANH_GELU.contains(config.text("activation_function", "gelu_new"))
                || !config.flag("scale_attn_weights", true)
                || config.flag("scale_attn_by_inverse_layer_idx", false)) {
            throw folder.problem("its activation or its scaling of attention is not that of GPT-2");
        }
        if (config.positive("n_embd") % config.positive("n_head") != 0) {
            throw config.problem().apply("has an n_embd that n_head does not divide");
        }
        if (config.index("eos_token_id") >= config.positive("vocab_size")) {
            throw config.problem().apply("has an eos_token_id outside the vocabulary");
        }
        return config.positive("vocab_size");
    }

    public static Decoder read(ModelFolder folder) {
        int tokens = requireDecoder(folder);
        Weights weights = Weights.in(folder)
                .orElseThrow(() -> folder.problem("it has none of " + String.join(", ", Weights.FILES)));
        return new DecoderReader(folder.require(ModelFolder.CONFIG).json(), weights).decoder(tokens);
    }

    private Decoder decoder(int tokens) {
        Tensor words = weights.matrix(prefix + "wte.weight", tokens, width);
        return new Decoder(
                words,
                weights.matrix(prefix + "wpe.weight", config.positive("n_positions"), width),
                IntStream.range(0, config.positive("n_layer"))
                        .mapToObj(i -> layer("h." + i + "."))
                        .toList(),
                norm("ln_f"),
                config.flag("tie_word_embeddings", true) ? words : weights.matrix("lm_head.weight", tokens, width),
                config.positive("n_head"),
                config.index("eos_token_id"));
    }

    private Layer layer(String name) {
        int inner = config.has("n_inner") ? config.positive("n_inner") : 4 * width;
        return new Layer(
                norm(name + "ln_1"),
                dense(name + "attn.c_attn", width, 3 * width),
                dense(name + "attn.c_proj", width, width),
                norm(name + "ln_2"),
                dense(name + "mlp.c_fc", width, inner),
                dense(name + "mlp.c_proj", inner, width));
    }

    private Dense dense(String name, int inputs, int outputs) {
        return new Dense(
                weights.matrix(prefix + name + ".weight", inputs, outputs),
                weights.vector(prefix + name + ".bias", outputs));
    }

    private Norm norm(String name) {
        return new Norm(
                weights.vector(prefix + name + ".weight", width),
                weights.vector(prefix + name + ".bias", width),
                config.has("layer_norm_epsilon") ? config.number("layer_norm_epsilon") : 1e-5f);
    }
}
