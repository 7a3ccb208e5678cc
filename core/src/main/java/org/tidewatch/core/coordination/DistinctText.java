package org.tidewatch.core.coordination;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.tidewatch.core.topic.Words;

/** One sequence of words, with the posts that have it. Its words, and its pairs of adjacent words, are numbered terms. */
final class DistinctText {
    /** Shorter texts are equal by chance. */
    private static final int LEAST_WORDS = 4;
    /** Shorter texts are alike by chance. */
    private static final int LEAST_WORDS_COMPARED = 7;
    /** A template shows in the beginning of a long post. */
    private static final int MOST_WORDS = 80;

    /** A retweet, a quotation or a share button says openly whose words it repeats. */
    private static final Pattern RELAYED = Pattern.compile("(?i)(?:\\b(?:rt|mt|via|vía)\\W{0,3}|[\"“])@user|@user ?:");

    private static final Pattern RETWEET = Pattern.compile("(?i)\\W{0,3}rt\\b");

    final int[] words;
    final int[] pairs;
    /** Each word and pair once. */
    final int[] terms;

    final List<CheckedPost> posts = new ArrayList<>(1);

    /** Gives each word and each pair a number, counting from 0. */
    static final class Numbering {
        private final Map<String, Integer> ofWords = new HashMap<>();
        private final Map<Long, Integer> ofPairs = new HashMap<>();

        int size() {
            return ofWords.size() + ofPairs.size();
        }

        private int of(String word) {
            Integer known = ofWords.putIfAbsent(word, size());
            return known == null ? size() - 1 : known;
        }

        private int of(int first, int second) {
            // The odd factor keeps pairs apart, and spreads their hashes.
            Integer known = ofPairs.putIfAbsent(((long) first << Integer.SIZE | second) * 0x9E3779B97F4A7C15L, size());
            return known == null ? size() - 1 : known;
        }
    }

    private DistinctText(List<String> text, Numbering numbering) {
        words = text.stream().mapToInt(numbering::of).toArray();
        pairs = new int[words.length - 1];
        Arrays.setAll(pairs, at -> numbering.of(words[at], words[at + 1]));
        int[] both = Arrays.copyOf(words, words.length + pairs.length);
        System.arraycopy(pairs, 0, both, words.length, pairs.length);
        terms = Arrays.stream(both).distinct().toArray();
    }

    /** Leaves out short posts and relayed ones. The result depends on neither the order of the posts nor their ids. */
    static List<DistinctText> of(List<CheckedPost> posts, Numbering numbering) {
        var byWords = new LinkedHashMap<List<String>, DistinctText>();
        for (CheckedPost post : posts.stream()
                .sorted(Comparator.comparingLong(CheckedPost::time).thenComparing(CheckedPost::text))
                .toList()) {
            List<String> words = Words.of(post.text());
            if (words.size() >= LEAST_WORDS && !isRelayed(post.text())) {
                byWords.computeIfAbsent(
                                words.subList(0, Math.min(words.size(), MOST_WORDS)),
                                text -> new DistinctText(text, numbering))
                        .posts
                        .add(post);
            }
        }
        return List.copyOf(byWords.values());
    }

    boolean isComparable() {
        return words.length >= LEAST_WORDS_COMPARED;
    }

    private static boolean isRelayed(String text) {
        return RETWEET.matcher(text).lookingAt()
                || (text.contains("@user") && RELAYED.matcher(text).find());
    }

    static List<CheckedPost> postsOf(List<DistinctText> texts) {
        return texts.stream().flatMap(text -> text.posts.stream()).toList();
    }
}
