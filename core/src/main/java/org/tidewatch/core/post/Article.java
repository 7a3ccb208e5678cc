package org.tidewatch.core.post;

import org.jspecify.annotations.Nullable;
import org.tidewatch.core.signal.Passage;

/**
 * The page that a post links to. It bears on no series, and only on the view of how suicide is reported.
 *
 * @param site its registered domain, if that may be a news site
 * @param headline masked as a post's text is; empty if the source gives none
 * @param language of the headline
 */
public record Article(
        @Nullable String site, String headline, @Nullable String language) {
    /** Null if there is no headline. It is concealed, so that no signal sends it to another's server. */
    public @Nullable Passage toScore() {
        return headline.isEmpty() ? null : new Passage(headline, language, true);
    }
}
