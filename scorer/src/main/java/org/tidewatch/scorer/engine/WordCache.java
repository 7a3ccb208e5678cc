package org.tidewatch.scorer.engine;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * Remembers the tokens of words, since the tokenizer would otherwise take an eighth of the default model's time.
 * Thread-safe.
 *
 * <p>That model's tokenizer looks across a space only to drop "RT @name" at the start, and to make one mention of
 * several that follow one another, with or without links between them. Such a stretch counts as one word here.
 */
final class WordCache {
    private static final int MOST_WORDS = 100_000;
    private static final int LONGEST_WORD = 24;

    private final Map<String, long[]> known = new ConcurrentHashMap<>();
    private final Function<String, long[]> tokenizer;
    private final int maxTokens;

    /** @param tokenizer puts one control token at each end, and gives at most {@code maxTokens} */
    WordCache(Function<String, long[]> tokenizer, int maxTokens) {
        this.tokenizer = tokenizer;
        this.maxTokens = maxTokens;
    }

    /** What the tokenizer gives for the whole text. */
    long[] encode(String text) {
        var ids = new long[maxTokens];
        int count = 1;
        int start = 0;
        do {
            int end = endOfWord(text, start);
            long[] word = tokensOf(text.substring(start, end));
            int taken = Math.min(word.length - 2, maxTokens - 1 - count);
            System.arraycopy(word, 1, ids, count, taken);
            count += taken;
            ids[0] = word[0];
            ids[count] = word[word.length - 1];
            start = end;
        } while (start < text.length() && count < maxTokens - 1);
        return Arrays.copyOf(ids, count + 1);
    }

    /** A word keeps the space before it, so that only the first can be taken for the text's start. */
    private static int endOfWord(String text, int start) {
        boolean mayGoOn = start == 0;
        for (int i = start + 1; i < text.length(); i++) {
            char c = text.charAt(i);
            mayGoOn |= c == '@' || c == '＠' || c == '﹫';
            if (c == ' ' && (!mayGoOn || beginsPlainWord(text, i + 1))) {
                return i;
            }
        }
        return text.length();
    }

    private static boolean beginsPlainWord(String text, int at) {
        return at < text.length() && Character.isLetter(text.charAt(at)) && !text.regionMatches(true, at, "http", 0, 4);
    }

    private long[] tokensOf(String word) {
        long[] ids = known.get(word);
        if (ids == null) {
            ids = tokenizer.apply(word);
            if (word.length() <= LONGEST_WORD) {
                if (known.size() >= MOST_WORDS) {
                    known.clear();
                }
                known.put(word, ids);
            }
        }
        return ids;
    }
}
