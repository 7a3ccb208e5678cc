package org.tidewatch.scorer.model;

import java.util.List;
import org.tidewatch.scorer.model.Encoder.Norm;

/**
 * The weights of a GPT-2: a transformer that normalises before each block, and predicts the next token.
 *
 * @param predictions a row for each token, whose product with the last hidden state is its logit
 * @param boundary the token that stands between two texts
 */
public record Decoder(
        Tensor words,
        Tensor positions,
        List<Layer> layers,
        Norm lastNorm,
        Tensor predictions,
        int heads,
        int boundary) {

    /** Its {@code attentionInput} gives the query, the key and the value, side by side. */
    public record Layer(
            Norm attentionNorm,
            Dense attentionInput,
            Dense attentionOutput,
            Norm feedForwardNorm,
            Dense intermediate,
            Dense output) {}

    /** A linear layer, whose weight has a row for each input. */
    public record Dense(Tensor weight, Tensor bias) {}

    public int width() {
        return words.columns();
    }

    public int headWidth() {
        return width() / heads;
    }
}
