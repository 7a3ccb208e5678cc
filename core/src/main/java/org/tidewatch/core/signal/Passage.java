package org.tidewatch.core.signal;

import org.jspecify.annotations.Nullable;

/**
 * A text to score.
 *
 * @param language the lower-case primary subtag of its language, or null for {@code und}
 * @param concealed whether it may be scored here, but neither shown nor sent to another's server
 */
public record Passage(String text, @Nullable String language, boolean concealed) {
    public Passage(String text, @Nullable String language) {
        this(text, language, false);
    }

    public Passage concealedIf(boolean wish) {
        return wish ? new Passage(text, language, true) : this;
    }

    /** Empty if it is concealed. */
    public String textToShow() {
        return concealed ? "" : text;
    }
}
