package org.tidewatch.core.coordination;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.tidewatch.core.coordination.Coordination.Wording;

/**
 * The words and pairs of words that recur in some texts. No two posts of a template need be alike, but each is made
 * almost wholly of what recurs. People who write on one event share a few words, and choose the rest themselves.
 */
final class Phrasing {
    private static final double WORDS_COVERED = 0.72;
    private static final double PAIRS_COVERED = 0.3;
    /** A word recurs if this share of the texts has it. A pair joins two choices, and so is rarer. */
    private static final double WORD_SHARE = 0.1;

    private static final double PAIR_SHARE = 0.05;
    /** A much-copied text counts no more often, so that it does not hide its rewordings. */
    private static final int MOST_COPIES = 3;

    private static final double CORE_SHARE = 0.25;
    private static final int LEAST_CORES = 6;
    private static final double TOP_CORE_SHARE = 0.4;

    private final List<DistinctText> texts;
    private final Map<Integer, Integer> uses = new HashMap<>();
    private final int size;

    Phrasing(List<DistinctText> texts) {
        this.texts = texts;
        int counted = 0;
        for (DistinctText text : texts) {
            int copies = Math.min(text.posts.size(), MOST_COPIES);
            counted += copies;
            for (int term : text.terms) {
                uses.merge(term, copies, Integer::sum);
            }
        }
        size = counted;
    }

    List<DistinctText> texts() {
        return texts;
    }

    boolean covers(DistinctText text) {
        return recurring(text.words, WORD_SHARE) >= WORDS_COVERED * text.words.length
                && recurring(text.pairs, PAIR_SHARE) >= PAIRS_COVERED * text.pairs.length;
    }

    IntStream recurringPairs() {
        return texts.stream()
                .flatMapToInt(text -> Arrays.stream(text.pairs))
                .filter(pair -> recurs(pair, PAIR_SHARE))
                .distinct();
    }

    /** Quotations of one text differ at their ends. A template's posts differ within. */
    Wording wording() {
        var byCore = new HashMap<List<Integer>, Integer>();
        texts.forEach(text -> byCore.merge(coreOf(text), text.posts.size(), Integer::sum));
        var posts = byCore.values().stream().mapToInt(Integer::intValue).summaryStatistics();
        return byCore.size() >= LEAST_CORES && posts.getMax() < TOP_CORE_SHARE * posts.getSum()
                ? Wording.TEMPLATE
                : Wording.COPIED;
    }

    /** The mean number of recurring words in a text. */
    double length() {
        return texts.stream()
                .mapToInt(text -> recurring(text.words, WORD_SHARE))
                .average()
                .orElse(0);
    }

    private List<Integer> coreOf(DistinctText text) {
        int from = 0;
        int to = text.pairs.length;
        while (from < to && !recurs(text.pairs[from], CORE_SHARE)) {
            from++;
        }
        while (from < to && !recurs(text.pairs[to - 1], CORE_SHARE)) {
            to--;
        }
        return Arrays.stream(from < to ? Arrays.copyOfRange(text.pairs, from, to) : text.pairs)
                .boxed()
                .toList();
    }

    private int recurring(int[] terms, double share) {
        int found = 0;
        for (int term : terms) {
            found += recurs(term, share) ? 1 : 0;
        }
        return found;
    }

    private boolean recurs(int term, double share) {
        return uses.getOrDefault(term, 0) >= Math.max(size < 20 ? 2 : 3, share * size);
    }
}
