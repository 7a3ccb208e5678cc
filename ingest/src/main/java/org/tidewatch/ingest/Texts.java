package org.tidewatch.ingest;

import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.language.LanguageIdentifier;
import org.tidewatch.core.language.LanguageTags;
import org.tidewatch.core.post.PlainText;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.topic.WordRules;

/** The one way in which a raw text becomes what is matched and scored. */
public final class Texts {
    /** Keeps any post within one Kafka record. */
    public static final int MAX_LENGTH = 100_000;

    private static final Set<String> PLACEHOLDERS =
            Set.of("[deleted]", "[removed]", "[ Removed by Reddit ]", "[deleted by user]");

    private Texts() {}

    /** With the language that is found from the text, for which the declared one is a hint. */
    public static Passage passageOf(String text, @Nullable String declared) {
        return identified(PlainText.of(text), declared);
    }

    /** As a plan asks, which may be that of an earlier release's manifest. */
    static Passage passageOf(String text, @Nullable String declared, WordRules rules, boolean findsLanguages) {
        String plain = PlainText.of(text, rules);
        return findsLanguages ? identified(plain, declared) : new Passage(plain, LanguageTags.primary(declared));
    }

    private static Passage identified(String plain, @Nullable String declared) {
        return new Passage(plain, LanguageIdentifier.bundled().languageOf(plain, LanguageTags.primary(declared)));
    }

    /** With the declared language, whatever the text. */
    public static Passage asDeclared(String text, @Nullable String declared) {
        return new Passage(PlainText.of(text), LanguageTags.primary(declared));
    }

    /** Whether a platform left this in place of something that was removed. */
    public static boolean isPlaceholder(String text) {
        return text.length() < 30 && PLACEHOLDERS.contains(text.strip());
    }
}
