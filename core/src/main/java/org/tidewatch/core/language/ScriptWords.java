package org.tidewatch.core.language;

import java.lang.Character.UnicodeScript;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * The words of a text that are in its main script. Mentions, links, cashtags and codes such as "5km" are no words, and
 * hashtags count only where there is little else. Each Han character is a word.
 */
record ScriptWords(UnicodeScript script, List<Word> words) {
    /**
     * @param letters in lower case, with at most two of a letter in a row
     * @param weight below 1 if it may be a name, which says little about the language around it
     * @param size how much of the text it is, where an ordinary word is 1
     */
    record Word(String letters, UnicodeScript script, float weight, float size) {}

    private static final int MOST_CHARACTERS = 2000;
    private static final int MOST_WORDS = 80;
    private static final int LONGEST_WORD = 18;
    private static final int ENOUGH_WITHOUT_HASHTAGS = 3;
    private static final float NAME_WEIGHT = 0.4f;
    private static final float FIRST_WEIGHT = 0.7f;
    /** Posts in other scripts hold Latin names far more often than the reverse. */
    private static final float OTHER_SCRIPT_FACTOR = 1.5f;
    /** Japanese has far more kana than this for each Han character, and Chinese borrows only a few. */
    private static final float LEAST_KANA = 0.12f;

    /** Less than this of another script is decoration. */
    private static final float LEAST_SIZE = 0.7f;

    private static final char TATWEEL = '\u0640';

    static ScriptWords of(String text) {
        String start = text.length() > MOST_CHARACTERS ? text.substring(0, MOST_CHARACTERS) : text;
        String plain = normalized(start);
        List<Word> words = wordsOf(plain, false);
        if (words.size() < ENOUGH_WITHOUT_HASHTAGS && plain.indexOf('#') >= 0) {
            words = wordsOf(plain, true);
        }
        UnicodeScript script = mainScriptOf(words);
        words.removeIf(word -> word.script() != script);
        return new ScriptWords(script, words);
    }

