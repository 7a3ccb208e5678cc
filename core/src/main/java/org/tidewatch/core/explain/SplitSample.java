package org.tidewatch.core.explain;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.tidewatch.core.topic.Folding;
import org.tidewatch.core.topic.Words;

/** A sample of posts, split into words once so that many queries can be tried on it. Threads may share it. */
public final class SplitSample {
    private final List<Preview.Post> posts;
    final List<Words> words;

    /** Every term, by its number. */
    final List<String> terms = new ArrayList<>();

    /** For each post, the numbers of its terms, in order and each once. */
    final int[][] termsOfPost;

    /** For each term, how many posts those that use it stand for. */
    final double[] weightOfTerm;

    public SplitSample(List<Preview.Post> posts) {
        this.posts = posts;
        words = posts.parallelStream()
                .map(post -> Words.in(post.post().text(), Folding.LOOSE))
                .toList();
        var numbers = new HashMap<String, Integer>();
        termsOfPost = words.stream().map(each -> numbered(each, numbers)).toArray(int[][]::new);
        weightOfTerm = new double[terms.size()];
        for (int post = 0; post < termsOfPost.length; post++) {
            for (int term : termsOfPost[post]) {
                weightOfTerm[term] += posts.get(post).post().weight();
            }
        }
    }

    public List<Preview.Post> posts() {
        return posts;
    }

    private int[] numbered(Words text, Map<String, Integer> numbers) {
        IntStream.Builder found = IntStream.builder();
        Vocabulary.forEach(
                text,
                (term, start, end) -> found.add(numbers.computeIfAbsent(term, first -> {
                    terms.add(first);
                    return terms.size() - 1;
                })));
        int[] all = found.build().toArray();
        Arrays.sort(all);
        return IntStream.range(0, all.length)
                .filter(i -> i == 0 || all[i] != all[i - 1])
                .map(i -> all[i])
                .toArray();
    }
}
