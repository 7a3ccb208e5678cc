package org.tidewatch.core.coordination;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the texts that come from one template, by their words alone. It starts from the texts that share a pair of
 * words, keeps those that their {@link Phrasing} covers, takes in all others that it covers, and repeats.
 */
final class Templates {
    /** In posts. */
    private static final int LEAST_START = 6;

    private static final int LEAST_COPIES = 3;
    /** These three keep the work linear in the number of texts. */
    private static final int MOST_IN_START = 60;

    private static final int MOST_GROWN = 60;
    private static final int ROUNDS = 5;

    private final Map<Integer, List<DistinctText>> byPair = new LinkedHashMap<>();
    private final Set<DistinctText> taken = new HashSet<>();

    private Templates(List<DistinctText> texts) {
        for (DistinctText text : texts) {
            Arrays.stream(text.pairs)
                    .distinct()
                    .forEach(pair -> byPair.computeIfAbsent(pair, unused -> new ArrayList<>(1))
                            .add(text));
        }
    }

    /** No text is in two of them. */
    static List<Phrasing> among(List<DistinctText> texts, int leastPosts) {
        return new Templates(texts).find(leastPosts);
    }

    /** The templates that were found among the texts, then the smaller ones, and then each other text that is repeated. */
    static List<Phrasing> withLesser(List<Phrasing> found, List<DistinctText> texts) {
        var all = new ArrayList<>(found);
        var rest = new LinkedHashSet<>(texts);
        found.forEach(template -> template.texts().forEach(rest::remove));
        for (Phrasing lesser :
                among(rest.stream().filter(DistinctText::isComparable).toList(), LEAST_START)) {
            all.add(lesser);
            lesser.texts().forEach(rest::remove);
        }
        rest.stream()
                .filter(text -> text.posts.size() >= LEAST_COPIES)
                .forEach(text -> all.add(new Phrasing(List.of(text))));
        return all;
    }

    private List<Phrasing> find(int leastPosts) {
        List<List<DistinctText>> starts = byPair.values().stream()
                .filter(sharing -> postsIn(sharing) >= LEAST_START)
                .map(sharing -> covered(sharing.subList(0, Math.min(sharing.size(), MOST_IN_START))))
                .filter(start -> postsIn(start) >= LEAST_START)
                .sorted(Comparator.comparingInt(start -> -postsIn(start)))
                .toList();
        var found = new ArrayList<Phrasing>();
        var tried = new HashSet<DistinctText>();
        int grown = 0;
        for (List<DistinctText> start : starts) {
            List<DistinctText> untried =
                    start.stream().filter(text -> !tried.contains(text)).toList();
            if (postsIn(untried) >= LEAST_START && grown++ < MOST_GROWN) {
                List<DistinctText> group = grow(untried);
                tried.addAll(untried);
                tried.addAll(group);
                if (postsIn(group) >= leastPosts) {
                    taken.addAll(group);
                    found.add(new Phrasing(group));
                }
            }
        }
        return found;
    }

    private List<DistinctText> grow(List<DistinctText> start) {
        List<DistinctText> group = start;
        for (int round = 0; round < ROUNDS; round++) {
            var phrasing = new Phrasing(group);
            var shared = new LinkedHashMap<DistinctText, Integer>();
            phrasing.recurringPairs()
                    .forEach(pair ->
                            byPair.getOrDefault(pair, List.of()).forEach(text -> shared.merge(text, 1, Integer::sum)));
            List<DistinctText> next = shared.keySet().stream()
                    .filter(text -> shared.getOrDefault(text, 0) > 1 && !taken.contains(text) && phrasing.covers(text))
                    .toList();
            if (next.size() == group.size()) {
                return next;
            }
            group = next;
        }
        return group;
    }

    private static List<DistinctText> covered(List<DistinctText> texts) {
        return texts.stream().filter(new Phrasing(texts)::covers).toList();
    }

    private static int postsIn(List<DistinctText> texts) {
        int posts = 0;
        for (DistinctText text : texts) {
            posts += text.posts.size();
        }
        return posts;
    }
}
