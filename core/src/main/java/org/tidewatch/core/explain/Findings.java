package org.tidewatch.core.explain;

import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.coordination.Coordination;
import org.tidewatch.core.coordination.CoordinationCheck;
import org.tidewatch.core.explain.Explanation.Basis;
import org.tidewatch.core.explain.Explanation.Category;
import org.tidewatch.core.explain.Explanation.Check;
import org.tidewatch.core.explain.Explanation.Item;
import org.tidewatch.core.explain.Explanation.Peak;
import org.tidewatch.core.explain.Explanation.State;
import org.tidewatch.core.explain.Explanation.Term;
import org.tidewatch.core.post.Link;

/**
 * All that was read to explain one alarm.
 *
 * @param total the denominator that it was judged by, in its unit; null if there was none
 * @param counted how many posts with its signal its series counted in its bucket
 * @param mix from {@link Mix#of}
 * @param posts a sample of those that it counted
 * @param baseline a sample from the days before its episode
 * @param meanwhile a sample of all posts in its bucket, whatever their topics and signals
 */
public record Findings(
        Peak peak,
        @Nullable Long total,
        long counted,
        List<Category> mix,
        List<SampledPost> posts,
        List<SampledPost> baseline,
        List<SampledPost> meanwhile,
        List<SampledReposts> reposts) {

    /** A sample's estimate of its own size is this far off only if posts are missing. */
    private static final double LEAST_FOUND_IN_SAMPLE = 0.5;
    /** An open bucket's row and its evidence are stored a moment apart. */
    private static final double LEAST_FOUND = 0.9;

    public Explanation explain(Instant now) {
        var check = new CoordinationCheck(
                posts.stream().map(SampledPost::checked).toList(),
                Stream.concat(meanwhile.stream(), baseline.stream())
                        .map(SampledPost::checked)
                        .toList(),
                peak.span());
        var spread = new Spread(posts, baseline, check.rings());
        Basis basis = basis();
        // A sample only estimates how many posts and authors there were, which the series has counted.
        boolean sampled = basis.state() == State.SAMPLED;
        List<SampledPost> readable = SampledPost.withText(posts);
        int concealed = posts.size() - readable.size();
        boolean authorsCounted = sampled && concealed == 0 && peak.unit().equals(Peak.AUTHORS);
        var rising = new Rising(readable, SampledPost.withText(baseline), authorsCounted ? peak.observed() : null);
        var survival = new Survival(peak, total, posts, new Voices(posts));
        List<Check> checks = posts.isEmpty() ? List.of() : survival.checks(spread);
        Coordination coordination = check.finding(check.rings().isEmpty() ? null : survival.without(check.suspected()));
        // Nothing is counted where the peak's row is gone, and then the estimate is all there is.
        List<Item> spreading = spread.items(reposts, sampled && counted > 0 ? counted : SampledPost.weightOf(posts));
        // Copies would spell out one person's post, and with no baseline the commonest words are "the" and "and".
        List<Term> words = !basis.hasBaseline()
                ? List.of()
                : rising.of(SampledPost.withText(spread.withoutCopies()), Vocabulary::wordsOf, Vocabulary::spellingOf);
        return new Explanation(
                now.toString(),
                Summary.of(peak, basis, checks, coordination, spreading, concealed),
                peak,
                basis,
                checks,
                spreading,
                words,
                rising.of(readable, Vocabulary::hashtagsOf, Vocabulary::spellingOf),
                rising.<Link>of(readable, SampledPost::links, (link, uses) -> link.label()),
                mix,
                coordination,
                null,
                Mourning.among(readable, SampledPost.withText(baseline)),
                PassingOn.among(readable, SampledPost.withText(baseline), spread.copied()));
    }

    private Basis basis() {
        double found = SampledPost.weightOf(posts);
        boolean sampled = found > posts.size();
        State state = sampled ? State.SAMPLED : State.COMPLETE;
        if (found < counted * (sampled ? LEAST_FOUND_IN_SAMPLE : LEAST_FOUND)) {
            state = State.PARTIAL;
        }
        return new Basis(
                posts.isEmpty() ? State.MISSING : state,
                counted,
                posts.size(),
                SampledPost.withText(baseline).size(),
                !Voices.authorsOf(posts).isEmpty());
    }
}
