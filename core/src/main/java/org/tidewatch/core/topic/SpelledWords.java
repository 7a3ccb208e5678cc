package org.tidewatch.core.topic;

import java.lang.Character.UnicodeScript;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.tidewatch.core.post.Masks;

/**
 * Splits a text into words that keep their accents and underscores. Stored keys and the series of {@link WordRules#FIRST}
 * depend on the result, so it must not change.
 */
public final class SpelledWords {
    // These scripts put no space between words, so each character stands alone and a word matches as a phrase.
    private static final Set<UnicodeScript> UNSPACED = EnumSet.of(
            UnicodeScript.HAN,
            UnicodeScript.HIRAGANA,
            UnicodeScript.KATAKANA,
            UnicodeScript.THAI,
            UnicodeScript.LAO,
            UnicodeScript.KHMER,
            UnicodeScript.MYANMAR);

    private SpelledWords() {}

    /** Lower-case runs of letters and digits, and each emoji by itself. Masks are no words of the author's. */
    public static List<String> of(String text) {
        String plain = text.replace(Masks.LINK, " ").replace(Masks.MENTION, " ").replace("™", " ");
        // NFKC turns the bold and full-width letters of social media into ordinary ones.
        String folded = Normalizer.normalize(plain, Normalizer.Form.NFKC)
                .toLowerCase(Locale.ROOT)
                .replace("i\u0307", "i");
        var words = new ArrayList<String>();
        int start = 0;
        for (int at = 0; at < folded.length(); ) {
            int c = folded.codePointAt(at);
            int next = at + Character.charCount(c);
            boolean alone = standsAlone(c);
            if (alone || !continuesWord(c, at > start)) {
                if (at > start) {
                    words.add(folded.substring(start, at));
                }
                if (alone) {
                    words.add(folded.substring(at, next));
                }
                start = next;
            }
            at = next;
        }
        if (start < folded.length()) {
            words.add(folded.substring(start));
        }
        return words;
    }

    /** Whether a word is one character of a script that is written without spaces. */
    public static boolean isUnspaced(String word) {
        return UNSPACED.contains(UnicodeScript.of(word.codePointAt(0)));
    }

    private static boolean standsAlone(int c) {
        return c >= 0x0E00
                && (Character.getType(c) == Character.OTHER_SYMBOL || UNSPACED.contains(UnicodeScript.of(c)));
    }

    private static boolean continuesWord(int c, boolean inWord) {
        if (Character.isLetterOrDigit(c) || c == '_') {
            return true;
        }
        int type = Character.getType(c);
        return inWord && (type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK);
    }
}
