package org.tidewatch.core.explain;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.topic.Folding;
import org.tidewatch.core.topic.QueryMatcher;
import org.tidewatch.core.topic.Words;

/** What a query matches in a random sample of posts. */
public final class Preview {
    /** A post of the sample, with when it was written. */
    public record Post(long time, @Nullable String language, SampledPost post) {
        public Passage passage() {
            return new Passage(post.text(), language);
        }
    }

    /** A word or hashtag, with the share of the matches that hold it, and of the other posts. */
    public record Word(String word, double share, double elsewhere) {}

    /** The posts that use one term: the matches themselves, and the weight of the others. */
    private static final class Uses {
        final List<SampledPost> matches = new ArrayList<>(0);
        double others;

        @Nullable
        Post last;
    }

    private final List<Post> matches = new ArrayList<>();
    private final Map<String, Uses> uses = new HashMap<>();
    private double matching;
    private double others;

    public Preview(QueryMatcher query, List<Post> sample) {
        for (Post post : sample) {
            Words words = Words.in(post.post().text(), Folding.LOOSE);
            boolean match = query.matches(post.passage(), words);
            if (match) {
                matches.add(post);
                matching += post.post().weight();
            } else {
                others += post.post().weight();
            }
            Vocabulary.forEach(words, (term, start, end) -> addUse(term, post, match));
        }
    }

    @SuppressWarnings("ReferenceEquality") // A post counts once for a term, however often it repeats it.
    private void addUse(String term, Post post, boolean match) {
        Uses ofTerm = uses.computeIfAbsent(term, unused -> new Uses());
        if (ofTerm.last != post) {
            ofTerm.last = post;
            if (match) {
                ofTerm.matches.add(post.post());
            } else {
                ofTerm.others += post.post().weight();
            }
        }
    }

    public List<Post> matches() {
        return matches;
    }

    /** How many posts the matches stand for. */
    public double matching() {
        return matching;
    }

    public double all() {
        return matching + others;
    }

    /** Those that are common in the matches and far less so elsewhere, which needs no list of stop words. */
    public List<Word> commonWords(int most) {
        return uses.entrySet().stream()
                .filter(term -> term.getValue().matches.size() >= Voices.LEAST_AUTHORS)
                .map(term -> new Word(
                        term.getKey(),
                        SampledPost.weightOf(term.getValue().matches) / matching,
                        others == 0 ? 0 : term.getValue().others / others))
                .filter(word -> word.share() > 3 * word.elsewhere())
                .sorted(Comparator.comparingDouble(Word::share).reversed().thenComparing(Word::word))
                .filter(word -> Voices.areMany(matchesWith(word)))
                .limit(most)
                .map(word ->
                        new Word(Vocabulary.spellingOf(word.word(), matchesWith(word)), word.share(), word.elsewhere()))
                .toList();
    }

    private List<SampledPost> matchesWith(Word word) {
        return Objects.requireNonNull(uses.get(word.word())).matches;
    }
}
