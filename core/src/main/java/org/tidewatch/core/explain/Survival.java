package org.tidewatch.core.explain;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.coordination.Coordination;
import org.tidewatch.core.explain.Explanation.Check;
import org.tidewatch.core.explain.Explanation.Peak;
import org.tidewatch.core.explain.Explanation.Without;

/** Asks whether an alarm would stand without the posts that most often fake one. */
final class Survival {
    private static final int ACCOUNTS = 5;
    private static final double SHARE_OF_ACCOUNTS = 0.01;

    private final Peak peak;
    private final @Nullable Long total;
    private final List<SampledPost> posts;
    private final Voices voices;
    private final Set<String> everRemoved = new HashSet<>();

    /** {@code total} is the denominator that the peak was judged by, if any. */
    Survival(Peak peak, @Nullable Long total, List<SampledPost> posts, Voices voices) {
        this.peak = peak;
        this.total = total;
        this.posts = posts;
        this.voices = voices;
    }

    List<Check> checks(Spread spread) {
        var checks = new ArrayList<Check>();
        if (!Voices.authorsOf(posts).isEmpty()) {
            checks.add(without(Without.ACCOUNTS, mostActive(), 0));
        }
        int texts = spread.copied().size();
        // One post of each text stays, as itself and not as the many that it stands for in a sample.
        checks.add(without(Without.COPIES, spread.copied(), texts));
        checks.add(without(
                Without.LINK,
                Spread.topLinkOf(posts).map(Map.Entry::getValue).stream().toList(),
                0));
        checks.add(check(Without.ALL, checks.stream().mapToInt(Check::removed).sum(), everRemoved, texts));
        return checks;
    }

    /** The alarm without these posts. */
    Coordination.Rise without(Set<String> posts) {
        Check check = check(Without.COPIES, 1, posts, 0);
        return new Coordination.Rise(peak.observed(), check.remaining(), check.upper(), check.survives());
    }

    /** An account with one post is no more active than any other. */
    private List<List<SampledPost>> mostActive() {
        return posts.stream()
                .filter(post -> post.authorKey() != null)
                .collect(Collectors.groupingBy(post -> String.valueOf(post.authorKey())))
                .values()
                .stream()
                .filter(own -> own.size() > 1)
                .sorted(Comparator.comparingDouble(own -> -SampledPost.weightOf(own)))
                .limit(Math.max(ACCOUNTS, Math.round(SHARE_OF_ACCOUNTS * voices.seen())))
                .toList();
    }

    private Check without(Without kind, List<List<SampledPost>> groups, int spared) {
        Set<String> removed =
                groups.stream().flatMap(List::stream).map(SampledPost::id).collect(Collectors.toSet());
        everRemoved.addAll(removed);
        return check(kind, groups.size(), removed, spared);
    }

    private Check check(Without kind, int groups, Set<String> removed, int spared) {
        List<SampledPost> rest =
                posts.stream().filter(post -> !removed.contains(post.id())).toList();
        double share = peak.unit().equals(Peak.AUTHORS)
                ? voices.shareOf(rest)
                : SampledPost.weightOf(rest) / SampledPost.weightOf(posts);
        long remaining = Math.round(peak.observed() * share) + spared;
        double upper = upperWithout(peak.observed() - remaining);
        boolean clear = rest.size() == posts.size() || Math.abs(remaining - upper) >= 2 * errorOf(rest);
        return new Check(kind, groups, remaining, upper, remaining > upper, clear);
    }

    /** The standard error of a total from the sample. One post is added, since seeing none does not mean there is none. */
    private double errorOf(List<SampledPost> rest) {
        double usual = SampledPost.weightOf(posts) / posts.size();
        return Math.sqrt(usual * (usual - 1)
                + rest.stream()
                        .mapToDouble(post -> post.weight() * (post.weight() - 1))
                        .sum());
    }

    /** A flood swells the denominator too, and with it what was expected. The margin shrinks as Poisson noise would. */
    private double upperWithout(long removed) {
        if (total == null || removed == 0) {
            return peak.upper();
        }
        double left = Math.max(0, 1 - (double) removed / total);
        return peak.expected() * left + (peak.upper() - peak.expected()) * Math.sqrt(left);
    }
}
