package org.tidewatch.core.post;

/** Classes of characters for the patterns that find links and handles. */
final class ScriptPatterns {
    /** Text in these scripts follows a link or a handle with no space between. In Korean, particles do. */
    static final String UNSPACED = "[\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}ーｰﾞﾟ\\u3099\\u309A\\p{IsHangul}"
            + "\\p{IsThai}\\p{IsLao}\\p{IsKhmer}\\p{IsMyanmar}&&[\\p{L}\\p{M}\\p{N}]]";

    /** A letter, mark or digit of any other script, or an underscore. */
    static final String SPACED = "[\\w[\\p{L}\\p{M}\\p{Nd}&&[^" + UNSPACED + "]]]";

    /** A Latin letter, an accent, a digit or an underscore. */
    static final String LATIN = "[\\w\\p{IsLatin}\\u0300-\\u036F]";

    private static final int FULL_WIDTH_OFFSET = '！' - '!';

    private ScriptPatterns() {}

    /**
     * Turns the full-width characters of an address into ASCII, and keeps the length. Full-width punctuation is also that
     * of Chinese and Japanese sentences, so it is turned only between the characters of an address.
     */
    static String narrowed(String word) {
        char[] chars = word.toCharArray();
        for (int at = 0; at < chars.length; at++) {
            char c = chars[at];
            if (c == '﹫') {
                chars[at] = '@';
            } else if (isFullWidth(c) && isInAddress(word, at)) {
                chars[at] = narrow(c);
            }
        }
        return new String(chars);
    }

    private static boolean isInAddress(String word, int at) {
        char c = narrow(word.charAt(at));
        if (Character.isLetterOrDigit(c) || c == '@' || c == '_') {
            return true;
        }
        if (at == 0 || at + 1 == word.length()) {
            return false;
        }
        char next = narrow(word.charAt(at + 1));
        boolean goesOn = next == '/' || (next < 0x80 && Character.isLetterOrDigit(next));
        return goesOn && (c == '.' || isFullWidth(word.charAt(at - 1)));
    }

    private static boolean isFullWidth(char c) {
        return c >= '！' && c <= '～';
    }

    private static char narrow(char c) {
        return isFullWidth(c) ? (char) (c - FULL_WIDTH_OFFSET) : c;
    }
}
