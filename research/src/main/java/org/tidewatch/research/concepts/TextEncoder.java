package org.tidewatch.research.concepts;

import java.util.List;

/** Texts to vectors of length 1. */
public interface TextEncoder {
    /** Where a frame takes its word. */
    String SLOT = "{}";

    /** Sentence encoders tell more about a word that stands in a phrase than about one that stands alone. */
    String USUAL_FRAME = "they " + SLOT;

    float[][] embed(List<String> texts);

    /** The same encoder for words, each of which it first sets in the frame. */
    default TextEncoder framing(String frame) {
        return words ->
                embed(words.stream().map(word -> frame.replace(SLOT, word)).toList());
    }
}
