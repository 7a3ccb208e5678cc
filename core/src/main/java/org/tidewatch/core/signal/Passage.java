package org.tidewatch.core.signal;

import org.jspecify.annotations.Nullable;

/**
 * A text to score.
 *
 * @param language the lower-case primary subtag of its language, or null for {@code und}
 */
public record Passage(String text, @Nullable String language) {}
