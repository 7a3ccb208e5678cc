package org.tidewatch.core.theme;

import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.explain.Vocabulary;
import org.tidewatch.core.topic.Folding;
import org.tidewatch.core.topic.Words;

/**
 * The words of a post that may name a theme: those of {@link Vocabulary}, less stop words, numbers and emoji. A hashtag has the
 * key of the same word without its sign, and its parts count as words too, as they do in a topic.
 */
final class Terms {
    private static final int SHORTEST_PART = 3;
    /** Bounds what one very long post costs. */
    private static final int MOST_CHARACTERS = 4000;

    enum Form {
        WORD,
        /** Two letters of a script that has no spaces. */
        PAIR,
        HASHTAG,
        PART_OF_HASHTAG
    }

    /** Is told of each term, and where it stands in the folded text. */
    interface Visitor {
        void visit(int key, int start, int end, Form form);
    }

    private Terms() {}

    static int[] keysOf(String text, @Nullable String language) {
        var keys = new Ints();
        forEach(wordsOf(text), language, (key, start, end, form) -> keys.add(key));
        return keys.sortedDistinct();
    }

    static Words wordsOf(String text) {
        return Words.in(StringUtils.left(text, MOST_CHARACTERS), Folding.LOOSE);
    }

    static void forEach(Words words, @Nullable String language, Visitor visitor) {
        String text = words.folded();
        StopWords stop = StopWords.of(language);
        Vocabulary.forEach(words, (term, start, end) -> {
            int key = Keys.of(text, start, end);
            if (term.charAt(0) == '#') {
                if (end - start > 1 && !stop.has(key)) {
                    visitor.visit(key, start, end, Form.HASHTAG);
                }
                visitParts(words, start, end, stop, visitor);
            } else if (!stop.has(key)) {
                if (!words.isUnspaced(start) && words.mayEnd(end) && (start == 0 || text.charAt(start - 1) == ' ')) {
                    if (hasLetters(text, start, end)) {
                        visitor.visit(key, start, end, Form.WORD);
                    }
                } else if (isTellingPair(text, start, end, stop)) {
                    visitor.visit(key, start, end, Form.PAIR);
                }
            }
        });
    }

    private static void visitParts(Words words, int start, int end, StopWords stop, Visitor visitor) {
        String text = words.folded();
        for (int from = start; from < end; ) {
            int to = words.nextBoundary(from);
            int key = Keys.of(text, from, to);
            if (to - from >= SHORTEST_PART && to - from < end - start && hasLetters(text, from, to) && !stop.has(key)) {
                visitor.visit(key, from, to, Form.PART_OF_HASHTAG);
            }
            from = to < end && text.charAt(to) == ' ' ? to + 1 : to;
        }
    }

    /** Two at least, or one at the start: "h5n1" and "b12" are words, and "3m" and "2021" are not. */
    private static boolean hasLetters(String text, int start, int end) {
        return Character.isLetter(text.codePointAt(start))
                || text.substring(start, end)
                                .codePoints()
                                .filter(Character::isLetter)
                                .count()
                        > 2;
    }

    /** Japanese writes its particles and endings in hiragana. */
    private static boolean isTellingPair(String text, int start, int end, StopWords stop) {
        for (int at = start; at < end; at++) {
            char c = text.charAt(at);
            if ((c >= 'ぁ' && c <= 'ゟ') || stop.has(Keys.of(text, at, at + 1))) {
                return false;
            }
        }
        return true;
    }
}
