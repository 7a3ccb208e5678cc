package org.tidewatch.scorer.engine;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.function.ToIntFunction;

/** Groups posts into runs of the graph. */
public final class Batches {
    private Batches() {}

    /**
     * Posts of exactly one length share a batch, up to a budget of tokens. The longest come first, so that the
     * workers finish close together.
     */
    public static <T> List<List<T>> byLength(List<T> posts, ToIntFunction<T> tokens, int tokenBudget) {
        var postsByLength = new TreeMap<Integer, List<T>>(Comparator.reverseOrder());
        for (T post : posts) {
            postsByLength
                    .computeIfAbsent(tokens.applyAsInt(post), length -> new ArrayList<>())
                    .add(post);
        }
        var batches = new ArrayList<List<T>>();
        postsByLength.forEach((length, alike) -> batches.addAll(split(alike, Math.max(1, tokenBudget / length))));
        return batches;
    }

    /**
     * Posts of any lengths share a batch. Neighbours in length go together, since attention launches as much work for
     * each post as its longest needs. The batches are about equal, so that no small one is left over. Attention may
     * pad a batch to its longest post, so a batch also ends before that would take twice the budget.
     */
    static <T> List<List<T>> packed(List<T> posts, ToIntFunction<T> tokens, int tokenBudget, int maxPosts) {
        List<T> sorted = posts.stream()
                .sorted(Comparator.comparingInt(tokens).reversed())
                .toList();
        long total = sorted.stream().mapToLong(tokens::applyAsInt).sum();
        double share = total / Math.ceil((double) total / tokenBudget);
        var batches = new ArrayList<List<T>>();
        int start = 0;
        int held = 0;
        for (int end = 1; end <= sorted.size(); end++) {
            held += tokens.applyAsInt(sorted.get(end - 1));
            long paddedWithNext = (end - start + 1L) * tokens.applyAsInt(sorted.get(start));
            if (held >= share || paddedWithNext > 2L * tokenBudget || end - start == maxPosts || end == sorted.size()) {
                batches.add(sorted.subList(start, end));
                start = end;
                held = 0;
            }
        }
        return batches;
    }

    public static <T> List<List<T>> split(List<T> items, int maxSize) {
        var parts = new ArrayList<List<T>>();
        for (int start = 0; start < items.size(); start += maxSize) {
            parts.add(items.subList(start, Math.min(items.size(), start + maxSize)));
        }
        return parts;
    }
}
