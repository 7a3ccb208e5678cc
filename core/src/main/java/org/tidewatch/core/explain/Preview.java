package org.tidewatch.core.explain;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.series.DimensionValue;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.topic.QueryMatcher;

/** What a query matches in a random sample of posts. */
public final class Preview {
    /** A post of the sample, with when it was written. */
    public record Post(long time, @Nullable String language, List<DimensionValue> places, SampledPost post) {
        public Passage passage() {
            return new Passage(post.text(), language);
        }
    }

    /** A word or hashtag, with the share of the matches that hold it, and of the other posts. */
    public record Word(String word, double share, double elsewhere) {}

    private final SplitSample sample;
    private final int[] matches;
    private final double matching;
    private final double all;

    public Preview(QueryMatcher query, SplitSample sample) {
        this.sample = sample;
        List<Post> posts = sample.posts();
        matches = IntStream.range(0, posts.size())
                .parallel()
                .filter(i -> query.matches(posts.get(i).passage(), posts.get(i).places(), sample.words.get(i)))
                .toArray();
        matching = Arrays.stream(matches).mapToDouble(this::weightOf).sum();
        all = IntStream.range(0, posts.size()).mapToDouble(this::weightOf).sum();
    }

    public List<Post> matches() {
        return Arrays.stream(matches).mapToObj(sample.posts()::get).toList();
    }

    /** How many posts the matches stand for. */
    public double matching() {
        return matching;
    }

    public double all() {
        return all;
    }

    /** Those that are common in the matches and far less so elsewhere, which needs no list of stop words. */
    public List<Word> commonWords(int most) {
        var uses = new int[sample.terms.size()];
        var weights = new double[uses.length];
        for (int post : matches) {
            double weight = weightOf(post);
            for (int term : sample.termsOfPost[post]) {
                uses[term]++;
                weights[term] += weight;
            }
        }
        IntToDoubleFunction elsewhere = term -> matches.length == sample.posts().size()
                ? 0
                : Math.max(0, sample.weightOfTerm[term] - weights[term]) / (all - matching);
        return IntStream.range(0, uses.length)
                .filter(term -> uses[term] >= Voices.LEAST_AUTHORS)
                .filter(term -> weights[term] / matching > 3 * elsewhere.applyAsDouble(term))
                .boxed()
                .sorted(Comparator.<Integer>comparingDouble(term -> -weights[term])
                        .thenComparing(sample.terms::get))
                .flatMap(term -> Stream.of(matchesWith(term))
                        .filter(Voices::areMany)
                        .map(posts -> new Word(
                                Vocabulary.spellingOf(sample.terms.get(term), posts),
                                weights[term] / matching,
                                elsewhere.applyAsDouble(term))))
                .limit(most)
                .toList();
    }

    private List<SampledPost> matchesWith(int term) {
        return Arrays.stream(matches)
                .filter(post -> Arrays.binarySearch(sample.termsOfPost[post], term) >= 0)
                .mapToObj(post -> sample.posts().get(post).post())
                .toList();
    }

    private double weightOf(int post) {
        return sample.posts().get(post).post().weight();
    }
}
