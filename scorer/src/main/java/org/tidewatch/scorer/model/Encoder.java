package org.tidewatch.scorer.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The weights of a transformer encoder that normalises after each block, as BERT does. Every architecture is read into
 * this one form. Its tensors may be mapped from files, and a large model's do not fit the heap.
 *
 * @param positions what is added to the word at each place, from the first token on, token type included
 * @param pooler the hidden layer of a classifier, applied to the pooled state; it never has input ranges
 */
public record Encoder(
        Tensor words,
        Tensor positions,
        Norm embeddingNorm,
        List<Layer> layers,
        int attentionHeads,
        Activation activation,
        Pooling pooling,
        @Nullable Pooler pooler) {

    public enum Activation {
        GELU,
        RELU
    }

    /** How the tokens' last hidden states become the one state of a post. */
    public enum Pooling {
        FIRST,
        MEAN
    }

    public record Pooler(Linear dense, Squash activation) {
        public enum Squash {
            TANH,
            RELU
        }
    }

    public record Layer(
            Linear query,
            Linear key,
            Linear value,
            Linear attentionOutput,
            Norm attentionNorm,
            Linear intermediate,
            Linear output,
            Norm outputNorm) {

        /** This layer with the ranges of its four different inputs. */
        public Layer withRanges(Tensor states, Tensor attended, Tensor mixed, Tensor activated) {
            return new Layer(
                    query.withRange(states),
                    key.withRange(states),
                    value.withRange(states),
                    attentionOutput.withRange(attended),
                    attentionNorm,
                    intermediate.withRange(mixed),
                    output.withRange(activated),
                    outputNorm);
        }
    }

    /**
     * A linear layer, whose weight has a row for each output.
     *
     * @param inputRange the greatest magnitude of each input on calibration posts, or {@link Tensor#ABSENT}
     */
    public record Linear(Tensor weight, Tensor bias, Tensor inputRange) {
        Linear withRange(Tensor range) {
            return new Linear(weight, bias, range);
        }
    }

    public record Norm(Tensor weight, Tensor bias, float epsilon) {}

    public Encoder with(Norm newEmbeddingNorm, List<Layer> newLayers) {
        return new Encoder(words, positions, newEmbeddingNorm, newLayers, attentionHeads, activation, pooling, pooler);
    }

    /** Whether it has the input ranges that int8 needs. A published checkpoint has none until they are measured. */
    public boolean calibrated() {
        return layers.get(0).query().inputRange().columns() > 0;
    }

    public int width() {
        return words.columns();
    }
}
