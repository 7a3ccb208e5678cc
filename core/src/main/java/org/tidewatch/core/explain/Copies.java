package org.tidewatch.core.explain;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Digests;
import org.tidewatch.core.topic.SpelledWords;
import org.tidewatch.core.topic.Words;

/**
 * Groups posts that repeat one text, give or take mentions, links, numbers and a few words. Each post is compared with
 * the first of a group, so that a chain of small changes cannot join unlike texts; MinHash finds the candidates.
 */
public final class Copies {
    /** The Jaccard similarity of two texts' pairs of adjacent words. */
    private static final double ALIKE = 0.55;
    /** Shorter texts are alike by chance, so they must be equal. */
    private static final int LEAST_WORDS = 6;
    /** An old-style retweet is cut short. */
    private static final int KEY_WORDS = 12;

    private static final String KEY_PREFIX = "words ";

    private static final int BANDS = 12;
    private static final int ROWS = 2;
    /** Keeps the work linear where many texts share a phrase. */
    private static final int GROUPS_PER_BAND = 8;

    private static final long[] SEEDS =
            new SplittableRandom(1).longs(BANDS * ROWS).map(seed -> seed | 1).toArray();

    private static final class Group {
        final long[] pairs;
        final List<SampledPost> posts = new ArrayList<>();

        Group(long[] pairs) {
            this.pairs = pairs;
        }
    }

    private final Map<Long, List<Group>> byBand = new HashMap<>();
    private final List<Group> groups = new ArrayList<>();

    private Copies() {}

    /** Every post is in one group, most of them alone. */
    public static List<List<SampledPost>> group(List<SampledPost> posts) {
        var equal = new LinkedHashMap<List<String>, List<SampledPost>>();
        for (SampledPost post : posts) {
            List<String> words = telling(Words.of(post.text()));
            // Posts with no words are alike only if they share their links.
            List<String> key = !words.isEmpty()
                    ? words
                    : List.of(post.links().isEmpty() ? post.id() : post.links().toString());
            equal.computeIfAbsent(key, unused -> new ArrayList<>()).add(post);
        }
        var copies = new Copies();
        // The commonest wording goes first, and so stands for its group.
        equal.entrySet().stream()
                .sorted((one, other) -> other.getValue().size() - one.getValue().size())
                .forEach(same -> copies.groupOf(same.getKey()).posts.addAll(same.getValue()));
        return copies.groups.stream().map(group -> group.posts).toList();
    }

    /** Equal for a text and for the reposts that quote it. Empty if it has no words. It is stored, so it must not change. */
    public static String keyOf(String text) {
        List<String> words = telling(SpelledWords.of(text));
        return words.isEmpty()
                ? ""
                : KEY_PREFIX + Digests.shortId(words.stream().limit(KEY_WORDS).toArray(String[]::new));
    }

    /** Tells a result of {@link #keyOf} from a post's id. */
    public static boolean isKey(String item) {
        return item.startsWith(KEY_PREFIX);
    }

    private Group groupOf(List<String> words) {
        long[] pairs = words.size() < LEAST_WORDS ? new long[0] : pairsOf(words);
        List<Long> bands = pairs.length == 0 ? List.of() : bandsOf(pairs);
        Group found = find(pairs, bands);
        if (found != null) {
            return found;
        }
        var group = new Group(pairs);
        groups.add(group);
        for (long band : bands) {
            List<Group> sharing = byBand.computeIfAbsent(band, unused -> new ArrayList<>(1));
            if (sharing.size() < GROUPS_PER_BAND) {
                sharing.add(group);
            }
        }
        return group;
    }

    private @Nullable Group find(long[] pairs, List<Long> bands) {
        for (long band : bands) {
            for (Group group : byBand.getOrDefault(band, List.of())) {
                if (alike(pairs, group.pairs)) {
                    return group;
                }
            }
        }
        return null;
    }

    private static List<String> telling(List<String> words) {
        return words.stream()
                .skip(!words.isEmpty() && words.get(0).equals("rt") ? 1 : 0)
                .map(word -> word.chars().anyMatch(Character::isDigit) ? "0" : word)
                .toList();
    }

    private static long[] pairsOf(List<String> words) {
        return IntStream.range(1, words.size())
                .mapToLong(at -> new SplittableRandom(((long) words.get(at - 1).hashCode() << 32)
                                + words.get(at).hashCode())
                        .nextLong())
                .sorted()
                .distinct()
                .toArray();
    }

    private static List<Long> bandsOf(long[] pairs) {
        var bands = new ArrayList<Long>(BANDS);
        for (int band = 0; band < BANDS; band++) {
            long hash = band;
            for (int row = 0; row < ROWS; row++) {
                long least = Long.MAX_VALUE;
                for (long pair : pairs) {
                    least = Math.min(least, pair * SEEDS[band * ROWS + row]);
                }
                hash = hash * 31 + least;
            }
            bands.add(hash);
        }
        return bands;
    }

    private static boolean alike(long[] one, long[] other) {
        int shared = 0;
        for (long pair : one) {
            if (Arrays.binarySearch(other, pair) >= 0) {
                shared++;
            }
        }
        return shared >= ALIKE * (one.length + other.length - shared);
    }
}