    /** Most texts have only ASCII and quotation marks, which are their own normal form. */
    private static String normalized(String text) {
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            if (c >= 0x80 && (c < '‘' || c > '”')) {
                return Normalizer.normalize(text, Normalizer.Form.NFKC);
            }
        }
        return text;
    }

    /** The sum of the words' weights. */
    float weight() {
        float weight = 0;
        for (Word word : words) {
            weight += word.weight();
        }
        return weight;
    }

    private static UnicodeScript mainScriptOf(List<Word> words) {
        float latin = 0;
        Map<UnicodeScript, Float> others = new EnumMap<>(UnicodeScript.class);
        for (Word word : words) {
            if (word.script() == UnicodeScript.LATIN) {
                latin += word.size() * word.weight();
            } else {
                others.merge(word.script(), word.size() * OTHER_SCRIPT_FACTOR, Float::sum);
            }
        }
        float kana = others.getOrDefault(UnicodeScript.HIRAGANA, 0f);
        float han = others.getOrDefault(UnicodeScript.HAN, 0f);
        if (kana > LEAST_KANA * han) {
            others.remove(UnicodeScript.HAN);
            others.put(UnicodeScript.HIRAGANA, kana + han);
        }
        UnicodeScript main = UnicodeScript.LATIN;
        float most = Math.max(latin, LEAST_SIZE);
        for (var other : others.entrySet()) {
            if (other.getValue() > most) {
                main = other.getKey();
                most = other.getValue();
            }
        }
        return main;
    }

    private static List<Word> wordsOf(String text, boolean withHashtags) {
        var words = new ArrayList<Word>();
        int at = 0;
        while (at < text.length() && words.size() < MOST_WORDS) {
            char c = text.charAt(at);
            if (c == '@' || c == '$' || (c == 'h' && text.startsWith("http", at))) {
                at = endOfAscii(text, at);
            } else if (c == '#') {
                at = readHashtag(text, at + 1, withHashtags ? words : new ArrayList<>());
            } else if (Character.isLetter(c)) {
                int end = endOfWord(text, at, false);
                if (!isCode(text, at, end)) {
                    words.add(wordOf(text, at, end, weightOf(text, at, end, words)));
                }
                at = end;
            } else {
                at++;
            }
        }
        return words;
    }

    private static int endOfAscii(String text, int from) {
        int end = from;
        while (end < text.length() && text.charAt(end) > ' ' && text.charAt(end) < 0x7F) {
            end++;
        }
        return end;
    }

    /** Chinese closes a hashtag with a second sign and goes on with no space, so a hashtag in Han ends at once. */
    private static int readHashtag(String text, int from, List<Word> words) {
        int at = from;
        while (at < text.length()) {
            char c = text.charAt(at);
            if (Character.isLetter(c) && Scripts.of(c) != UnicodeScript.HAN) {
                int end = endOfWord(text, at, true);
                words.add(wordOf(text, at, end, NAME_WEIGHT));
                at = end;
            } else if (c == '_' || Character.isDigit(c)) {
                at++;
            } else {
                break;
            }
        }
        return at;
    }

    private static int endOfWord(String text, int from, boolean atCapitals) {
        UnicodeScript script = Scripts.of(text.charAt(from));
        int end = from + 1;
        while (script == UnicodeScript.LATIN && end < text.length() && isSmallAscii(text.charAt(end))) {
            end++;
        }
        while (end < text.length() && script != UnicodeScript.HAN) {
            char c = text.charAt(end);
            boolean continues = Character.isLetter(c) ? Scripts.of(c) == script || c == TATWEEL : isMark(c);
            if (!continues || (atCapitals && Character.isUpperCase(c) && Character.isLowerCase(text.charAt(end - 1)))) {
                break;
            }
            end++;
        }
        return end;
    }

    private static boolean isCode(String text, int from, int end) {
        return text.charAt(from) < 0x80
                && ((from > 0 && Character.isDigit(text.charAt(from - 1)))
                        || (end < text.length() && Character.isDigit(text.charAt(end)))
                        || (end == from + 2 && text.regionMatches(true, from, "rt", 0, 2)));
    }

    private static float weightOf(String text, int from, int end, List<Word> before) {
        if (!Character.isUpperCase(text.charAt(from))) {
            return 1;
        }
        return before.isEmpty() || Character.isUpperCase(text.charAt(end - 1)) ? FIRST_WEIGHT : NAME_WEIGHT;
    }

    private static Word wordOf(String text, int from, int end, float weight) {
        if (isPlain(text, from, end)) {
            return new Word(
                    text.substring(from, end),
                    UnicodeScript.LATIN,
                    weight,
                    sizeOf(UnicodeScript.LATIN, end - from, end - from));
        }
        UnicodeScript script = Scripts.of(text.charAt(from));
        char[] letters = new char[Math.min(end - from, LONGEST_WORD)];
        int length = 0;
        for (int at = from; at < end && length < letters.length; at++) {
            char c = Character.toLowerCase(text.charAt(at));
            boolean ornament = c == TATWEEL || (isMark(c) && script != UnicodeScript.DEVANAGARI);
            if (!ornament && !(length >= 2 && letters[length - 1] == c && letters[length - 2] == c)) {
                letters[length++] = c;
            }
        }
        return new Word(new String(letters, 0, length), script, weight, sizeOf(script, end - from, length));
    }

    /** Whether a word's letters are as it is written, which holds for most. */
    private static boolean isPlain(String text, int from, int end) {
        char previous = 0;
        char beforeThat = 0;
        for (int at = from; at < end; at++) {
            char c = text.charAt(at);
            if (!isSmallAscii(c) || (c == previous && c == beforeThat)) {
                return false;
            }
            beforeThat = previous;
            previous = c;
        }
        return end - from <= LONGEST_WORD;
    }

    private static boolean isSmallAscii(char c) {
        return c >= 'a' && c <= 'z';
    }

    /** A lone letter of another script is mostly part of a face, as in a shrug. Some scripts have no spaces. */
    private static float sizeOf(UnicodeScript script, int characters, int letters) {
        return switch (script) {
            case LATIN -> letters > 1 ? 1 : 0.3f;
            case HAN -> 0.5f;
            case HIRAGANA -> characters > 1 ? 0.4f * characters : 0.2f;
            case HANGUL -> 1;
            case COMMON -> 0;
            default -> letters > 1 ? Math.max(1, characters / 6f) : 0;
        };
    }

    private static boolean isMark(char c) {
        return c >= 0x300
                && (Character.getType(c) == Character.NON_SPACING_MARK
                        || Character.getType(c) == Character.COMBINING_SPACING_MARK);
    }
}
