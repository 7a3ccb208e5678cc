package org.tidewatch.core.explain;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.explain.Explanation.Term;

/** Finds what a larger share of authors used at the peak than before it. */
final class Rising {
    private static final int MOST_LISTED = 10;
    private static final double LEAST_RATIO = 1.5;
    /** Thousands of words are tried, so some pass a lower bar by chance. */
    private static final double LEAST_Z = 3;

    private record Rise(Term term, double score) {}

    private final List<SampledPost> peak;
    private final List<SampledPost> baseline;
    private final Voices now;
    private final Voices before;
    private final long authors;

    /** {@code authors} is the number that the peak's shares are of, if it is known better than the sample tells. */
    Rising(List<SampledPost> peak, List<SampledPost> baseline, @Nullable Long authors) {
        this.peak = peak;
        this.baseline = baseline;
        this.now = new Voices(peak);
        this.before = new Voices(baseline);
        this.authors = authors == null ? Math.round(now.total()) : authors;
    }

    /**
     * The clearest rise first; with no baseline, the most used first. The figures are always those of the whole peak.
     *
     * @param judged the part of the peak in which a term must have risen
     * @param label is given a term and the posts that use it
     */
    <T> List<Term> of(
            List<SampledPost> judged,
            Function<SampledPost, Collection<T>> termsOf,
            BiFunction<T, List<SampledPost>, String> label) {
        Map<T, List<SampledPost>> earlier = usesIn(baseline, termsOf);
        Map<T, List<SampledPost>> atPeak = usesIn(peak, termsOf);
        boolean compared = baseline.size() >= Explanation.Basis.LEAST_BASELINE;
        var voices = new Voices(judged);
        var rises = new ArrayList<Rise>();
        (judged.size() == peak.size() ? atPeak : usesIn(judged, termsOf)).forEach((term, uses) -> {
            if (!Voices.areMany(uses)) {
                return;
            }
            List<SampledPost> all = atPeak.getOrDefault(term, uses);
            double share = voices.shareOf(uses);
            double usual = compared ? before.shareOf(earlier.getOrDefault(term, List.of())) : 0;
            double score = compared ? zOf(share, voices.seen(), usual) : share;
            if (!compared || (share >= LEAST_RATIO * usual && score >= LEAST_Z && now.shareOf(all) > usual)) {
                rises.add(new Rise(termOf(label.apply(term, all), all, compared ? usual : null), score));
            }
        });
        return rises.stream()
                .sorted(Comparator.<Rise>comparingDouble(rise -> -rise.score())
                        .thenComparing(rise -> rise.term().term()))
                .map(Rise::term)
                .limit(MOST_LISTED)
                .toList();
    }

    private Term termOf(String label, List<SampledPost> uses, @Nullable Double usual) {
        double share = now.shareOf(uses);
        Long usualTotal = usual == null ? null : Math.round(before.total());
        return new Term(label, Math.round(share * authors), share, authors, usual, usualTotal);
    }

    /** The test of two proportions, on as many voices as were seen. */
    private double zOf(double share, int seen, double usual) {
        double pooled = (share * seen + usual * before.seen()) / (seen + before.seen());
        return (share - usual) / Math.sqrt(pooled * (1 - pooled) * (1.0 / seen + 1.0 / before.seen()));
    }

    static <T> Map<T, List<SampledPost>> usesIn(List<SampledPost> posts, Function<SampledPost, Collection<T>> termsOf) {
        var uses = new HashMap<T, List<SampledPost>>();
        for (SampledPost post : posts) {
            termsOf.apply(post)
                    .forEach(term -> uses.computeIfAbsent(term, unused -> new ArrayList<>(1))
                            .add(post));
        }
        return uses;
    }
}
