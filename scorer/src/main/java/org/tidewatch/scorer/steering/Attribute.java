package org.tidewatch.scorer.steering;

import java.util.Arrays;

/** What steering raises, or lowers if its strength is negative. */
@SuppressWarnings("ArrayRecordComponent") // They are never compared.
public sealed interface Attribute {
    double strength();

    /**
     * A linear layer on the mean hidden state. The newest token's share of that mean is all that a step can move, so
     * the objective is the weights' product with its state.
     */
    record Layer(float[] weights, double strength) implements Attribute {}

    /** The objective is the logarithm of the chance that the next token is one of these, and is new to the text. */
    record Bag(int[] tokens, double strength) implements Attribute {
        public Bag {
            tokens = Arrays.stream(tokens).sorted().distinct().toArray();
        }
    }
}
