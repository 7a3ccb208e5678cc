package org.tidewatch.core.explain;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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

    private final List<Post> matches;
    private final Map<String, TermUses.Uses> uses;
    private final double matching;
    private final double others;

    public Preview(QueryMatcher query, List<Post> sample) {
        TermUses found =
                sample.parallelStream().collect(TermUses::new, (part, post) -> part.add(post, query), TermUses::addAll);
        matches = found.matches;
        uses = found.byTerm;
        matching = matches.stream().mapToDouble(match -> match.post().weight()).sum();
        others = found.others;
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
