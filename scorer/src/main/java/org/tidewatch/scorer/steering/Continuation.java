package org.tidewatch.scorer.steering;

/**
 * What the model has added to a prompt.
 *
 * @param surprise the mean negative logarithm of the probabilities that the unsteered model gives its tokens
 * @param meanState the mean of the last hidden states, over the prompt and the continuation
 */
@SuppressWarnings("ArrayRecordComponent") // A state is never compared.
public record Continuation(String text, int tokens, double surprise, float[] meanState) {}
