package org.tidewatch.core.language;

import static java.util.Map.entry;

import java.lang.Character.UnicodeScript;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a script alone says about a language. */
final class Scripts {
    private static final Map<UnicodeScript, String> LANGUAGES = Map.ofEntries(
            entry(UnicodeScript.ARMENIAN, "hy"),
            entry(UnicodeScript.BENGALI, "bn"),
            entry(UnicodeScript.ETHIOPIC, "am"),
            entry(UnicodeScript.GEORGIAN, "ka"),
            entry(UnicodeScript.GREEK, "el"),
            entry(UnicodeScript.GUJARATI, "gu"),
            entry(UnicodeScript.GURMUKHI, "pa"),
            entry(UnicodeScript.HANGUL, "ko"),
            entry(UnicodeScript.HEBREW, "he"),
            entry(UnicodeScript.HIRAGANA, "ja"),
            entry(UnicodeScript.KANNADA, "kn"),
            entry(UnicodeScript.KHMER, "km"),
            entry(UnicodeScript.LAO, "lo"),
            entry(UnicodeScript.MALAYALAM, "ml"),
            entry(UnicodeScript.MYANMAR, "my"),
            entry(UnicodeScript.OL_CHIKI, "sat"),
            entry(UnicodeScript.ORIYA, "or"),
            entry(UnicodeScript.SINHALA, "si"),
            entry(UnicodeScript.SYRIAC, "syr"),
            entry(UnicodeScript.TAMIL, "ta"),
            entry(UnicodeScript.TELUGU, "te"),
            entry(UnicodeScript.THAANA, "dv"),
            entry(UnicodeScript.THAI, "th"),
            entry(UnicodeScript.TIBETAN, "bo"),
            entry(UnicodeScript.TIFINAGH, "zgh"));

    private static final char END_OF_LATIN = 0x250;

    private Scripts() {}

    /** Both kinds of kana count as hiragana. */
    static UnicodeScript of(char letter) {
        UnicodeScript script = letter < END_OF_LATIN ? UnicodeScript.LATIN : UnicodeScript.of(letter);
        return script == UnicodeScript.KATAKANA ? UnicodeScript.HIRAGANA : script;
    }

    /** The language of nearly all posts in this script; null for a script that many share. */
    static @Nullable String languageOf(UnicodeScript script) {
        return LANGUAGES.get(script);
    }

    static boolean tell(String language) {
        return LANGUAGES.containsValue(language);
    }
}
