package org.tidewatch.core.table;

import java.text.Normalizer;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.tidewatch.core.TidewatchException;

/** The rules for the words and phrases that define a dictionary or an axis. */
public final class WordList {
    private static final int LONGEST_WORD = 150;
    private static final Pattern BLANKS = Pattern.compile("[\\p{Cc}\\p{Z}\uFEFF\u200B]+");
    private static final Pattern STEM = Pattern.compile("[^*]*\\p{L}\\*");

    private WordList() {}

    /** The place is for messages. */
    public static List<String> betweenCommas(String list, String place) {
        return Stream.of(list.split(",", -1))
                .map(word -> cleaned(word, place))
                .filter(word -> !word.isEmpty())
                .toList();
    }

    /** With single spaces. A stem, or a phrase that is too long, is refused. */
    public static String cleaned(String cell, String place) {
        String word = BLANKS.matcher(Normalizer.normalize(cell, Normalizer.Form.NFC))
                .replaceAll(" ")
                .strip();
        if (word.length() > LONGEST_WORD) {
            throw new TidewatchException(
                    "%s: a word or phrase may have at most %s characters".formatted(place, LONGEST_WORD));
        }
        if (STEM.matcher(word).matches()) {
            throw new TidewatchException(
                    "%s: '%s' is a stem. Write a whole word; the encoder knows its other forms".formatted(place, word));
        }
        return word;
    }

    /** Each once, in its first spelling. */
    public static List<String> distinct(List<String> words) {
        var seen = new HashSet<String>();
        return words.stream().filter(word -> seen.add(folded(word))).toList();
    }

    /** The same for spellings that differ only in case. */
    public static String folded(String word) {
        return Normalizer.normalize(word, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
    }
}
