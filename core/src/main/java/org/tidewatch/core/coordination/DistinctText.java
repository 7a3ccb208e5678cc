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
    /** Shorter texts are alike by chance. */
    private static final int LEAST_WORDS = 7;
    /** A template shows in the beginning of a long post. */
    private static final int MOST_WORDS = 80;

    /** A retweet, a quotation or a share button says openly whose words it repeats. */
    private static final Pattern RELAYED =
            Pattern.compile("(?i)(?:\\b(?:rt|mt|via|vía)\\W{0,3}|[\"“])@user|^\\W{0,3}rt\\b|@user ?:");

    final int[] words;
    final int[] pairs;
    /** Each word and pair once. */
    final int[] terms;

    final List<CheckedPost> posts = new ArrayList<>(1);

    /** Gives each word and each pair a number, counting from 0. */
    static final class Numbering {
        private final Map<String, Integer> numbers = new HashMap<>();

        int size() {
            return numbers.size();
        }

        private int of(String term) {
            return numbers.computeIfAbsent(term, unused -> numbers.size());
        }
    }

    private DistinctText(List<String> text, Numbering numbering) {
        words = text.stream().mapToInt(numbering::of).toArray();
        pairs = new int[words.length - 1];
        Arrays.setAll(pairs, at -> numbering.of(text.get(at) + " " + text.get(at + 1)));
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
            if (words.size() >= LEAST_WORDS && !RELAYED.matcher(post.text()).find()) {
                byWords.computeIfAbsent(
                                words.subList(0, Math.min(words.size(), MOST_WORDS)),
                                text -> new DistinctText(text, numbering))
                        .posts
                        .add(post);
            }
        }
        return List.copyOf(byWords.values());
    }

    static List<CheckedPost> postsOf(List<DistinctText> texts) {
        return texts.stream().flatMap(text -> text.posts.stream()).toList();
    }
}
