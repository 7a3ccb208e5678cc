package org.tidewatch.research.lime;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.post.Found;
import org.tidewatch.core.post.Masks;
import org.tidewatch.core.topic.SpelledWords;

/** A text cut into the words that can be deleted from it, and what stands between them. */
public final class SplitText {
    private static final Pattern UNBROKEN = Pattern.compile("[^\\s\\p{Z}]+");
    /** An HTML entity, or else one character as a reader sees it, such as a letter with its accent or a flag. */
    private static final Pattern CHARACTER = Pattern.compile("&#?\\w{1,8};|\\X");

    /** Has its place in {@link #words}, or null for spaces and punctuation, which are never deleted. */
    public record Piece(String text, @Nullable Integer word) {}

    private final String text;
    private final List<Piece> pieces = new ArrayList<>();
    private final List<String> words = new ArrayList<>();
    private final Map<String, Integer> places = new HashMap<>();
    private int taken;

    public SplitText(String text) {
        this.text = text;
        for (Matcher run = UNBROKEN.matcher(text); run.find(); ) {
            int from = run.start();
            // A link or mention is masked whole before it is scored, so a part of it means nothing.
            for (Found mask : Masks.placesIn(text.substring(from, Math.min(run.end() + 1, text.length())))) {
                addWordsIn(from, run.start() + mask.start());
                from = run.start() + mask.end();
                addWord(run.start() + mask.start(), from);
            }
            addWordsIn(from, run.end());
        }
        addGapUntil(text.length());
    }

    /** Joined, they are the text. */
    public List<Piece> pieces() {
        return List.copyOf(pieces);
    }

    /** The shortest beginning that ends with a word and is enough, or else the whole. Any longer one must be enough too. */
    String shortestBeginning(Predicate<String> enough) {
        var ends = new ArrayList<Integer>();
        int end = 0;
        int last = text.stripTrailing().length();
        for (Piece piece : pieces) {
            end += piece.text().length();
            if (piece.word() != null && end < last) {
                ends.add(end);
            }
        }
        int low = 0;
        int high = ends.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (enough.test(text.substring(0, ends.get(middle)))) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low < ends.size() ? text.substring(0, ends.get(low)) : text;
    }

    /** Each once, whatever its case, as it is first spelled. */
    public List<String> words() {
        return List.copyOf(words);
    }

    /** The text with every occurrence of these words deleted. */
    public String without(BitSet deleted) {
        var rest = new StringBuilder();
        boolean afterDeletion = false;
        for (Piece piece : pieces) {
            boolean gone = piece.word() != null && deleted.get(piece.word());
            if (!gone) {
                // To byte-level tokenizers a doubled space is a token, which would give the deletion away.
                boolean spaced = rest.isEmpty() || Character.isWhitespace(rest.charAt(rest.length() - 1));
                rest.append(afterDeletion && spaced ? piece.text().stripLeading() : piece.text());
            }
            afterDeletion = gone;
        }
        return afterDeletion ? rest.toString().stripTrailing() : rest.toString();
    }

    private void addWordsIn(int from, int to) {
        int start = from;
        for (Matcher next = CHARACTER.matcher(text).region(from, to); next.find(); ) {
            int first = text.codePointAt(next.start());
            boolean alone = Character.getType(first) == Character.OTHER_SYMBOL
                    || (Character.isLetter(first) && SpelledWords.isUnspaced(next.group()));
            boolean apostrophe = (first == '\'' || first == '’')
                    && next.start() > start
                    && next.end() < to
                    && Character.isLetter(text.codePointAt(next.end()));
            if (alone || !(Character.isLetterOrDigit(first) || apostrophe)) {
                addWord(start, next.start());
                if (alone) {
                    addWord(next.start(), next.end());
                }
                start = next.end();
            }
        }
        addWord(start, to);
    }

    private void addWord(int from, int to) {
        if (from < to) {
            addGapUntil(from);
            String word = text.substring(from, to);
            int place = places.computeIfAbsent(word.toLowerCase(Locale.ROOT), unused -> words.size());
            if (place == words.size()) {
                words.add(word);
            }
            pieces.add(new Piece(word, place));
            taken = to;
        }
    }

    private void addGapUntil(int end) {
        if (taken < end) {
            pieces.add(new Piece(text.substring(taken, end), null));
        }
    }
}
