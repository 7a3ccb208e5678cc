package org.tidewatch.core.explain;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.tidewatch.core.explain.Explanation.Term;

/** Finds what a larger share of authors used at the peak than before it. */
final class Rising {
    private static final int MOST_LISTED = 10;
    private static final double LEAST_RATIO = 1.5;
    /** Thousands of words are tried, so some pass a lower bar by chance. */
    private static final double LEAST_Z = 3;

    private record Scored(Term term, double score) {}

    private final List<SampledPost> peak;
    private final List<SampledPost> baseline;
    private final Voices now;
    private final Voices before;

    Rising(List<SampledPost> peak, List<SampledPost> baseline) {
        this.peak = peak;
        this.baseline = baseline;
        this.now = new Voices(peak);
        this.before = new Voices(baseline);
    }

    /** The clearest rise first; with no baseline, the most used first. */
    <T> List<Term> of(Function<SampledPost, Collection<T>> termsOf, Function<T, String> label) {
        Map<T, List<SampledPost>> earlier = usesIn(baseline, termsOf);
        double voicesNow = now.total();
        double voicesBefore = before.total();
        var found = new ArrayList<Scored>();
        usesIn(peak, termsOf).forEach((term, uses) -> {
            if (!Voices.areMany(uses)) {
                return;
            }
            double authors = now.of(uses);
            double share = authors / voicesNow;
            long total = Math.round(voicesNow);
            if (baseline.size() < Explanation.Basis.LEAST_BASELINE) {
                found.add(
                        new Scored(new Term(label.apply(term), Math.round(authors), share, total, null, null), share));
                return;
            }
            double usual = before.of(earlier.getOrDefault(term, List.of())) / voicesBefore;
            double z = zOf(share, usual);
            if (share >= LEAST_RATIO * usual && z >= LEAST_Z) {
                var risen =
                        new Term(label.apply(term), Math.round(authors), share, total, usual, Math.round(voicesBefore));
                found.add(new Scored(risen, z));
            }
        });
        return found.stream()
                .sorted(Comparator.<Scored>comparingDouble(scored -> -scored.score())
                        .thenComparing(scored -> scored.term().term()))
                .map(Scored::term)
                .limit(MOST_LISTED)
                .toList();
    }

    /** The test of two proportions, on as many voices as were seen. */
    private double zOf(double share, double usual) {
        double pooled = (share * now.seen() + usual * before.seen()) / (now.seen() + before.seen());
        return (share - usual) / Math.sqrt(pooled * (1 - pooled) * (1.0 / now.seen() + 1.0 / before.seen()));
    }

    private static <T> Map<T, List<SampledPost>> usesIn(
            List<SampledPost> posts, Function<SampledPost, Collection<T>> termsOf) {
        var uses = new HashMap<T, List<SampledPost>>();
        for (SampledPost post : posts) {
            termsOf.apply(post)
                    .forEach(term -> uses.computeIfAbsent(term, unused -> new ArrayList<>(1))
                            .add(post));
        }
        return uses;
    }
}
