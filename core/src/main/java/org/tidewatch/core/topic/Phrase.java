package org.tidewatch.core.topic;

/**
 * Consecutive words.
 *
 * @param text as it was typed, without its quotation marks, {@code *} and {@code =}
 * @param openStart whether the first need only end a word
 * @param openEnd whether the last need only begin a word
 */
public record Phrase(String text, boolean openStart, boolean openEnd, Folding folding) implements Query {}
