package org.tidewatch.core.topic;

import java.util.ArrayList;
import java.util.List;

/**
 * A text as it is matched: its folded words, with one space between them. A joint is a place inside a word where a match
 * may also begin or end. It stands between the parts of a hashtag, and between the letters of a script with no spaces.
 */
public final class Words {
    static final byte JOINT = 1;
    /** The letters of the word before this one may be Arabic particles, so a match may begin here. */
    static final byte STEM = 2;

    // These are set on a word's first character.
    static final byte UNSPACED = 4;
    static final byte HASHTAG = 8;
    static final byte AFTER_SIGN = 16;
    static final byte TIED = 32;

    /** Is told of each word: where it stands in the folded text, from {@code start} up to {@code end}. */
    public interface Visitor {
        void visit(int start, int end);
    }

    private final String source;
    private final String folded;
    private final byte[] flags;
    private final int[] origins;

    Words(String source, String folded, byte[] flags, int[] origins) {
        this.source = source;
        this.folded = folded;
        this.flags = flags;
        this.origins = origins;
    }

    /** Masks are no words of the author's, and are left out. */
    public static Words in(String text, Folding folding) {
        return new WordSplitter(text, folding).split();
    }

    /** The loosely folded words. In a script with no spaces, each letter counts as one. */
    public static List<String> of(String text) {
        Words words = in(text, Folding.LOOSE);
        var list = new ArrayList<String>();
        words.forEach((start, end) -> {
            for (int from = start; from < end; ) {
                int to = words.isUnspaced(start) ? words.nextBoundary(from) : end;
                list.add(words.folded.substring(from, to));
                from = to;
            }
        });
        return list;
    }

    /** Words that were split by another rule, with no joints. */
    static Words joining(List<String> words) {
        String text = String.join(" ", words);
        return new Words(text, text, new byte[text.length() + 1], new int[text.length() + 1]);
    }

    public String folded() {
        return folded;
    }

    public void forEach(Visitor visitor) {
        for (int start = 0; start < folded.length(); ) {
            int end = endOfWord(start);
            visitor.visit(start, end);
            start = end + 1;
        }
    }

    public int endOfWord(int at) {
        int space = folded.indexOf(' ', at);
        return space < 0 ? folded.length() : space;
    }

    /** How the author wrote a part of the folded text. */
    public String spelling(int start, int end) {
        return source.substring(origins[start], Math.max(origins[start], origins[end]));
    }

    /** The author's first character at a position of the folded text, or what follows a word that ends there. */
    public char writtenAt(int at) {
        return origins[at] < source.length() ? source.charAt(origins[at]) : ' ';
    }

    /** Where in the author's text a position of the folded text comes from. It is the same under every folding. */
    int originOf(int at) {
        return origins[at];
    }

    /** The first joint or end of a word after a position. */
    public int nextBoundary(int at) {
        int next = at + 1;
        while (!mayEnd(next)) {
            next++;
        }
        return next;
    }

    public boolean isUnspaced(int wordStart) {
        return has(wordStart, UNSPACED);
    }

    /** Whether the word follows a {@code #}, directly or through underscores and changes of script. */
    public boolean isInHashtag(int wordStart) {
        return has(wordStart, HASHTAG);
    }

    public boolean beginsHashtag(int wordStart) {
        return has(wordStart, AFTER_SIGN);
    }

    /** Whether an underscore ties the word to another, as in a handle. */
    public boolean isTied(int wordStart) {
        return has(wordStart, TIED);
    }

    public boolean mayBegin(int at) {
        return at == 0 || has(at, JOINT | STEM) || folded.charAt(at - 1) == ' ';
    }

    public boolean mayEnd(int at) {
        return at == folded.length() || has(at, JOINT) || folded.charAt(at) == ' ';
    }

    boolean has(int at, int flag) {
        return (flags[at] & flag) != 0;
    }
}
