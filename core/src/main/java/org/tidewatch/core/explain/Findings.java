package org.tidewatch.core.explain;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.explain.Explanation.Basis;
import org.tidewatch.core.explain.Explanation.Category;
import org.tidewatch.core.explain.Explanation.Check;
import org.tidewatch.core.explain.Explanation.Item;
import org.tidewatch.core.explain.Explanation.Peak;
import org.tidewatch.core.explain.Explanation.State;
import org.tidewatch.core.explain.Explanation.Term;
import org.tidewatch.core.post.Link;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.series.CustomTally;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Tally;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.signal.Measures;

/**
 * All that was read to explain one alarm.
 *
 * @param total the denominator that it was judged by, in its unit; null if there was none
 * @param counted the sums of its series in its bucket
 * @param usual the same over the weeks before its episode
 * @param custom the mix of custom signals, from {@link #mixOf}
 * @param posts a sample of those that it counted
 * @param baseline a sample from the days before its episode
 */
public record Findings(
        Peak peak,
        @Nullable Long total,
        Tally counted,
        Tally usual,
        List<Category> custom,
        List<SampledPost> posts,
        List<SampledPost> baseline,
        List<SampledReposts> reposts) {

    /** A sample's estimate of its own size is this far off only if posts are missing. */
    private static final double LEAST_FOUND_IN_SAMPLE = 0.5;
    /** An open bucket's row and its evidence are stored a moment apart. */
    private static final double LEAST_FOUND = 0.9;

    public Explanation explain(Instant now) {
        var spread = new Spread(posts, baseline);
        var rising = new Rising(posts, baseline);
        Basis basis = basis();
        List<Check> checks =
                posts.isEmpty() ? List.of() : new Survival(peak, total, posts, new Voices(posts)).checks(spread);
        List<Item> spreading = spread.items(reposts);
        // Copies would spell out one person's post, and with no baseline the commonest words are "the" and "and".
        List<Term> words = !basis.hasBaseline()
                ? List.of()
                : new Rising(spread.withoutCopies(), baseline).of(Vocabulary::wordsOf, word -> word);
        return new Explanation(
                now.toString(),
                Summary.of(peak, basis, checks, spreading),
                peak,
                basis,
                checks,
                spreading,
                words,
                rising.of(Vocabulary::hashtagsOf, hashtag -> hashtag),
                rising.<Link>of(SampledPost::links, Link::label),
                mix());
    }

    private Basis basis() {
        long count = Measures.isBuiltIn(peak.signal())
                ? counted.amountOf(peak.signal()).count()
                : custom.stream()
                        .filter(category -> category.signal().equals(peak.signal()))
                        .mapToLong(Category::posts)
                        .sum();
        double found = SampledPost.weightOf(posts);
        boolean sampled = found > posts.size();
        State state = sampled ? State.SAMPLED : State.COMPLETE;
        if (found < count * (sampled ? LEAST_FOUND_IN_SAMPLE : LEAST_FOUND)) {
            state = State.PARTIAL;
        }
        return new Basis(
                posts.isEmpty() ? State.MISSING : state,
                count,
                posts.size(),
                baseline.size(),
                !Voices.authorsOf(posts).isEmpty());
    }

    /** Each custom signal of a row, beside what the same version found in earlier rows. */
    public static List<Category> mixOf(SignalRow row, List<SignalRow> earlier) {
        var mix = new ArrayList<Category>();
        for (CustomTally part : row.custom()) {
            CustomTask task = part.task();
            if (row.customOf(task.name()).equals(Optional.of(part))) {
                Tally usual = Tally.zero(task.measures());
                earlier.stream()
                        .flatMap(day -> day.custom().stream())
                        .filter(other -> other.task().version().equals(task.version()))
                        .forEach(other -> usual.add(other.tally()));
                mix.addAll(mixOf(task.signals(), part::amountOf, measure -> usual.at(task.placeOf(measure))));
            }
        }
        return mix;
    }

    private List<Category> mix() {
        return Stream.concat(mixOf(Measures.SIGNALS, counted::amountOf, usual::amountOf).stream(), custom.stream())
                .toList();
    }

    private static List<Category> mixOf(
            List<String> signals, Function<String, Amount> counted, Function<String, Amount> usual) {
        return signals.stream()
                .filter(signal -> !signal.equals(Measures.POSTS) && scoredIn(counted, signal) > 0)
                .map(signal -> new Category(
                        signal,
                        counted.apply(signal).count(),
                        shareIn(counted, signal),
                        scoredIn(usual, signal) == 0 ? null : shareIn(usual, signal)))
                .toList();
    }

    private static double shareIn(Function<String, Amount> tally, String signal) {
        return (double) tally.apply(signal).count() / scoredIn(tally, signal);
    }

    private static long scoredIn(Function<String, Amount> tally, String signal) {
        return tally.apply(Measures.denominatorOf(signal)).count();
    }
}
