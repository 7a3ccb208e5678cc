package org.tidewatch.scorer.steering;

/**
 * A text for the model to read and to continue.
 *
 * @param length the most tokens to add, which may be 0. From half of them on, the end of a sentence ends the text
 * @param seed decides every draw, whatever else is written at the same time
 */
@SuppressWarnings("ArrayRecordComponent") // Prompts are never compared.
public record Prompt(int[] tokens, int length, long seed) {
    public Prompt {
        // The first token is steered through the cache, which must hold something by then.
        if (tokens.length == 0) {
            throw new IllegalArgumentException("A prompt needs a token");
        }
    }
}
