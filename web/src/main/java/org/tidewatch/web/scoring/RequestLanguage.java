package org.tidewatch.web.scoring;

import org.jspecify.annotations.Nullable;
import org.tidewatch.core.language.LanguageIdentifier;
import org.tidewatch.core.language.LanguageTags;
import org.tidewatch.core.post.PlainText;
import org.tidewatch.core.signal.Passage;

/** Finds the language of a request's text as ingest finds a post's. */
final class RequestLanguage {
    private RequestLanguage() {}

    /** The text stays as it was sent, since answers point into it. */
    static Passage passageOf(String text, @Nullable String declared) {
        return new Passage(
                text, LanguageIdentifier.bundled().languageOf(PlainText.of(text), LanguageTags.primary(declared)));
    }
}
